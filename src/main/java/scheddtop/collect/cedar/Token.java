package scheddtop.collect.cedar;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import scheddtop.classad.Ad;

/** An IDTOKEN. Its signature is the secret: it is never sent, and {@code toString} leaves it out. */
record Token(String signedText, byte[] signature, Map<String, String> claims) {
    /** Reads a JSON web token, or gives nothing if the line is not one. */
    static Optional<Token> parse(String line) {
        String[] parts = line.split("\\.");
        if (parts.length != 3) {
            return Optional.empty();
        }
        try {
            Map<String, String> claims = fields(parts[1]);
            claims.put("kid", fields(parts[0]).getOrDefault("kid", "POOL"));
            return Optional.of(
                    new Token(parts[0] + "." + parts[1], Base64.getUrlDecoder().decode(parts[2]), Map.copyOf(claims)));
        } catch (IOException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static Map<String, String> fields(String encoded) throws IOException {
        Map<String, String> fields = new HashMap<>();
        try (JsonParser json =
                new JsonFactory().createParser(Base64.getUrlDecoder().decode(encoded))) {
            json.nextToken();
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                json.nextToken();
                fields.put(json.currentName(), json.getText());
                json.skipChildren();
            }
        }
        return fields;
    }

    String claim(String name) {
        return claims.getOrDefault(name, "");
    }

    boolean hasExpired(Instant now) {
        return claim("exp").matches("\\d{1,18}") && Long.parseLong(claim("exp")) <= now.getEpochSecond();
    }

    /** Whether the daemon could check this token. What its policy leaves out is not tested. */
    boolean fits(Ad policy) {
        return (!policy.has("TrustDomain") || policy.string("TrustDomain").equals(claim("iss")))
                && (!policy.has("IssuerKeys")
                        || List.of(policy.string("IssuerKeys").split("[, ]+")).contains(claim("kid")));
    }

    @Override
    public String toString() {
        return "token for " + claim("sub");
    }
}
