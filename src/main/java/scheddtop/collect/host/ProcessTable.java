package scheddtop.collect.host;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whose each process is. Only the pids that are new since the last scan are read, which keeps a large machine cheap. */
final class ProcessTable {
    private static final int SCRIPTS_REMEMBERED = 1_000;

    private static final long SEARCHES_APART_MILLIS = 120_000;

    private final Proc proc;
    private final Scripts scripts;
    private final Map<List<Object>, String> knownScripts = new HashMap<>();
    private final Accounts accounts = new Accounts();
    private Map<Long, Long> uids = Map.of();
    private Set<Long> recent = Set.of();
    private Map<String, List<ProcessStat>> schedds = Map.of();
    private long searchedAt;

    ProcessTable(Proc proc, Scripts scripts) {
        this.proc = proc;
        this.scripts = scripts;
    }

    /** A process that began as root may have become someone else's since, so the youngest of those are read again. */
    void refresh() {
        Map<Long, Long> before = uids;
        Map<Long, Long> now = new HashMap<>(2 * before.size());
        Set<Long> young = new HashSet<>();
        proc.numbersIn("").forEach(pid -> {
            Long known = before.get(pid);
            long uid = known == null || (known == 0 && recent.contains(pid)) ? proc.uid(pid) : known;
            now.put(pid, uid);
            if (known == null && !before.isEmpty()) {
                young.add(pid);
            }
        });
        uids = now;
        recent = young;
    }

    /** The schedds of this machine by local name, without their workers. Finding them reads every process, so they may be out of date. */
    Map<String, List<ProcessStat>> schedds(long now) {
        if (now - searchedAt >= SEARCHES_APART_MILLIS) {
            searchedAt = now;
            schedds = proc.numbersIn("")
                    .boxed()
                    .flatMap(pid -> proc.stat(pid).stream())
                    .filter(stat -> stat.isSchedd()
                            && proc.stat(stat.parent())
                                    .filter(ProcessStat::isSchedd)
                                    .isEmpty())
                    .collect(Collectors.groupingBy(
                            stat -> ScheddProcess.localName(proc, stat.pid()).toLowerCase(Locale.ROOT)));
        }
        return schedds;
    }

    /** Some of the processes that were new at the last refresh. */
    Stream<ProcessStat> newest(int count) {
        return recent.stream().sorted(Comparator.reverseOrder()).limit(count).flatMap(pid -> proc.stat(pid).stream());
    }

    /** The processes of one account, newest first. */
    Stream<ProcessStat> of(long uid) {
        return uids.entrySet().stream()
                .filter(entry -> entry.getValue() == uid)
                .map(Map.Entry::getKey)
                .sorted(Comparator.reverseOrder())
                .flatMap(pid -> proc.stat(pid).stream());
    }

    String account(long uid) {
        return accounts.of(uid);
    }

    /** The script that a process runs; empty if there is none. */
    String scriptOf(ProcessStat process) {
        if (knownScripts.size() >= SCRIPTS_REMEMBERED) {
            knownScripts.clear();
        }
        return knownScripts.computeIfAbsent(
                List.of(process.pid(), process.started(), process.program()), any -> scripts.of(process));
    }
}
