package scheddtop.collect.host;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.classad.AdBuilder;

/** Whose each process is. Only the pids that are new since the last look are read, which keeps a large machine cheap. */
final class ProcessTable {
    /** A script's interpreter, and the options that may stand before the script and take no value. */
    private static final Pattern INTERPRETER =
            Pattern.compile("(.*/)?((ba|da|z|k|c|tc)?sh|(condor_)?python[\\d.]*|perl|ruby)");

    private static final Pattern PLAIN_OPTION = Pattern.compile("-[euxwBIO]+");

    /** Programs that only pass a command on, and are not what keeps it coming. */
    private static final Set<String> WRAPPERS = Set.of("timeout", "xargs", "time", "nohup", "sudo");

    private static final long SEARCHES_APART_MILLIS = 120_000;

    private final Proc proc;
    private final Accounts accounts = new Accounts();
    private Map<Long, Long> uids = Map.of();
    private Set<Long> recent = Set.of();
    private Map<String, List<ProcessStat>> schedds = Map.of();
    private long searchedAt;

    /** What keeps a client coming: a script, by its path, or {@code watch}. */
    record Starter(String script, long pid) {}

    ProcessTable(Proc proc) {
        this.proc = proc;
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

    /** The script that a process is, or else the one that started it. Only a script of the same account counts. */
    Optional<Starter> starterOf(ProcessStat process, long uid) {
        Optional<Starter> own = scriptOf(process.pid()).map(script -> new Starter(script, process.pid()));
        return own.or(() -> proc.stat(process.parent())
                .filter(parent -> proc.uid(parent.pid()) == uid)
                .flatMap(parent -> WRAPPERS.contains(parent.program())
                                || (parent.program().equals("sh")
                                        && scriptOf(parent.pid()).isEmpty())
                        ? starterOf(parent, uid)
                        : scriptOf(parent.pid())
                                .or(() -> Optional.of(parent.program()).filter("watch"::equals))
                                .map(script -> new Starter(script, parent.pid()))));
    }

    /** This is the only argument of anyone's that is ever kept. After an option such as -c it would be no path. */
    private Optional<String> scriptOf(long pid) {
        String[] words = proc.read(pid, "cmdline").split("\0");
        return !INTERPRETER.matcher(words.length == 0 ? "" : words[0]).matches()
                ? Optional.empty()
                : Arrays.stream(words)
                        .skip(1)
                        .dropWhile(PLAIN_OPTION.asMatchPredicate())
                        .findFirst()
                        .filter(word -> !word.startsWith("-"));
    }

    /** A process in the form in which it is recorded. */
    AdBuilder describe(ProcessStat process, long uid) {
        return new AdBuilder()
                .integer("Pid", process.pid())
                .string("Program", process.program())
                .string("Account", account(uid))
                .integer("Stopped", process.isStopped() ? 1 : 0)
                .string("Script", starterOf(process, uid).map(Starter::script).orElse(""));
    }
}
