package scheddtop.collect.host;

import static java.lang.Double.NaN;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import scheddtop.sample.topic.HostUsage;

/** What a schedd's process and its children use, over the last twenty seconds or so. */
final class Usage {
    private static final long WINDOW_MILLIS = 20_000;

    /** Shadows are much alike, so a few stand for all. */
    private static final int SHADOWS_MEASURED = 20;

    private record Scan(long time, double cpuSeconds, double runQueueSeconds, double childCpuSeconds, long serving) {}

    private final Proc proc;
    private final ScheddProcess schedd;
    private final Deque<Scan> scans = new ArrayDeque<>();

    /** Shadows are many and long-lived, so each is read only once. */
    private Set<Long> shadows = Set.of();

    Usage(Proc proc, ScheddProcess schedd) {
        this.proc = proc;
        this.schedd = schedd;
    }

    /** Seconds on a CPU, then seconds waiting for one. */
    static double[] schedulerSeconds(Proc proc, long pid) {
        long[] nanos = Proc.numbers(proc.read(pid, "schedstat"));
        return nanos.length < 2 ? new double[] {NaN, NaN} : new double[] {nanos[0] / 1e9, nanos[1] / 1e9};
    }

    /** The children that answer queries. */
    List<ProcessStat> servingChildren() {
        Set<Long> stillShadows = new HashSet<>();
        List<ProcessStat> serving = new ArrayList<>();
        for (long pid : proc.children(schedd.pid())) {
            ProcessStat child = shadows.contains(pid) ? null : proc.stat(pid).orElse(null);
            if (shadows.contains(pid) || (child != null && child.program().equals("condor_shadow"))) {
                stillShadows.add(pid);
            } else if (child != null && (child.isSchedd() || child.program().equals("condor_history"))) {
                serving.add(child);
            }
        }
        shadows = stillShadows;
        return serving;
    }

    Set<Long> shadows() {
        return shadows;
    }

    HostUsage measure(ProcessStat stat, long now, HostUsage.Space spool, HostUsage.Space queueLog) {
        List<ProcessStat> serving = servingChildren();
        double[] scheduler = schedulerSeconds(proc, schedd.pid());
        Scan latest = new Scan(
                now,
                scheduler[0],
                scheduler[1],
                stat.childCpuSeconds()
                        + serving.stream().mapToDouble(ProcessStat::cpuSeconds).sum(),
                serving.size());
        while (scans.size() > 1 && now - scans.getFirst().time() > WINDOW_MILLIS) {
            scans.removeFirst();
        }
        scans.addLast(latest);
        Scan first = scans.getFirst();
        long workers = serving.stream().filter(ProcessStat::isSchedd).count();
        // A shadow's resident size is mostly shared with the others, so only its own pages are counted.
        double eachShadow = shadows.stream()
                .limit(SHADOWS_MEASURED)
                .mapToDouble(pid -> proc.statusBytes(pid, "RssAnon"))
                .filter(Double::isFinite)
                .average()
                .orElse(0);
        return new HostUsage(
                schedd.pid(),
                !proc.target(schedd.pid(), 0).isEmpty(),
                (now - first.time()) / 1000.0,
                latest.cpuSeconds() - first.cpuSeconds(),
                latest.runQueueSeconds() - first.runQueueSeconds(),
                Math.max(0, latest.childCpuSeconds() - first.childCpuSeconds()),
                proc.statusBytes(schedd.pid(), "VmRSS"),
                proc.openFiles(schedd.pid()),
                (double) workers,
                (double) (serving.size() - workers),
                (double) scans.stream().mapToLong(Scan::serving).min().orElseThrow(),
                eachShadow * shadows.size(),
                spool.path(),
                spool.free(),
                spool.total(),
                queueLog.path(),
                queueLog.free(),
                queueLog.total(),
                schedd.isContained(proc));
    }
}
