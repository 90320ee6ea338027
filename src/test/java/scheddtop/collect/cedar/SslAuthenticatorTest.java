package scheddtop.collect.cedar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scheddtop.support.Needs;
import scheddtop.support.Run;

/** The SSL method against the daemon's side of it, played on loopback by the JDK's own TLS. */
class SslAuthenticatorTest {
    @TempDir
    static Path keys;

    @BeforeAll
    static void makeCertificates() {
        Needs.program("openssl", "openssl");
        Run run = Run.process(Map.of(), "sh", "-ec", """
            cd "$0"
            ec='-newkey ec -pkeyopt ec_paramgen_curve:prime256v1'
            openssl req -x509 -nodes $ec -subj /CN=ca -keyout ca.key -out ca.pem
            signed='req -x509 -nodes -CA ca.pem -CAkey ca.key -addext basicConstraints=CA:false'
            openssl $signed $ec -subj /CN=daemon -addext subjectAltName=DNS:lab.test -keyout daemon.key -out daemon.pem
            openssl $signed $ec -subj /CN=alice -keyout ec.key -out ec.pem
            openssl $signed -newkey rsa:2048 -subj /CN=alice -keyout rsa.key -out rsa.pem
            for kind in ec rsa; do openssl pkey -traditional -in $kind.key -out old-$kind.key; done
            openssl pkey -aes128 -passout pass:secret -in ec.key -out locked.key
            cat rsa.key rsa.pem | sed 's/$/\\r/' >both.pem
            """, keys.toString());
        assertThat(run.exit()).as(run.out()).isZero();
    }

    private static TrustRoots trusting(String authority) {
        return new TrustRoots(List.of(keys.resolve(authority)), false, keys.resolve("no-pins"), "");
    }

    private static ClientCertificates pair(String certificate, String key) {
        return new ClientCertificates(List.of(keys.resolve(certificate)), List.of(keys.resolve(key)));
    }

    /** Runs both sides, and returns whom the daemon took the client for. */
    private static String authenticate(String name, TrustRoots trust, ClientCertificates ours) throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        Address address = Address.parse("<127.0.0.1:1?alias=" + name + ">").orElseThrow();
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
        try (ServerSocket server = new ServerSocket(0, 1, loopback);
                Connection client = new Connection(address, new Socket(loopback, server.getLocalPort()), deadline);
                Connection daemon = new Connection(address, server.accept(), deadline)) {
            FutureTask<String> served = new FutureTask<>(() -> serve(daemon));
            new Thread(served).start();
            assertThat(new SslAuthenticator(trust, ours).authenticate(client)).isEmpty();
            return served.get();
        }
    }

    private static String serve(Connection client) throws Exception {
        SSLContext context = SSLContext.getInstance("TLSv1.2");
        context.init(
                pair("daemon.pem", "daemon.key").choose().managers().toArray(KeyManager[]::new),
                trusting("ca.pem").managersFor(""),
                null);
        SSLEngine engine = context.createSSLEngine();
        engine.setEnabledProtocols(new String[] {"TLSv1.2"});
        engine.setUseClientMode(false);
        engine.setNeedClientAuth(true);
        engine.beginHandshake();
        client.write().integer(0).send();
        client.read().onlyInteger();
        ByteBuffer out = ByteBuffer.allocate(1 << 16);
        for (int turn = 0; turn < 3; turn++) {
            Incoming message = client.read();
            message.integer();
            ByteBuffer in = ByteBuffer.wrap(message.blob());
            try {
                advance(engine, in, out.clear());
            } catch (SSLException refused) {
                client.write().integer(3).blob(new byte[0]).send();
                return "nobody";
            }
            if (turn == 2) {
                engine.wrap(ByteBuffer.allocate(256), out);
            }
            client.write()
                    .integer(turn == 0 ? 2 : 4)
                    .blob(Arrays.copyOf(out.array(), out.position()))
                    .send();
        }
        return engine.getSession().getPeerPrincipal().getName();
    }

    private static void advance(SSLEngine engine, ByteBuffer in, ByteBuffer out) throws SSLException {
        for (int step = 0; step < 100; step++) {
            SSLEngineResult.HandshakeStatus status = engine.getHandshakeStatus();
            if (status == SSLEngineResult.HandshakeStatus.NEED_TASK) {
                engine.getDelegatedTask().run();
            } else if (status == SSLEngineResult.HandshakeStatus.NEED_WRAP) {
                engine.wrap(ByteBuffer.allocate(0), out);
            } else if (in.hasRemaining()) {
                engine.unwrap(in, ByteBuffer.allocate(1 << 16));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"ec.pem,ec.key", "ec.pem,old-ec.key", "rsa.pem,old-rsa.key", "both.pem,both.pem"})
    void ourCertificateIsPresentedWhateverFormItsKeyHas(String certificate, String key) throws Exception {
        assertThat(authenticate("lab.test", trusting("ca.pem"), pair(certificate, key)))
                .isEqualTo("CN=alice");
    }

    @ParameterizedTest
    @CsvSource({
        "other.test,ca.pem,ec.key,not for that name",
        "lab.test,rsa.pem,ec.key,is not trusted",
        "lab.test,ca.pem,locked.key,without a passphrase",
        "lab.test,ca.pem,absent.key,cannot read"
    })
    void aFailureNamesItsCause(String name, String authority, String key, String cause) {
        assertThatThrownBy(() -> authenticate(name, trusting(authority), pair("ec.pem", key)))
                .isInstanceOf(QueryException.class)
                .hasMessageContaining(cause);
    }
}
