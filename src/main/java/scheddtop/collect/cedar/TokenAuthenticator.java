package scheddtop.collect.cedar;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;

/** Proves knowledge of a token's signature without sending it, after the daemon has proved the same. */
final class TokenAuthenticator implements Authentication.Authenticator {
    private static final int NONCE_BYTES = 256;
    private static final byte[] SPACE = {' '};
    private static final byte[] TERMINATOR = {0};
    /** A constant of the protocol. */
    private static final byte[] SEED = HexFormat.of()
            .parseHex("3e4a502047d5f4e5dc7c69bb5210cbb6167add8084f7dd9ef3ad2cca71d283dd"
                    + "114a4fbb7b1ee90adfa862c44304de5473a3172f735c2cbb6e775b5d40d39fac"
                    + "e873182523f9252b623be0d4b167a3a8040cacfee9ee3da02c0abbf4d9d8b11f"
                    + "89004c943923ce5d9508bb3f04bc66a3fa20a13a416c5e6f4e0d3187d45fc783"
                    + "35c5e485db2c5a3717970cc26e7b6b9d1965b47a67df77a31f22f08a6c0ba570"
                    + "97a21a9ca7c60424f72739ab5cb915a4185bd109828e35e42108ab851c08a3df"
                    + "fde0e3b06f3d3938cdad6df6ef9a6f6dc2cb74f0228512eb7a3d6823010684b0"
                    + "15c12ac3014c4f9f938e384dad1e3bd745ff8c141fd70b465ba8af5d1b98b4b1");

    private final Token token;
    private final String subject;
    private final byte[] subjectBytes;

    TokenAuthenticator(Token token) {
        this.token = token;
        this.subject = token.claim("sub");
        this.subjectBytes = subject.getBytes(UTF_8);
    }

    @Override
    public Optional<String> authenticate(Connection connection) throws IOException, GeneralSecurityException {
        byte[] ourNonce = Crypto.random(NONCE_BYTES);
        connection
                .write()
                .integer(0)
                .integer(subjectBytes.length)
                .string(subject)
                .string(token.signedText())
                .blob(ourNonce)
                .send();

        Incoming reply = connection.read();
        boolean accepted = reply.integer() == 0;
        boolean echoed = sizedString(reply).equals(subject);
        byte[] daemonName = sizedString(reply).getBytes(UTF_8);
        echoed &= Arrays.equals(reply.blob(), ourNonce);
        byte[] theirNonce = reply.blob();
        byte[] theirProof = reply.blob();
        reply.finish();

        byte[] expected =
                Crypto.hmac("HmacSHA1", key(), subjectBytes, SPACE, daemonName, TERMINATOR, ourNonce, theirNonce);
        if (accepted && echoed && theirNonce.length == NONCE_BYTES && MessageDigest.isEqual(expected, theirProof)) {
            connection
                    .write()
                    .integer(0)
                    .integer(subjectBytes.length)
                    .string(subject)
                    .blob(theirNonce)
                    .blob(answer(theirNonce))
                    .send();
            return Optional.empty();
        }
        connection
                .write()
                .integer(-1)
                .integer(0)
                .string("")
                .integer(0)
                .integer(0)
                .send();
        return Optional.of(
                accepted
                        ? "the " + token + " was not signed with this daemon's key"
                        : "the daemon rejected the " + token);
    }

    byte[] answer(byte[] theirNonce) throws GeneralSecurityException {
        return Crypto.hmac("HmacSHA1", key(), subjectBytes, TERMINATOR, theirNonce);
    }

    private byte[] key() throws GeneralSecurityException {
        return Crypto.hkdf(
                token.signature(), Crypto.concat(SEED, token.signedText().getBytes(UTF_8)), "master ka");
    }

    private static String sizedString(Incoming message) throws IOException {
        message.integer();
        return message.string();
    }
}
