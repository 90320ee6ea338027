package scheddtop.collect.host;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import scheddtop.sample.topic.ClientKind;
import scheddtop.sample.topic.RunsIn;

/** How often each kind of client was seen being served, over the latest scans. */
final class ClientTally {
    static final int SCANS_KEPT = 150;
    /** The load is judged over about this long, and what connected earlier is no part of it. */
    private static final long KEPT_MILLIS = 20_000;

    private static final int KINDS_KEPT = 10;
    private static final int PIDS_KEPT = 20;
    /** A process that repeats less than this share of a kind's sightings is one turn of a larger loop. */
    private static final double LASTING_SHARE = 0.25;
    /** An account is searched for a program with brief connections once so many of them have been missed. */
    private static final int FEWEST_MISSED = 3;

    record Sighting(String account, Ancestry ancestry, long connection, boolean ofThisSchedd) {}

    /** The missed ones are the accounts whose connections were gone before their processes were found. */
    record Scan(long time, List<Sighting> sightings, Set<Long> missed) {}

    private record Kind(
            String account,
            String program,
            String script,
            boolean ofThisSchedd,
            RunsIn runsIn,
            long cluster,
            long job) {}

    private record Placed(Sighting sighting, Loops.Loop loop) {}

    private final Deque<Scan> scans = new ArrayDeque<>();

    void add(Scan scan) {
        scans.addLast(scan);
        while (scans.size() > SCANS_KEPT || scan.time() - scans.getFirst().time() > KEPT_MILLIS) {
            scans.removeFirst();
        }
    }

    ClientKind.Scans scans() {
        return new ClientKind.Scans(
                scans.size(),
                scans.isEmpty() ? 0 : (scans.getLast().time() - scans.getFirst().time()) / 1000.0);
    }

    /** The accounts whose connections are often too brief to follow. */
    List<Long> oftenMissed() {
        Map<Long, Integer> counts = new TreeMap<>();
        scans.forEach(scan -> scan.missed().forEach(uid -> counts.merge(uid, 1, Integer::sum)));
        counts.values().removeIf(count -> count < FEWEST_MISSED);
        return List.copyOf(counts.keySet());
    }

    /** Each kind, the most often seen first. */
    List<ClientKind> kinds(Proc proc) {
        List<Sighting> all =
                scans.stream().flatMap(scan -> scan.sightings().stream()).toList();
        Loops loops = new Loops(proc);
        all.forEach(sighting -> loops.add(sighting.ancestry(), sighting.connection()));
        Map<Kind, List<Placed>> byKind = new LinkedHashMap<>();
        for (Sighting sighting : all) {
            Ancestry seen = sighting.ancestry();
            Loops.Loop loop = loops.of(seen);
            byKind.computeIfAbsent(
                            new Kind(
                                    sighting.account(),
                                    seen.chain().get(0).process().program(),
                                    nameOf(loop, seen),
                                    sighting.ofThisSchedd(),
                                    loop.runsIn(),
                                    seen.cluster(),
                                    seen.job()),
                            kind -> new ArrayList<>())
                    .add(new Placed(sighting, loop));
        }
        return byKind.entrySet().stream()
                .map(kind -> summary(kind.getKey(), kind.getValue()))
                .sorted(Comparator.comparingDouble(ClientKind::sightings).reversed())
                .limit(KINDS_KEPT)
                .toList();
    }

    /** The outermost process that repeats it, by its script or its program. A bare shell's name would say nothing. */
    private static String nameOf(Loops.Loop loop, Ancestry seen) {
        if (loop.processes().isEmpty()) {
            return seen.nearestScript();
        }
        Ancestry.Member outermost = loop.processes().get(loop.processes().size() - 1);
        if (!outermost.script().isEmpty()) {
            return outermost.script();
        }
        if (!Scripts.isShell(outermost.process().program())) {
            return outermost.process().program();
        }
        return new Ancestry(seen.chain().subList(0, seen.chain().indexOf(outermost)), seen.runsIn(), 0, 0)
                .nearestScript();
    }

    private static ClientKind summary(Kind kind, List<Placed> seen) {
        Map<Long, Integer> repeated = new TreeMap<>();
        Set<Long> pids = new TreeSet<>();
        double terminal = Double.NaN;
        Optional<Ancestry.Member> starter = Optional.empty();
        for (Placed one : seen) {
            List<Ancestry.Member> loop = one.loop().processes();
            loop.forEach(member -> repeated.merge(member.process().pid(), 1, Integer::sum));
            if (!loop.isEmpty()) {
                ProcessStat outermost = loop.get(loop.size() - 1).process();
                pids.add(outermost.pid());
                terminal = outermost.pseudoTerminal();
                starter = one.sighting().ancestry().chain().stream()
                        .filter(member -> member.process().pid() == outermost.parent()
                                && !member.script().isEmpty())
                        .findAny();
            }
        }
        repeated.forEach((pid, count) -> {
            if (count >= LASTING_SHARE * seen.size()) {
                pids.add(pid);
            }
        });
        return new ClientKind(
                kind.account(),
                kind.program(),
                kind.script(),
                pids.stream().limit(PIDS_KEPT).toList(),
                starter.map(Ancestry.Member::script).orElse(""),
                starter.map(member -> member.process().pid()).orElse(0L),
                kind.ofThisSchedd(),
                seen.size(),
                (double) seen.stream()
                        .map(one -> one.sighting().connection())
                        .distinct()
                        .count(),
                Double.NaN,
                Double.NaN,
                kind.runsIn(),
                terminal,
                kind.cluster(),
                kind.job());
    }
}
