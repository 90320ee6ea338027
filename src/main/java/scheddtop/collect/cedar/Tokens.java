package scheddtop.collect.cedar;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import scheddtop.classad.Ad;

/** The tokens of one directory, found by the rules of HTCondor's tools. */
record Tokens(Path directory, List<Token> all, List<Path> skipped) {
    private static final Pattern LEFTOVER =
            Pattern.compile("[.#].*|.*(~|\\.(rpm\\w+|dpkg-\\w+|cfsaved|swp|bak|sh|py|pl))");
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rwx------");
    private static final long MAX_FILE_BYTES = 1 << 20;

    static Tokens in(Path directory) {
        List<Token> tokens = new ArrayList<>();
        List<Path> skipped = new ArrayList<>();
        for (Path file : files(directory)) {
            try {
                if (isPrivateToUs(file)) {
                    new String(Files.readAllBytes(file), UTF_8)
                            .replace("\uFEFF", "")
                            .lines()
                            .map(String::strip)
                            .filter(line -> !line.startsWith("#"))
                            .forEach(line -> Token.parse(line).ifPresent(tokens::add));
                } else {
                    skipped.add(file);
                }
            } catch (IOException e) {
                skipped.add(file);
            }
        }
        return new Tokens(directory, tokens, skipped);
    }

    Optional<Token> usable(Ad policy, Instant now) {
        return all.stream()
                .filter(token -> token.fits(policy) && !token.hasExpired(now))
                .findFirst();
    }

    /** Why no token is usable. */
    String whyNone(Ad policy) {
        if (all.stream().anyMatch(token -> token.fits(policy))) {
            return "the token in " + directory + " has expired";
        }
        if (!skipped.isEmpty()) {
            return skipped.get(0) + " was skipped, as a token file must be yours and closed to others (chmod 600)";
        }
        return "no token for trust domain " + policy.string("TrustDomain") + " in " + directory;
    }

    private static List<Path> files(Path directory) {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.filter(file -> Files.isRegularFile(file)
                            && !LEFTOVER.matcher(file.getFileName().toString()).matches())
                    .sorted()
                    .toList();
        } catch (IOException missing) {
            return List.of();
        }
    }

    /** A file that only its owner may read, and that we can read, is ours, or we are root and act for its owner. */
    private static boolean isPrivateToUs(Path file) throws IOException {
        PosixFileAttributes attributes = Files.readAttributes(file, PosixFileAttributes.class);
        return OWNER_ONLY.containsAll(attributes.permissions()) && attributes.size() <= MAX_FILE_BYTES;
    }
}
