package scheddtop.collect.cedar;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Optional;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;

/** Verifies the daemon's certificate, and presents ours if there is one. TLS records travel inside messages, turn by turn. */
final class SslAuthenticator implements Authentication.Authenticator {
    private static final int IN_PROGRESS = 2;
    private static final int ABORT = 3;
    private static final int FINISHED = 4;
    private static final int MAX_TURNS = 16;
    private static final int BUFFER_BYTES = 128 << 10;

    private final TrustRoots trust;
    private final ClientCertificates certificates;

    SslAuthenticator(TrustRoots trust, ClientCertificates certificates) {
        this.certificates = certificates;
        this.trust = trust;
    }

    @Override
    public Optional<String> authenticate(Connection connection) throws IOException, GeneralSecurityException {
        String host = trust.nameToVerify(connection.address(), connection.peer().getAddress());
        SSLContext context = SSLContext.getInstance("TLS");
        ClientCertificates.Choice ours = certificates.choose();
        context.init(ours.managers().toArray(KeyManager[]::new), trust.managersFor(host), null);
        SSLEngine engine = context.createSSLEngine(host, connection.peer().getPort());
        engine.setUseClientMode(true);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        engine.setSSLParameters(parameters);

        boolean ready = connection.read().onlyInteger() == 0;
        connection.write().integer(0).send();
        if (!ready) {
            return Optional.of("the daemon has no usable certificate");
        }
        try {
            new Exchange(
                            connection,
                            engine,
                            ours.managers().isEmpty()
                                    ? "it may require a client certificate: " + ours.problem()
                                    : "it may not trust our certificate")
                    .run();
            return Optional.empty();
        } catch (SSLException | RuntimeException e) {
            // The two sides are now out of step, so no other method can follow on this connection.
            throw new QueryException(
                    QueryException.Problem.UNTRUSTED,
                    "SSL: the certificate of " + host
                            + " is not trusted, or not for that name; set AUTH_SSL_CLIENT_CAFILE to its authority");
        }
    }

    private static final class Exchange {
        private final Connection connection;
        private final SSLEngine engine;
        private final String whyRefused;
        private final ByteBuffer fromDaemon = ByteBuffer.allocate(BUFFER_BYTES);
        private final ByteBuffer toDaemon = ByteBuffer.allocate(BUFFER_BYTES);
        private final ByteBuffer plain = ByteBuffer.allocate(BUFFER_BYTES);
        private int turns;

        Exchange(Connection connection, SSLEngine engine, String whyRefused) {
            this.whyRefused = whyRefused;
            this.connection = connection;
            this.engine = engine;
        }

        void run() throws IOException, GeneralSecurityException {
            engine.beginHandshake();
            boolean theyFinished = false;
            while (true) {
                advance();
                boolean weFinished = engine.getHandshakeStatus() == HandshakeStatus.NOT_HANDSHAKING;
                speak(weFinished);
                if (weFinished && theyFinished) {
                    break;
                }
                theyFinished = listen();
                if (weFinished && theyFinished) {
                    break;
                }
            }
            // The daemon now delivers key material that ECDH has made unnecessary; taking it completes the method.
            do {
                theyFinished = listen();
                advance();
                speak(plain.position() > 0);
            } while (!theyFinished || plain.position() == 0);
        }

        /** Runs the engine until it needs more from the daemon. */
        private void advance() throws SSLException {
            while (true) {
                HandshakeStatus status = engine.getHandshakeStatus();
                if (status == HandshakeStatus.NEED_TASK) {
                    requireNonNull(engine.getDelegatedTask()).run();
                    continue;
                }
                SSLEngineResult result;
                if (status == HandshakeStatus.NEED_WRAP) {
                    result = engine.wrap(ByteBuffer.allocate(0), toDaemon);
                } else {
                    result = engine.unwrap(fromDaemon.flip(), plain);
                    fromDaemon.compact();
                }
                if (result.getStatus() == SSLEngineResult.Status.BUFFER_UNDERFLOW) {
                    return;
                }
                if (result.getStatus() != SSLEngineResult.Status.OK) {
                    throw new SSLException(result.getStatus().name());
                }
            }
        }

        private void speak(boolean finished) throws IOException, GeneralSecurityException {
            connection
                    .write()
                    .integer(finished ? FINISHED : IN_PROGRESS)
                    .blob(Arrays.copyOf(toDaemon.array(), toDaemon.position()))
                    .send();
            toDaemon.clear();
        }

        /** Takes the daemon's turn, and says whether it has finished. */
        private boolean listen() throws IOException {
            Incoming turn = connection.read();
            long state = turn.integer();
            byte[] records = turn.blob();
            turn.finish();
            if (state == ABORT || state < 0) {
                throw QueryException.unauthenticated("SSL: the daemon broke off; " + whyRefused);
            }
            if (++turns > MAX_TURNS || records.length > fromDaemon.remaining()) {
                throw QueryException.garbled("the SSL handshake does not end");
            }
            fromDaemon.put(records);
            return state == FINISHED;
        }
    }
}
