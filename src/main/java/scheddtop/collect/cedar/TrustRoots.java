package scheddtop.collect.cedar;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * Whom an SSL server's certificate may come from.
 *
 * @param authorities files of certificates, and directories of such files; any that do not exist are passed over
 * @param knownHosts HTCondor's list of pinned certificates, in lines of {@code host SSL base64}
 * @param defaultDomain what HTCondor appends to an address to name it in a pool without DNS
 */
public record TrustRoots(List<Path> authorities, boolean systemRoots, Path knownHosts, String defaultDomain) {
    /** HTCondor's tools pin a daemon that is given by address under that address's name. */
    String nameToVerify(Address address, InetAddress peer) {
        String given = address.hostName();
        if (!given.matches("[\\d.]+|.*:.*") || !pinned(given).isEmpty() || !Files.exists(knownHosts)) {
            return given;
        }
        return Stream.<Supplier<String>>of(
                        () -> given.replaceAll("[.:]", "-") + "." + defaultDomain, peer::getCanonicalHostName)
                .map(Supplier::get)
                .filter(name -> !pinned(name).isEmpty())
                .findFirst()
                .orElse(given);
    }
    /** Trust for one host: the authorities, and the certificate pinned for it, if any. */
    TrustManager[] managersFor(String host) throws GeneralSecurityException, IOException {
        List<Certificate> pins = pinned(host);
        List<Certificate> roots = new ArrayList<>(pins);
        for (Path path : authorities) {
            if (Files.isDirectory(path)) {
                try (Stream<Path> files = Files.list(path)) {
                    files.forEach(file -> roots.addAll(certificatesIn(file)));
                }
            } else {
                roots.addAll(certificatesIn(path));
            }
        }
        if (systemRoots) {
            roots.addAll(List.of(((X509TrustManager) managers(null)[0]).getAcceptedIssuers()));
        }
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        for (int i = 0; i < roots.size(); i++) {
            store.setCertificateEntry("root" + i, roots.get(i));
        }
        return new TrustManager[] {new PinningTrustManager(pins, (X509ExtendedTrustManager) managers(store)[0])};
    }

    private static TrustManager[] managers(@Nullable KeyStore store) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return factory.getTrustManagers();
    }

    /** The first line about the host counts; one that starts with '!' pins nothing. */
    private List<Certificate> pinned(String host) {
        try (Stream<String> lines = Files.lines(knownHosts, ISO_8859_1)) {
            Optional<String[]> entry = lines.map(line -> line.strip().split(" +"))
                    .filter(words -> words.length >= 3 && (words[0].equals(host) || words[0].equals("!" + host)))
                    .findFirst()
                    .filter(words -> words[0].equals(host) && words[1].equals("SSL"));
            return entry.isEmpty() ? List.of() : decode(Base64.getDecoder().decode(entry.get()[2]));
        } catch (IOException | CertificateException | IllegalArgumentException unusable) {
            return List.of();
        }
    }

    private static List<Certificate> certificatesIn(Path file) {
        try {
            return decode(Files.readAllBytes(file));
        } catch (IOException | CertificateException unusable) {
            return List.of();
        }
    }

    private static List<Certificate> decode(byte[] encoded) throws CertificateException {
        return List.copyOf(
                CertificateFactory.getInstance("X.509").generateCertificates(new ByteArrayInputStream(encoded)));
    }
}
