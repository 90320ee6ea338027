package scheddtop.collect.cedar;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import javax.crypto.KeyAgreement;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The key agreement and key derivation of a security session, from the JDK's primitives. */
final class Crypto {
    private static final SecureRandom RANDOM = new SecureRandom();
    /** HTCondor sends a public key as the bare curve point, which is how the X.509 encoding ends. */
    private static final int POINT_BYTES = 65;

    private Crypto() {}

    static byte[] random(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    static KeyPair newKeyPair() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"), RANDOM);
        return generator.generateKeyPair();
    }

    static String point(KeyPair keys) {
        byte[] encoded = keys.getPublic().getEncoded();
        return Base64.getEncoder()
                .encodeToString(Arrays.copyOfRange(encoded, encoded.length - POINT_BYTES, encoded.length));
    }

    static byte[] agree(KeyPair ours, String theirPoint) throws GeneralSecurityException {
        byte[] point = Base64.getMimeDecoder().decode(theirPoint.replace("=", ""));
        if (point.length != POINT_BYTES) {
            throw new GeneralSecurityException("not a P-256 point");
        }
        byte[] encoded = ours.getPublic().getEncoded();
        System.arraycopy(point, 0, encoded, encoded.length - POINT_BYTES, POINT_BYTES);
        KeyAgreement agreement = KeyAgreement.getInstance("ECDH");
        agreement.init(ours.getPrivate());
        agreement.doPhase(KeyFactory.getInstance("EC").generatePublic(new X509EncodedKeySpec(encoded)), true);
        return sessionKey(agreement.generateSecret());
    }

    static byte[] sessionKey(byte[] sharedSecret) throws GeneralSecurityException {
        return hkdf(sharedSecret, "htcondor".getBytes(US_ASCII), "keygen");
    }

    /** RFC 5869 with SHA-256, for one block of output. */
    static byte[] hkdf(byte[] secret, byte[] salt, String info) throws GeneralSecurityException {
        return hmac("HmacSHA256", hmac("HmacSHA256", salt, secret), info.getBytes(US_ASCII), new byte[] {1});
    }

    static byte[] hmac(String algorithm, byte[] key, byte[]... parts) throws GeneralSecurityException {
        Mac mac = Mac.getInstance(algorithm);
        mac.init(new SecretKeySpec(key, algorithm));
        for (byte[] part : parts) {
            mac.update(part);
        }
        return mac.doFinal();
    }

    static byte[] concat(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
    }
}
