package scheddtop.lab;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.support.Eventually;
import scheddtop.support.Kdc;
import scheddtop.support.Lab;
import scheddtop.support.Run;

class SecurityIT {
    /** What doctor says, without the tool to fall back on. */
    private static String doctor(Lab lab, String... settings) {
        return Run.in(Run.plus(Run.BARE, settings), "doctor", "-p", lab.collector())
                .out();
    }

    private static void works(Map<String, String> environment, String... arguments) {
        Run run = Run.in(
                environment,
                Stream.concat(Stream.of("-d", "0.2", "--format", "json"), Arrays.stream(arguments))
                        .toArray(String[]::new));
        assertThat(run.daemon().get("dutyCycle").isNumber()).as(run.out()).isTrue();
    }

    private static String tokenDirectory(Lab lab, String name, String token) throws IOException {
        Path file = Files.writeString(
                Files.createDirectory(lab.path(name)).resolve("token"),
                "\uFEFF# for the monitor\r\n\r\n" + token + "\r\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        return lab.path(name).toString();
    }

    @ParameterizedTest
    @ValueSource(ints = {25, 23})
    void fileSystem(int version) throws IOException {
        try (Lab lab = Lab.up(version, 1, "fs")) {
            works(Run.BARE, "-p", lab.collector());
            assertThat(doctor(lab)).contains("authenticated by FS as ", "encrypted with AES", "Everything works");
            assertThat(doctor(lab, "_CONDOR_FS_LOCAL_DIR", "/var/tmp"))
                    .contains("FAIL  security", "FS: could not create");
            assertThat(doctor(lab, "_condor_SEC_CLIENT_AUTHENTICATION_METHODS", "SSL"))
                    .contains("FAIL  security", "none of the authentication methods");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {25, 23})
    void tokens(int version) throws Exception {
        try (Lab lab = Lab.up(version, 1, "token", "DENY_READ = n@lab.test")) {
            String shortLived =
                    lab.as("condorlab", "condor_token_create", "-identity", "old@lab.test", "-lifetime", "1");
            String good = lab.read("tokens.d/lab").strip();
            works(
                    lab.environment(),
                    "--transport",
                    "native",
                    "--log",
                    lab.path("debug.log").toString());
            assertThat(lab.read("debug.log")).contains("monitor@lab.test").doesNotContain(good.split("\\.")[2]);

            String variable = "_CONDOR_SEC_TOKEN_DIRECTORY";
            assertThat(doctor(lab, variable, tokenDirectory(lab, "good", good)))
                    .contains("authenticated by TOKEN as monitor@lab.test", "Everything works");
            assertThat(doctor(lab))
                    .contains("FAIL  security", "no token for trust domain lab.test", "condor_token_request");
            assertThat(doctor(
                            lab,
                            variable,
                            tokenDirectory(
                                    lab, "wrong", good.substring(0, good.lastIndexOf('.') + 1) + "A".repeat(43))))
                    .contains("not signed with this daemon's key");
            assertThat(doctor(
                            lab,
                            variable,
                            tokenDirectory(
                                    lab,
                                    "denied",
                                    lab.as("condorlab", "condor_token_create", "-identity", "n@lab.test"))))
                    .contains("READ is denied to n@lab.test");
            Files.setPosixFilePermissions(lab.path("good/token"), PosixFilePermissions.fromString("rw-r--r--"));
            assertThat(doctor(lab, variable, lab.path("good").toString())).contains("chmod 600");
            String expired = tokenDirectory(lab, "expired", shortLived);
            Eventually.check(() -> assertThat(doctor(lab, variable, expired)).contains("has expired"));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {25, 23})
    void ssl(int version) throws Exception {
        try (Lab lab = Lab.up(version, 1, "ssl")) {
            works(lab.environment(), "--transport", "native");
            String authority = lab.path("ca.pem").toString();
            assertThat(doctor(lab, "_CONDOR_AUTH_SSL_CLIENT_CAFILE", authority))
                    .contains("authenticated by SSL", "Everything works");
            assertThat(doctor(lab)).contains("FAIL  security", "is not trusted");

            Map<String, String> trusting = Run.plus(Run.BARE, "_CONDOR_AUTH_SSL_CLIENT_CAFILE", authority);
            assertThat(Run.in(
                                    trusting,
                                    "doctor",
                                    "--addr",
                                    lab.addressOf("ap1").replace("alias=lab.test", "alias=other.test"))
                            .out())
                    .contains("not for that name");

            String pinned = lab.read("host.pem").replaceAll("-----.*|\\s", "");
            Files.writeString(lab.path("pins"), "# pins\n127.0.0.1 SSL " + pinned + "\nlab.test SSL " + pinned + "\n");
            assertThat(doctor(lab, "_CONDOR_SEC_KNOWN_HOSTS", lab.path("pins").toString()))
                    .contains("Everything works");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {25, 23})
    void whatTheUserRequiresIsGot(int version) throws IOException {
        try (Lab lab = Lab.up(version, 1, "stock")) {
            assertThat(doctor(lab, "_CONDOR_SEC_CLIENT_ENCRYPTION", "REQUIRED"))
                    .contains("Everything works")
                    .doesNotContain("not encrypted");
            assertThat(doctor(lab, "_CONDOR_SEC_DEFAULT_AUTHENTICATION", "required"))
                    .contains("Everything works")
                    .doesNotContain("not authenticated");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {25, 23})
    void aScheddBehindABrokerFallsBackToTheTool(int version) throws IOException {
        try (Lab lab = Lab.up(
                version, 2, "stock", "SCHEDD2.USE_SHARED_PORT = false", "SCHEDD2.CCB_ADDRESS = $(COLLECTOR_HOST)")) {
            Eventually.check(() -> assertThat(lab.addressOf("ap2")).contains("CCBID"));
            works(lab.environment(), "-n", "ap2");
            assertThat(lab.bare("doctor").out()).contains("connection broker", "condor_status");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {25, 23})
    void aMethodThatOnlyTheToolHasFallsBackToIt(int version) throws IOException {
        try (Lab lab = Lab.up(
                version,
                2,
                "stock",
                "SCHEDD2.SEC_READ_AUTHENTICATION = REQUIRED",
                "SCHEDD2.SEC_READ_AUTHENTICATION_METHODS = CLAIMTOBE",
                "SCHEDD2.MAX_JOBS_SUBMITTED = 0",
                "TOOL.SEC_CLIENT_AUTHENTICATION_METHODS = FS, CLAIMTOBE")) {
            works(lab.environment(), "-n", "ap2");
            assertThat(Run.in(lab.environment(), "pick", "-n", "ap2", "--explain")
                            .out())
                    .contains("full: 0 of 0 jobs in the queue");
            assertThat(Run.in(lab.environment(), "doctor").out()).containsOnlyOnce("through condor_status");

            JsonNode denied =
                    lab.bare("-n", "ap2", "-d", "0.2", "--format", "json").daemon();
            assertThat(denied.get("state").asText() + " " + denied.get("source").asText())
                    .isEqualTo("denied collector");
            assertThat(lab.bare("check", "-n", "ap2", "-d", "0.2").exit()).isEqualTo(3);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {25, 23})
    void anonymous(int version) throws IOException {
        try (Lab lab = Lab.up(
                version,
                1,
                "stock",
                "SCHEDD.SEC_READ_AUTHENTICATION = REQUIRED",
                "SCHEDD.SEC_READ_AUTHENTICATION_METHODS = ANONYMOUS")) {
            works(Run.BARE, "-p", lab.collector());
            assertThat(doctor(lab)).contains("authenticated by ANONYMOUS");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {25, 23})
    void whereAuthenticationIsOnlyPreferredAnUntrustedCertificateIsNotUsed(int version) throws IOException {
        try (Lab lab = Lab.up(
                version,
                1,
                "ssl",
                "SEC_READ_AUTHENTICATION = PREFERRED",
                "SEC_READ_ENCRYPTION = OPTIONAL",
                "SEC_READ_INTEGRITY = OPTIONAL")) {
            works(Run.BARE, "-p", lab.collector());
            assertThat(doctor(lab))
                    .contains("not authenticated", "Everything works")
                    .doesNotContain("authenticated by SSL");
        }
    }

    @Test
    void aScheddWithOnlyAnOlderCipherGoesToTheTool() throws IOException {
        try (Lab lab = Lab.up(
                23,
                2,
                "stock",
                "SCHEDD2.SEC_READ_ENCRYPTION = REQUIRED",
                "SCHEDD2.SEC_READ_AUTHENTICATION = REQUIRED",
                "SCHEDD2.SEC_READ_CRYPTO_METHODS = BLOWFISH",
                "TOOL.SEC_CLIENT_CRYPTO_METHODS = AES, BLOWFISH")) {
            works(lab.environment(), "-n", "ap2");
            assertThat(doctor(lab)).contains("older than AES");
        }
    }

    @ParameterizedTest
    @CsvSource({"25,FILE", "23,DIR"})
    void kerberos(int version, String cache, @TempDir Path directory) throws IOException {
        Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwxr-xr-x"));
        try (Kdc kdc = new Kdc(directory);
                Lab lab = Lab.up(version, 1, "stock", kdc.configuration())) {
            Function<String, String> run = command -> Run.process(
                            kdc.environment(cache),
                            "sh",
                            "-c",
                            "\"$0\" " + command + " --transport native -p \"$1\"",
                            Tmux.EXECUTABLE,
                            lab.collector())
                    .out();
            assertThat(run.apply("doctor"))
                    .contains("FAIL  security", "run kinit")
                    .doesNotContain("condor_token_request");

            kdc.kinit(cache, "1s");
            Eventually.check(() -> assertThat(run.apply("doctor")).contains("run kinit"));

            kdc.kinit(cache, "1h");
            assertThat(run.apply("doctor")).contains("authenticated by KERBEROS as alice@", "Everything works");
            lab.submit("ap1", 2, "hold=true");
            assertThat(run.apply("why --format json")).contains("\"source\":\"user-records\"");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {25, 23})
    void aClientCertificate(int version) throws IOException {
        try (Lab lab = Lab.up(version, 1, "ssl", "SCHEDD.AUTH_SSL_REQUIRE_CLIENT_CERTIFICATE = true")) {
            String authority = lab.path("ca.pem").toString();
            assertThat(doctor(lab, "_CONDOR_AUTH_SSL_CLIENT_CAFILE", authority))
                    .contains("FAIL  security", "AUTH_SSL_CLIENT_CERTFILE");
            assertThat(doctor(
                            lab,
                            "_CONDOR_AUTH_SSL_CLIENT_CAFILE",
                            authority,
                            "_CONDOR_AUTH_SSL_CLIENT_CERTFILE",
                            "/nonexistent, " + lab.path("host.pem"),
                            "_CONDOR_AUTH_SSL_CLIENT_KEYFILE",
                            "/nonexistent, " + lab.path("host.key")))
                    .contains("authenticated by SSL", "Everything works");
        }
    }
}
