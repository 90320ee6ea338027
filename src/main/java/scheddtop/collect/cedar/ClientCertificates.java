package scheddtop.collect.cedar;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;

/** The certificates with which we may prove ourselves by SSL, each with its key. They are read anew for each session. */
public record ClientCertificates(List<Path> certificates, List<Path> keys) {
    public static final ClientCertificates NONE = new ClientCertificates(List.of(), List.of());

    private static final Pattern PEM = Pattern.compile("-----BEGIN ([A-Z ]+)-----([^-]*)-----END");
    private static final char[] NO_PASSWORD = {};

    /**
     * What there is to present.
     *
     * @param managers none if no pair could be read
     * @param problem why not, in that case
     */
    record Choice(List<KeyManager> managers, String problem) {}

    /** The first pair that can be read, as HTCondor's tools choose. */
    Choice choose() {
        String problem = "set AUTH_SSL_CLIENT_CERTFILE and AUTH_SSL_CLIENT_KEYFILE";
        for (int i = 0; i < Math.min(certificates.size(), keys.size()); i++) {
            try {
                return new Choice(List.of(managers(certificates.get(i), keys.get(i))), "");
            } catch (IOException e) {
                problem = "cannot read " + certificates.get(i) + " or " + keys.get(i);
            } catch (GeneralSecurityException | IllegalArgumentException e) {
                problem = certificates.get(i) + " and " + keys.get(i)
                        + " must be in PEM form, and the key without a passphrase";
            }
        }
        return new Choice(List.of(), problem);
    }

    private static KeyManager[] managers(Path certificate, Path key) throws IOException, GeneralSecurityException {
        List<Certificate> chain = new ArrayList<>();
        for (MatchResult block : blocks(certificate, "CERTIFICATE")) {
            chain.add(CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(decode(block))));
        }
        List<MatchResult> keys = blocks(key, "(RSA |EC )?PRIVATE KEY");
        if (chain.isEmpty() || keys.isEmpty()) {
            throw new KeyException("no certificate, or no key in the clear");
        }
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry(
                "client",
                privateKey(keys.get(0), chain.get(0).getPublicKey()),
                NO_PASSWORD,
                chain.toArray(Certificate[]::new));
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(store, NO_PASSWORD);
        return factory.getKeyManagers();
    }

    /** The JDK reads only PKCS #8. OpenSSL's older forms lack just its wrapping, whose algorithm the public key gives. */
    private static PrivateKey privateKey(MatchResult block, PublicKey partner) throws GeneralSecurityException {
        byte[] encoded = decode(block);
        if (!block.group(1).equals("PRIVATE KEY")) {
            byte[] algorithm = Der.item(Der.SEQUENCE, Der.content(Der.content(partner.getEncoded())));
            encoded = Der.item(
                    Der.SEQUENCE, Der.item(Der.INTEGER, new byte[1]), algorithm, Der.item(Der.OCTETS, encoded));
        }
        return KeyFactory.getInstance(partner.getAlgorithm()).generatePrivate(new PKCS8EncodedKeySpec(encoded));
    }

    private static List<MatchResult> blocks(Path file, String label) throws IOException {
        return PEM.matcher(Files.readString(file, ISO_8859_1))
                .results()
                .filter(block -> block.group(1).matches(label))
                .toList();
    }

    private static byte[] decode(MatchResult block) {
        return Base64.getMimeDecoder().decode(block.group(2));
    }
}
