package scheddtop.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A trouble, or a healthy look-alike, from {@code src/test/incidents}. The comments of its script give the right answer:
 * {@code says} and {@code never} are patterns over ap1's cause, findings and notes, in which a culprit also reads as
 * {@code queries user=NAME} and waiting jobs as {@code REASON jobs=COUNT} and {@code REASON waits=CLUSTER};
 * {@code check} lists the right exit codes, and {@code pick} the only fit access point.
 * {@code config} and {@code version} set up the pool, and {@code via} is a command through which the question is asked.
 */
public record Incident(Path script, int version) {
    public static List<Incident> all() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/incidents"))) {
            return files.filter(file -> file.toString().endsWith(".sh"))
                    .sorted()
                    .flatMap(file -> Stream.of(new Incident(file, 0)
                                    .lines("version").stream()
                                            .findAny()
                                            .orElse("25")
                                            .split(" "))
                            .map(version -> new Incident(file, Integer.parseInt(version))))
                    .filter(incident -> incident.toString().matches(System.getProperty("scheddtop.incidents", ".*")))
                    .toList();
        }
    }

    public List<String> lines(String key) {
        try {
            return Files.readAllLines(script).stream()
                    .filter(line -> line.startsWith("# " + key + ": "))
                    .map(line -> line.substring(key.length() + 4))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What {@code why} recorded when it was staged. */
    public Path recording() {
        return Path.of("src/test/resources/incidents", this + ".rec");
    }

    public void isAnsweredBy(JsonNode report) {
        JsonNode daemon = report.at("/daemons/0");
        assertThat(daemon.path("name").asText()).startsWith("ap1@");
        List<String> said = new ArrayList<>(List.of(daemon.get("outOfReach").toString()));
        Stream.concat(
                        Stream.of(daemon.get("cause")),
                        Stream.of("findings", "notes", "waiting")
                                .flatMap(field -> daemon.get(field).valueStream()))
                .filter(JsonNode::isObject)
                .forEach(part -> {
                    said.add(part.toString());
                    String name = part.path(part.has("id") ? "id" : part.has("reason") ? "reason" : "kind")
                            .asText();
                    if (part.has("reason")) {
                        said.add(name + " jobs=" + part.get("jobs"));
                        part.get("clusters").forEach(cluster -> said.add(name + " waits=" + cluster));
                    }
                    part.get("culprits")
                            .forEach(culprit -> said.add(name
                                    + " " + culprit.get("kind").asText() + "="
                                    + culprit.get("name").asText()));
                });
        lines("says").forEach(pattern -> assertThat(String.join("\n", said)).containsPattern(pattern));
        lines("never").forEach(pattern -> assertThat(String.join("\n", said)).doesNotContainPattern(pattern));
    }

    @Override
    public String toString() {
        return script.getFileName().toString().replace(".sh", "-") + version;
    }
}
