package scheddtop.period;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import scheddtop.diagnosis.Assessment;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.diagnosis.load.BusySpell;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.history.Window;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.RunEnds;
import scheddtop.sample.DaemonId;

/** Sums the intervals of one period as a monitor works through them. An interval counts where its middle lies. */
public final class PeriodTally {
    private static final double HEAVY_DUTY = 0.5;

    private static final class Sums {
        private final Workload.Sum workload = new Workload.Sum();
        private final List<DaemonSummary.Duty> samples = new ArrayList<>();
        private final Set<String> versions = new LinkedHashSet<>();
        private final List<Long> restarts = new ArrayList<>();
        private final List<Long> reconfigs = new ArrayList<>();
        private RunEnds runs = RunEnds.NONE;
        private long countedUntil;
        private boolean seen;
    }

    private final Period period;
    private final Map<DaemonId, Sums> daemons = new TreeMap<>();

    public PeriodTally(Period period) {
        this.period = period;
    }

    /** Takes a daemon just after one of its polls. */
    public void add(Daemon daemon, long time) {
        Sums sums = daemons.computeIfAbsent(daemon.id(), id -> new Sums());
        Interval interval = daemon.interval();
        boolean fresh = interval != null && interval.change().after().time() == time && time > sums.countedUntil;
        long from = interval != null && fresh ? interval.change().before().time() : time;
        sums.countedUntil = fresh ? time : sums.countedUntil;
        if (fresh) {
            daemon.breakdown()
                    .ifPresent(breakdown ->
                            sums.samples.add(new DaemonSummary.Duty(from, time, (float) breakdown.duty())));
        }
        long middle = from + (time - from) / 2;
        if (middle < period.from() || middle > period.to()) {
            return;
        }
        sums.seen = true;
        if (!daemon.version().isEmpty()) {
            sums.versions.add(daemon.version());
        }
        if (daemon.configuredAt() == time) {
            (daemon.restartedAt() == time ? sums.restarts : sums.reconfigs).add(time);
        }
        if (interval != null && fresh) {
            sums.runs = sums.runs.plus(RunEnds.in(interval.change()));
            daemon.breakdown().ifPresent(sums.workload::add);
        }
    }

    /** Takes the assessment at the end, which remembers every finding and load. */
    public PeriodSummary summary(Assessment last) {
        last.ruledOut().forEach(daemon -> daemons.remove(daemon.id()));
        List<DaemonSummary> summaries = daemons.entrySet().stream()
                .filter(entry -> entry.getValue().seen)
                .map(entry -> {
                    Sums sums = entry.getValue();
                    return new DaemonSummary(
                            entry.getKey(),
                            sums.workload.total(),
                            sums.runs,
                            List.copyOf(sums.samples),
                            List.copyOf(sums.versions),
                            List.copyOf(sums.restarts),
                            List.copyOf(sums.reconfigs));
                })
                .toList();
        Map<DaemonId, List<Finding>> findings =
                last.timeline().stream().collect(Collectors.groupingBy(Finding::daemon));
        Map<DaemonId, List<BusySpell>> loads = last.spells().stream().collect(Collectors.groupingBy(BusySpell::daemon));
        List<Incident> incidents = summaries.stream()
                .flatMap(daemon -> Incident.of(
                        daemon,
                        findings.getOrDefault(daemon.id(), List.of()),
                        loads.getOrDefault(daemon.id(), List.of()))
                        .stream())
                .filter(incident -> period.overlaps(incident.since(), incident.until()))
                .sorted(Comparator.comparingLong(Incident::since))
                .toList();
        return new PeriodSummary(
                period,
                summaries,
                incidents,
                last.spells().stream()
                        .filter(load -> load.duty() >= HEAVY_DUTY
                                && period.overlaps(load.since(), load.until())
                                && load.until() - load.since() >= Window.STEADY.millis()
                                && incidents.stream()
                                        .noneMatch(incident -> incident.daemon().equals(load.daemon())
                                                && load.overlaps(incident.since(), incident.until())))
                        .sorted(Comparator.comparingDouble(load -> -load.duty() * (load.until() - load.since())))
                        .toList());
    }
}
