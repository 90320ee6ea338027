package scheddtop.collect.host;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import scheddtop.classad.Known;
import scheddtop.collect.cedar.Address;

/**
 * A schedd's process on this machine.
 *
 * @param port where its clients connect, which other daemons may share
 * @param socketName its name behind that shared port; empty if the port is its own
 */
record ScheddProcess(long pid, long started, long master, int port, String socketName) {
    /** A name behind a shared port holds the daemon's local name and its master's pid. */
    private static final Pattern SOCKET_NAME = Pattern.compile("(.+)_(\\d{1,9})_[0-9a-f]+");

    /** The daemon stamps its start some time after its process began, and its queue may take long to load. */
    private static final double START_SLACK_SECONDS = 600;

    private static final double SAME_START_SECONDS = 3;

    /**
     * Finds it by its master, which needs no answer from it, or else by the pid that it has given. A pid means nothing
     * in another container, so the process must be a schedd, under a master, that started when this one did.
     */
    static Optional<ScheddProcess> find(Proc proc, Address address, double givenPid, double startTime) {
        Matcher name = SOCKET_NAME.matcher(address.sharedPortId());
        LongStream candidates = name.matches()
                ? Arrays.stream(proc.children(Long.parseLong(name.group(2))))
                        .filter(pid -> localName(proc, pid).equalsIgnoreCase(name.group(1)))
                : LongStream.empty();
        return LongStream.concat(candidates, isNaN(givenPid) ? LongStream.empty() : LongStream.of((long) givenPid))
                .boxed()
                .flatMap(pid -> proc.stat(pid).stream())
                .filter(stat -> stat.isSchedd()
                        && proc.stat(stat.parent())
                                .filter(ProcessStat::isSchedd)
                                .isEmpty()
                        && Known.fallsShort(Math.abs(startTime - startTime(proc, stat)), START_SLACK_SECONDS))
                .findFirst()
                .map(stat -> new ScheddProcess(
                        stat.pid(),
                        stat.started(),
                        stat.parent(),
                        address.main().port(),
                        address.sharedPortId()));
    }

    /**
     * A second schedd's socket bears only its local name, and one in a container has its master's pid in there, so each is looked for among all the machine's schedds. Of namesakes under
     * several masters it is the one that started when this one did, and none if that does not tell.
     */
    static Optional<ScheddProcess> search(
            Proc proc, Map<String, List<ProcessStat>> schedds, Address address, double startTime) {
        Matcher name = SOCKET_NAME.matcher(address.sharedPortId());
        boolean hasMaster = name.matches();
        List<ProcessStat> named = schedds
                .getOrDefault((hasMaster ? name.group(1) : address.sharedPortId()).toLowerCase(Locale.ROOT), List.of())
                .stream()
                .filter(stat -> !hasMaster || ownPid(proc, stat.parent()) == Long.parseLong(name.group(2)))
                .toList();
        List<ProcessStat> likely = named.stream()
                .filter(stat -> named.size() == 1 || Math.abs(startTime - startTime(proc, stat)) <= SAME_START_SECONDS)
                .toList();
        return likely.size() == 1 ? find(proc, address, (double) likely.get(0).pid(), startTime) : Optional.empty();
    }

    /** In a container a process has a pid of its own, which is the last of those that the kernel lists. */
    static long ownPid(Proc proc, long pid) {
        long[] pids = proc.status(pid, "NSpid");
        return pids.length == 0 ? pid : pids[pids.length - 1];
    }

    boolean isContained(Proc proc) {
        return proc.status(pid, "NSpid").length > 1;
    }

    /** Its line, for as long as the pid is still this process's. */
    Optional<ProcessStat> stat(Proc proc) {
        return proc.stat(pid).filter(stat -> stat.started() == started && stat.isAlive());
    }

    /** Whether a process is the master, one of its daemons, or a shadow or helper of this schedd's. A job is none. */
    boolean isDaemon(ProcessStat process) {
        return process.pid() == master
                || process.parent() == master
                || (process.parent() == pid
                        && process.program().matches("condor_(shadow|schedd|history|starter|gridmana).*"));
    }

    /** The account under which HTCondor's daemons do their own work. */
    long serviceUid(Proc proc) {
        return proc.effectiveUid(master);
    }

    /** Whether no other schedd shares its port, so that a tool which talks to a schedd there talks to this one. */
    boolean isOnlySchedd(Proc proc) {
        return socketName.isEmpty()
                || Arrays.stream(proc.children(master))
                                .filter(child -> proc.stat(child)
                                        .filter(ProcessStat::isSchedd)
                                        .isPresent())
                                .count()
                        == 1;
    }

    static String localName(Proc proc, long pid) {
        if (proc.stat(pid).filter(ProcessStat::isSchedd).isEmpty()) {
            return "";
        }
        List<String> words = proc.commandLine(pid);
        int option = words.indexOf("-local-name");
        return option >= 0 && option + 1 < words.size() ? words.get(option + 1) : "schedd";
    }

    private static double startTime(Proc proc, ProcessStat stat) {
        double boot = proc.read("stat")
                .lines()
                .filter(line -> line.startsWith("btime "))
                .mapToDouble(line -> (double) Proc.numbers(line)[0])
                .findAny()
                .orElse(NaN);
        return boot + stat.started() / ProcessStat.TICKS_PER_SECOND;
    }
}
