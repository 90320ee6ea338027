package scheddtop.period;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import scheddtop.diagnosis.Criteria;
import scheddtop.diagnosis.Monitor;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.diagnosis.load.BusySpell;
import scheddtop.measure.stats.Daemon;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;

/** Makes a {@link Digest} of each daemon every ten minutes, on the thread of the monitor that it follows. */
public final class Digester {
    private static final long DIGEST_MILLIS = 600_000;
    private static final Period ALWAYS = new Period(0, Long.MAX_VALUE);

    /** A daemon's sums since the last poll of its digest before. */
    private record Open(long from, DaemonTally tally) {}

    private final long key;
    private final Consumer<byte[]> receiver;
    private final Map<DaemonId, Open> daemons = new HashMap<>();
    private long dueAt;

    public Digester(Criteria criteria, Consumer<byte[]> receiver) {
        this.key = Digest.keyOf(criteria);
        this.receiver = receiver;
    }

    /** Takes a daemon just after the monitor has taken a sample of it. */
    public void add(Daemon daemon, Sample sample, Monitor monitor) {
        if (sample.subject().isEmpty()) {
            return;
        }
        daemons.computeIfAbsent(daemon.id(), id -> new Open(sample.time() - 1, new DaemonTally(id, ALWAYS)))
                .tally()
                .add(daemon, sample);
        if (sample.time() >= dueAt) {
            if (dueAt > 0) {
                digest(monitor.poolStatus(sample.time()));
            }
            dueAt = sample.time() + DIGEST_MILLIS;
        }
    }

    /** A daemon that the recorder's constraint hides has no findings to go by, and gets no digest. */
    private void digest(PoolStatus poolStatus) {
        Map<DaemonId, Long> troubled = troubledSince(poolStatus);
        Map<DaemonId, Open> before = Map.copyOf(daemons);
        daemons.clear();
        for (Daemon daemon : poolStatus.daemons()) {
            Open open = before.get(daemon.id());
            if (open == null) {
                continue;
            }
            Period period = new Period(open.from(), open.tally().pace().heardAt());
            DaemonSummary sums = open.tally().summary();
            boolean plain = daemon.state().answers()
                    && daemon.configuredAt() <= period.from()
                    && sums.gaps().isEmpty()
                    && sums.configuration().changes().isEmpty()
                    && sums.versions().size() <= 1;
            long since = Math.min(
                    troubled.getOrDefault(daemon.id(), Digest.QUIET), plain ? Digest.QUIET : period.from() + 1);
            if (period.millis() > 0) {
                receiver.accept(new Digest(period, since, sums).toBytes(key));
            }
            daemons.put(daemon.id(), new Open(period.to(), open.tally().next()));
        }
    }

    /** A stall or a restart is dated before the sample that shows it, so what ended in the digest before counts too. */
    private static Map<DaemonId, Long> troubledSince(PoolStatus poolStatus) {
        long lately = poolStatus.time() - DIGEST_MILLIS * 3 / 2;
        Map<DaemonId, Long> since = new HashMap<>();
        List<Finding> findings = poolStatus.timeline();
        for (Finding finding : findings) {
            if (finding.phase() != Finding.Phase.ENDED || finding.lastSeen() >= lately) {
                since.merge(finding.daemon(), finding.since(), Math::min);
            }
        }
        for (BusySpell load : poolStatus.spells()) {
            if (load.until() >= lately
                    && (load.duty() >= PeriodTally.HEAVY_DUTY
                            || findings.stream()
                                    .anyMatch(finding -> finding.daemon().equals(load.daemon())
                                            && load.overlaps(finding.since(), finding.lastSeen())))) {
                since.merge(load.daemon(), load.since(), Math::min);
            }
        }
        return since;
    }
}
