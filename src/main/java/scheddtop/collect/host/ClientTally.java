package scheddtop.collect.host;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;

/** How often each kind of client was seen connected, over the latest looks. */
final class ClientTally {
    private static final int LOOKS_KEPT = 150;
    private static final int ENOUGH_SIGHTINGS = 12;
    private static final int ENOUGH_EMPTY_LOOKS = 60;
    private static final int KINDS_KEPT = 10;
    private static final int PIDS_KEPT = 20;

    private record Kind(String account, String program, String script, boolean tied) {}

    private record Sighting(Kind kind, long inode, OptionalLong starter) {}

    private final Deque<List<Sighting>> looks = new ArrayDeque<>();

    /** Adds a look. With only one schedd behind the port, a tool that talks to schedds is tied to it by elimination. */
    void add(List<Clients.Client> clients, ProcessTable processes, boolean onlySchedd) {
        looks.addLast(clients.stream()
                .map(client -> {
                    Optional<ProcessTable.Starter> starter = processes.starterOf(client.process(), client.uid());
                    String program = client.process().program();
                    boolean tied = client.tied()
                            || (onlySchedd && program.startsWith("condor_") && !program.equals("condor_status"));
                    return new Sighting(
                            new Kind(
                                    processes.account(client.uid()),
                                    program,
                                    starter.map(ProcessTable.Starter::script).orElse(""),
                                    tied),
                            client.inode(),
                            starter.stream()
                                    .mapToLong(ProcessTable.Starter::pid)
                                    .findAny());
                })
                .toList());
        if (looks.size() > LOOKS_KEPT) {
            looks.removeFirst();
        }
    }

    /** Whether clients have been seen often enough to compare them, or so seldom that they must be elsewhere. */
    boolean isConclusive() {
        long withClients = looks.stream().filter(look -> !look.isEmpty()).count();
        return withClients >= ENOUGH_SIGHTINGS || (withClients == 0 && looks.size() >= ENOUGH_EMPTY_LOOKS);
    }

    int looks() {
        return looks.size();
    }

    /** Each kind, the most often seen first. Only the scripts that are still alive are listed for ending. */
    List<Ad> kinds(Proc proc) {
        Map<Kind, List<Sighting>> byKind =
                looks.stream().flatMap(List::stream).collect(Collectors.groupingBy(Sighting::kind));
        ToLongFunction<Kind> seen = kind -> looks.stream()
                .filter(look ->
                        look.stream().anyMatch(sighting -> sighting.kind().equals(kind)))
                .count();
        return byKind.entrySet().stream()
                .sorted(Comparator.comparingInt(entry -> -entry.getValue().size()))
                .limit(KINDS_KEPT)
                .map(entry -> new AdBuilder()
                        .string("Account", entry.getKey().account())
                        .string("Program", entry.getKey().program())
                        .string("Script", entry.getKey().script())
                        .integer("Tied", entry.getKey().tied() ? 1 : 0)
                        .integer("Sightings", seen.applyAsLong(entry.getKey()))
                        .integer(
                                "Connections",
                                entry.getValue().stream()
                                        .map(Sighting::inode)
                                        .distinct()
                                        .count())
                        .string(
                                "ScriptPids",
                                entry.getValue().stream()
                                        .flatMapToLong(sighting -> sighting.starter().stream())
                                        .distinct()
                                        .filter(pid -> proc.stat(pid).isPresent())
                                        .sorted()
                                        .limit(PIDS_KEPT)
                                        .mapToObj(Long::toString)
                                        .collect(joining(" ")))
                        .build())
                .toList();
    }
}
