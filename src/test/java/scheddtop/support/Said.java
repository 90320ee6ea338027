package scheddtop.support;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A report's answer about its first access point by name, as lines such as {@code queries user=NAME} and {@code held-jobs jobs=640}.
 *
 * @param facts those lines: each part's name, and with it each culprit, figure, kind of fact and fix
 * @param everything the same with the parts' whole JSON
 */
public record Said(String facts, String everything, List<String> fixes, List<String> otherCommands) {
    public static Said in(JsonNode report) {
        JsonNode daemon = report.get("daemons")
                .valueStream()
                .min(Comparator.comparing(one -> one.get("name").asText()))
                .orElseThrow(() -> new AssertionError("no access point in " + report));
        List<String> facts = new ArrayList<>();
        List<String> whole = new ArrayList<>(List.of(daemon.get("outOfReach").toString()));
        Set<String> fixes = new LinkedHashSet<>();
        Set<String> commands = new LinkedHashSet<>();
        Stream.concat(
                        Stream.of(daemon.get("cause")),
                        Stream.of("loads", "findings", "notes", "waiting")
                                .flatMap(list -> daemon.path(list).valueStream()))
                .filter(JsonNode::isObject)
                .distinct()
                .forEach(part -> {
                    forgetTheOldHolds(part);
                    facts.addAll(factsOf(part));
                    whole.add(part.toString());
                    part.path("commands").forEach(command -> commands.add(command.asText()));
                    if (part.hasNonNull("fix")) {
                        fixes.add(part.get("fix").asText());
                    }
                });
        commands.removeIf(command -> fixes.contains(command) || command.contains("'ClusterId == 2 &&"));
        whole.addAll(facts);
        return new Said(String.join("\n", facts), String.join("\n", whole), List.copyOf(fixes), List.copyOf(commands));
    }

    private static List<String> factsOf(JsonNode part) {
        String name = Stream.of("id", "reason", "kind")
                .filter(part::has)
                .findFirst()
                .map(field -> part.get(field).asText())
                .orElseThrow();
        List<String> facts = new ArrayList<>();

        part.path("culprits")
                .forEach(culprit -> facts.add(
                        culprit.get("kind").asText() + "=" + culprit.get("name").asText()));
        part.path("figures").properties().forEach(figure -> facts.add(figure.getKey() + "=" + figure.getValue()));
        part.path("facts").forEach(fact -> facts.add("fact=" + fact.get("label").asText()));
        part.path("clusters").forEach(cluster -> facts.add("waits=" + cluster));
        Stream.of("jobs", "severity", "explainedBy", "fix")
                .filter(part::hasNonNull)
                .forEach(field -> facts.add(field + "=" + part.get(field).asText()));
        return Stream.concat(Stream.of(name), facts.stream().map(fact -> name + " " + fact))
                .toList();
    }

    /** The neighbour does have held jobs, and a note may say so. */
    private static void forgetTheOldHolds(JsonNode part) {
        if (part.path("id").asText().equals("held-jobs")) {
            ((ArrayNode) part.get("culprits"))
                    .removeIf(culprit -> culprit.get("name").asText().matches("2|labuser3.*"));
        }
    }

    @Override
    public String toString() {
        return everything;
    }
}
