package scheddtop.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A trouble, or a healthy look-alike, from {@code src/test/incidents}, whose README explains the comments that give its
 * right answer.
 *
 * @param base the cluster after which its own are numbered
 * @param second whether it is the second of a pair, and so has other users and another directory
 */
public record Incident(Path script, int version, int base, boolean second) {
    public static final Path DIRECTORY = Path.of("src/test/incidents").toAbsolutePath();
    /** The neighbours' clusters come first. */
    private static final int NEIGHBOURS_CLUSTERS = 5;

    private static final Pattern OWN_CLUSTER = Pattern.compile("(?<!\\w)@(\\d)\\b");

    public static List<Incident> all() throws IOException {
        List<Incident> all = new ArrayList<>();
        try (Stream<Path> files = Files.list(DIRECTORY)) {
            for (Path file : files.filter(name -> name.toString().endsWith(".sh"))
                    .sorted()
                    .toList()) {
                for (String version : new Incident(file, 0, 0, false)
                        .lines("version").stream().findAny().orElse("25").split(" ")) {
                    all.add(new Incident(file, Integer.parseInt(version), NEIGHBOURS_CLUSTERS, false));
                }
            }
        }
        return all;
    }

    public static Incident neighbours() {
        return new Incident(DIRECTORY.resolve("neighbours"), 0, 0, false);
    }

    public Incident asSecondAfter(int cluster) {
        return new Incident(script, version, cluster, true);
    }

    /** The script with its own clusters, users and directory filled in. */
    public String text() {
        try {
            String text = OWN_CLUSTER
                    .matcher(Files.readString(script))
                    .replaceAll(own -> Integer.toString(base + Integer.parseInt(own.group(1))));
            return second
                    ? text.replace("labuser1", "labuser4")
                            .replace("labuser2", "labuser5")
                            .replace("$dir/submit", "$work")
                    : text;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An expression that is true of its users' jobs. */
    public String ownJobs() {
        return "regexp(\"labuser" + (base == 0 ? "3" : second ? "[45]" : "[12]") + "\", Owner)";
    }

    public List<String> lines(String key) {
        return text().lines()
                .filter(line -> line.startsWith("# " + key + ": "))
                .map(line -> line.substring(key.length() + 4))
                .toList();
    }

    public boolean is(String mark) {
        return text().lines().anyMatch(("# " + mark)::equals);
    }

    /** What {@code why} recorded when it was staged. */
    public Path recording() {
        return Path.of("src/test/resources/incidents", this + ".rec");
    }

    /** What the answer should have said, and did not. */
    public List<String> missedBy(Said said) {
        return Stream.concat(
                        lines("says").stream().filter(pattern -> !finds(pattern, said.facts())),
                        lines("quotes").stream()
                                .filter(text -> !said.everything().contains(text)))
                .toList();
    }

    /** What it should not have said. */
    public List<String> wrongIn(Said said) {
        return Stream.concat(lines("never").stream(), Stream.of("user=labuser3"))
                .filter(pattern -> finds(pattern, said.everything()))
                .toList();
    }

    private static boolean finds(String pattern, String text) {
        return Pattern.compile(pattern, Pattern.MULTILINE).matcher(text).find();
    }

    @Override
    public String toString() {
        return script.getFileName().toString().replace(".sh", "-") + version;
    }
}
