package scheddtop.collect.cedar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Base64;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scheddtop.classad.Ad;
import scheddtop.support.Captures;

class TokensTest {
    private static final Ad POLICY =
            Captures.with(Ad.EMPTY, "TrustDomain = \"lab.test\"", "IssuerKeys = \"POOL, second\"");
    private static final Instant NOW = Instant.ofEpochSecond(1_000);

    @TempDir
    Path directory;

    private static String token(String subject, String issuer, String key, long expiry) {
        return Stream.of(
                        "{\"kid\":\"%s\"}".formatted(key),
                        "{\"sub\":\"%s\",\"iss\":\"%s\",\"exp\":%d}".formatted(subject, issuer, expiry),
                        "signature")
                .map(part -> Base64.getUrlEncoder().withoutPadding().encodeToString(part.getBytes(UTF_8)))
                .collect(joining("."));
    }

    private Tokens with(String name, String mode, String content) throws IOException {
        Files.setPosixFilePermissions(
                Files.writeString(directory.resolve(name), content), PosixFilePermissions.fromString(mode));
        return Tokens.in(directory);
    }

    @Test
    void theFirstThatTheDaemonCanCheckIsUsed() throws IOException {
        with(
                "a",
                "rw-------",
                String.join(
                        "\n",
                        token("foreign", "other.test", "POOL", 2_000),
                        token("unknown-key", "lab.test", "third", 2_000),
                        token("old", "lab.test", "POOL", 1_000),
                        "not.a.token"));
        with("b.bak", "rw-------", token("leftover", "lab.test", "POOL", 2_000));
        Tokens tokens =
                with("c", "r--------", "\uFEFF# mine\r\n\r\n " + token("good", "lab.test", "second", 2_000) + " \r\n");

        assertThat(tokens.usable(POLICY, NOW).orElseThrow()).hasToString("token for good");
    }

    @ParameterizedTest
    @CsvSource({
        "lab.test,999,rw-------,has expired",
        "lab.test,2000,rw-r--r--,chmod 600",
        "other.test,2000,rw-------,no token for trust domain lab.test"
    })
    void withoutOneTheReasonIsGiven(String issuer, long expiry, String mode, String reason) throws IOException {
        Tokens tokens = with("token", mode, token("me", issuer, "POOL", expiry));

        assertThat(tokens.usable(POLICY, NOW)).isEmpty();
        assertThat(tokens.whyNone(POLICY)).contains(reason);
    }
}
