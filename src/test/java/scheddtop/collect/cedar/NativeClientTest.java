package scheddtop.collect.cedar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static scheddtop.support.FakeDaemon.adsMessage;
import static scheddtop.support.FakeDaemon.integer;
import static scheddtop.support.FakeDaemon.join;
import static scheddtop.support.FakeDaemon.packet;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.ClientSecurity.Level;
import scheddtop.collect.cedar.QueryException.Problem;
import scheddtop.support.FakeDaemon;

/** The three rules of the protocol, and peers that break it. */
class NativeClientTest {
    private static final byte[] REPLY =
            adsMessage(List.of(List.of("Name = \"ap1\"", "X = 1.5"), List.of("Name = \"ap2\"", "Y = { 1,2 }")));

    private static NativeClient client(Level authentication, Level encryption) {
        Path none = Path.of("/nonexistent");
        return new NativeClient(
                new ClientSecurity(
                        authentication,
                        encryption,
                        Level.OPTIONAL,
                        List.of("FS"),
                        none,
                        none,
                        new TrustRoots(List.of(), false, none, ""),
                        ClientCertificates.NONE,
                        "host"),
                Routing.DEFAULT);
    }

    private static NativeClient client() {
        return client(Level.OPTIONAL, Level.OPTIONAL);
    }

    private static List<Ad> ask(NativeClient client, FakeDaemon daemon, Duration timeout) throws QueryException {
        List<Ad> ads = new ArrayList<>();
        client.query(Address.parse(daemon.address()).orElseThrow(), Query.of(AdType.SCHEDD), timeout, ads::add);
        return ads;
    }

    private static List<Ad> ask(NativeClient client, FakeDaemon daemon) throws QueryException {
        return ask(client, daemon, Duration.ofSeconds(30));
    }

    private static void endsIn(Problem problem, String reason, FakeDaemon.Reply reply) throws IOException {
        try (FakeDaemon daemon = new FakeDaemon(reply)) {
            assertThatThrownBy(
                            () -> ask(client(), daemon, Duration.ofMillis(problem == Problem.TIMED_OUT ? 400 : 30_000)))
                    .isInstanceOfSatisfying(
                            QueryException.class, e -> assertThat(e.problem()).isEqualTo(problem))
                    .hasMessageContaining(reason);
        }
    }

    @Test
    void everyHelloAndEveryResumeCarriesRemoteVersion() throws IOException {
        try (FakeDaemon daemon = new FakeDaemon(out -> out.write(packet(true, REPLY)))) {
            NativeClient client = client();
            ask(client, daemon);
            ask(client, daemon);
            assertThat(daemon.requests())
                    .allSatisfy(bytes ->
                            assertThat(bytes).contains("\0RemoteVersion = \"$CondorVersion: 23.9.6 2024-08-08 $\"\0"))
                    .satisfiesExactly(
                            hello -> assertThat(hello).contains("NewSession"),
                            resume -> assertThat(resume).contains("Sid = \"s1\""));
        }
    }

    @Test
    void anAnonymousSessionIsResumedInOneGoAndOpenedAnewIfTheDaemonHangsUp() throws IOException {
        AtomicInteger queries = new AtomicInteger();
        try (FakeDaemon daemon =
                new FakeDaemon(out -> out.write(queries.incrementAndGet() == 2 ? new byte[0] : packet(true, REPLY)))) {
            NativeClient client = client();
            ask(client, daemon);
            assertThat(ask(client, daemon)).hasSize(2);
            assertThat(daemon.requests())
                    .satisfiesExactly(
                            hello -> assertThat(hello).contains("NewSession"),
                            resume -> assertThat(resume).contains("ResumeResponse = false"),
                            again -> assertThat(again).contains("NewSession"));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theQueryThatFollowsAWaitIsTheOneAnswered(boolean resumed) throws IOException {
        try (FakeDaemon daemon = new FakeDaemon(out -> out.write(packet(true, REPLY)))) {
            NativeClient client = client();
            if (resumed) {
                ask(client, daemon);
            }
            Duration timeout = Duration.ofSeconds(30);
            Query forNobody = Query.of(AdType.STARTD);
            assertThat(client.awaitTurn(Address.parse(daemon.address()).orElseThrow(), forNobody, timeout, timeout))
                    .isTrue();
            assertThat(ask(client, daemon)).hasSize(2);
        }
    }

    @Test
    void privateAttributesAreDiscardedWhileDecoding() throws IOException {
        byte[] ad = join(
                integer(3), "Name = \"ap1\"\0Capability = \"secret\"\0ZKM\0Other = \"secret\"\0\0\0".getBytes(UTF_8));
        try (FakeDaemon daemon = new FakeDaemon(out -> out.write(packet(true, join(integer(1), ad, integer(0)))))) {
            assertThat(ask(client(), daemon)).singleElement().hasToString("Name = \"ap1\"");
        }
    }

    @Test
    void atMostOneQueryIsInFlight() throws IOException {
        AtomicInteger inFlight = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        NativeClient client = client();
        try (FakeDaemon daemon = new FakeDaemon(out -> {
            most.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
            Thread.sleep(30);
            inFlight.decrementAndGet();
            out.write(packet(true, REPLY));
        })) {
            ExecutorService callers = Executors.newFixedThreadPool(6);
            List<Future<List<Ad>>> answers = IntStream.range(0, 6)
                    .mapToObj(i -> callers.submit(() -> ask(client, daemon)))
                    .toList();
            assertThat(answers).allSatisfy(answer -> assertThat(answer.get()).hasSize(2));
            callers.shutdown();
        }
        assertThat(most).hasValue(1);
    }

    @Test
    void aPolicyWeakerThanRequiredIsRefused() throws IOException {
        try (FakeDaemon daemon = new FakeDaemon(out -> out.write(packet(true, REPLY)))) {
            assertThatThrownBy(() -> ask(client(Level.REQUIRED, Level.OPTIONAL), daemon))
                    .hasMessageContaining("no authentication");
            assertThatThrownBy(() -> ask(client(Level.NEVER, Level.REQUIRED), daemon))
                    .hasMessageContaining("no encryption");
            daemon.setPolicy("ECDHPublicKey = \"AAAA\"", "CryptoMethods = \"BLOWFISH\"");
            assertThatThrownBy(() -> ask(client(), daemon)).hasMessageContaining("older than AES");
            daemon.setPolicy("ECDHPublicKey = \"AAAA\"", "CryptoMethods = \"AES\"");
            assertThatThrownBy(() -> ask(client(), daemon)).hasMessageContaining("key is unusable");
        }
    }

    @Test
    void aTruncatedReply() throws IOException {
        endsIn(Problem.HUNG_UP, "before its answer was complete", out -> out.write(packet(true, REPLY), 0, 30));
        endsIn(Problem.GARBLED, "ends too early", out -> out.write(packet(true, Arrays.copyOf(REPLY, 30))));
    }

    @Test
    void anOversizedReply() throws IOException {
        endsIn(Problem.GARBLED, "not in HTCondor's protocol", out -> out.write(new byte[] {1, 0x7f, 0, 0, 0}));
        endsIn(
                Problem.GARBLED,
                "attributes in one ad",
                out -> out.write(packet(true, join(integer(1), integer(1L << 40)))));
        endsIn(
                Problem.GARBLED,
                "bytes in one item",
                out -> repeat(
                        out, join(integer(1), integer(1)), "x".repeat(60_000).getBytes(UTF_8)));
    }

    @Test
    void anEndlessReply() throws IOException {
        endsIn(
                Problem.GARBLED,
                "too many ads",
                out -> repeat(
                        out,
                        join(integer(1), FakeDaemon.ad(List.of())),
                        join(Collections.nCopies(500, join(integer(1), FakeDaemon.ad(List.of("A = 1"))))
                                .toArray(byte[][]::new))));
        endsIn(
                Problem.GARBLED,
                "longer than 32 MiB",
                out -> repeat(
                        out,
                        join(integer(1), integer(9_000)),
                        ("A = \"" + "x".repeat(60_000) + "\"\0").getBytes(UTF_8)));
    }

    @Test
    void aDripFedReply() throws IOException {
        endsIn(Problem.TIMED_OUT, "no complete answer", out -> {
            for (byte b : packet(true, REPLY)) {
                out.write(b);
                Thread.sleep(50);
            }
        });
    }

    @Test
    void packetsMayBeCutAtAnyByte() throws IOException {
        Random random = new Random(4);
        try (FakeDaemon daemon = new FakeDaemon(out -> out.write(packet(true, REPLY)))) {
            NativeClient client = client();
            List<Ad> whole = ask(client, daemon);
            for (int i = 0; i < 40; i++) {
                ByteArrayOutputStream pieces = new ByteArrayOutputStream();
                for (int from = 0, to; from < REPLY.length; from = to) {
                    to = Math.min(REPLY.length, from + 1 + random.nextInt(12));
                    pieces.writeBytes(packet(to == REPLY.length, Arrays.copyOfRange(REPLY, from, to)));
                }
                daemon.setReply(pieces::writeTo);
                assertThat(ask(client, daemon)).isEqualTo(whole);
            }
        }
    }

    @Test
    void garbledBytesGiveAdsOrAQueryExceptionAndNothingElse() throws GeneralSecurityException {
        Random random = new Random(5);
        int refused = 0;
        for (int i = 0; i < 5_000; i++) {
            byte[] bytes = packet(true, REPLY);
            for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
            }
            Incoming reply =
                    new Incoming(new Packets(new ByteArrayInputStream(bytes), OutputStream.nullOutputStream()));
            try {
                while (reply.integer() != 0) {
                    assertThat(reply.ad(Ad.EMPTY).size()).isLessThan(REPLY.length);
                }
            } catch (IOException e) {
                assertThat(e).isInstanceOfAny(QueryException.class, EOFException.class);
                refused++;
            }
        }
        assertThat(refused).isBetween(1_000, 4_900);
    }

    /** Goes on far past every limit, but not for ever. */
    private static void repeat(OutputStream out, byte[] opening, byte[] piece) throws IOException {
        out.write(packet(false, opening));
        for (int i = 0; i < 2_000; i++) {
            out.write(packet(false, piece));
        }
    }
}
