package scheddtop.collect.cedar;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import scheddtop.classad.Release;

/** Proves a local user by creating a directory that the daemon names. The name is checked before anything is made. */
final class FsAuthenticator implements Authentication.Authenticator {
    private static final Pattern NAME = Pattern.compile("FS_(?:([0-9A-Fa-f.:]+)_(\\d{1,5})_)?[A-Za-z0-9]+(_)?");

    private final Path directory;
    private final String daemonVersion;

    FsAuthenticator(Path directory, String daemonVersion) {
        this.directory = directory;
        this.daemonVersion = daemonVersion;
    }

    static boolean isLocal(InetAddress peer) throws SocketException {
        return peer.isLoopbackAddress() || NetworkInterface.getByInetAddress(peer) != null;
    }

    @Override
    public Optional<String> authenticate(Connection connection) throws IOException, GeneralSecurityException {
        Incoming challenge = connection.read();
        String path = challenge.string();
        challenge.finish();
        String suffix = path.endsWith("_") ? suffix(connection) : "";
        Optional<Path> created =
                acceptedName(path, connection.peer()).flatMap(name -> create(directory.resolve(name + suffix)));
        try {
            Outgoing answer = connection.write().integer(created.isPresent() ? 0 : -1);
            (suffix.isEmpty() ? answer : answer.string(suffix)).send();
            boolean accepted = connection.read().onlyInteger() == 0;
            if (created.isEmpty()) {
                return Optional.of("could not create the daemon's directory in " + directory);
            }
            return accepted
                    ? Optional.empty()
                    : Optional.of("the daemon did not accept the proof; do both see the same " + directory + "?");
        } finally {
            if (created.isPresent()) {
                Files.deleteIfExists(created.get());
            }
        }
    }

    /** The last element of the path, if it lies directly in the agreed directory and names no other peer. */
    Optional<String> acceptedName(String path, InetSocketAddress peer) {
        String prefix = directory + "/";
        Matcher name = NAME.matcher(
                path.startsWith(prefix) ? path.substring(prefix.length()).replaceFirst("^/", "") : "");
        boolean fits = name.matches()
                && (name.group(1) == null
                        || (name.group(1).equals(spell(peer.getAddress()))
                                && Integer.parseInt(name.group(2)) == peer.getPort()));
        return fits ? Optional.of(name.group()) : Optional.empty();
    }

    /** The peer as we see it, which ties the proof to this connection. */
    private String suffix(Connection connection) {
        InetSocketAddress peer = connection.peer();
        String endpoint = new Address.Endpoint(spell(peer.getAddress()), peer.getPort()).toString();
        String id = connection.address().sharedPortId();
        boolean wantsId = Release.in(daemonVersion)
                .filter(release -> !release.isBefore(25, 14))
                .isPresent();
        return wantsId && id.matches("[\\w.-]+") ? endpoint + "?sock=" + id : endpoint;
    }

    /** An address as C's inet_ntop writes it: in IPv6, the longest run of zero groups becomes "::". */
    private static String spell(InetAddress address) {
        String full = address.getHostAddress().replaceFirst("%.*", "");
        return Pattern.compile("(^|:)0(:0)+(:|$)")
                .matcher(full)
                .results()
                .max(Comparator.comparingInt(run -> run.group().replace(":", "").length()))
                .map(run -> full.substring(0, run.start()) + "::" + full.substring(run.end()))
                .orElse(full);
    }

    private static Optional<Path> create(Path path) {
        try {
            return Optional.of(Files.createDirectory(
                    path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"))));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
