package scheddtop.period;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.diagnosis.load.BusySpell;
import scheddtop.diagnosis.waiting.Waiting;
import scheddtop.measure.history.Window;
import scheddtop.measure.stats.Daemon;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;

/** Sums up one period as a monitor works through it. */
public final class PeriodTally {
    /** From this duty on, a load is told of even without a finding. */
    static final double HEAVY_DUTY = 0.5;

    private final Period period;
    private final Map<DaemonId, DaemonTally> daemons = new TreeMap<>();
    private final List<Finding> findings = new ArrayList<>();
    private final List<BusySpell> loads = new ArrayList<>();

    private final Map<DaemonId, Waiting> waiting = new TreeMap<>();

    public PeriodTally(Period period) {
        this.period = period;
    }

    private DaemonTally of(DaemonId daemon) {
        return daemons.computeIfAbsent(daemon, id -> new DaemonTally(id, period));
    }

    /** Takes a daemon just after one of its polls. */
    public void add(Daemon daemon, Sample poll) {
        of(daemon.id()).add(daemon, poll);
    }

    /** Takes the status just after a question about a daemon was answered. */
    public void answered(DaemonId daemon, PoolStatus then) {
        Waiting reasons = then.waiting().get(daemon);
        if (reasons != null && period.overlaps(then.time(), then.time())) {
            waiting.put(daemon, reasons);
        }
    }

    /** Takes a quiet stretch that lies within the period, in place of its polls. */
    public void add(Digest quiet) {
        of(quiet.daemon()).add(quiet);
    }

    /** Takes a poll that a digest has counted, and which only shows that the daemon was being watched. */
    public void pass(Daemon daemon, Sample poll) {
        of(daemon.id()).pass(daemon, poll);
    }

    /**
     * Ends one pass through the time, with the status that remembers its findings and loads.
     *
     * @param quiet whether a daemon is known to have had no trouble at a time
     */
    public void endPass(PoolStatus last, BiPredicate<DaemonId, Long> quiet) {
        last.ruledOut().forEach(daemon -> daemons.remove(daemon.id()));
        last.ruledOut().forEach(daemon -> waiting.remove(daemon.id()));
        last.timeline().stream()
                .filter(finding -> !quiet.test(finding.daemon(), finding.lastSeen()))
                .forEach(findings::add);
        loads.addAll(last.spells());
        // One daemon may have left the pool. Only if all are silent has the recorder stopped.
        if (daemons.values().stream()
                .map(DaemonTally::pace)
                .allMatch(pace -> pace.heardAt() == 0 || pace.isGapUntil(last.time()))) {
            daemons.values().stream()
                    .max(Comparator.comparingLong(daemon -> daemon.pace().heardAt()))
                    .filter(daemon -> daemon.pace().heardAt() > 0)
                    .ifPresent(daemon -> daemon.addGap(new Period(daemon.pace().heardAt(), last.time())));
        }
        daemons.values().forEach(DaemonTally::rewind);
    }

    public PeriodSummary summary() {
        List<DaemonSummary> summaries = daemons.values().stream()
                .filter(DaemonTally::isSeen)
                .map(DaemonTally::summary)
                .toList();
        Map<DaemonId, List<Finding>> findingsOf = findings.stream().collect(Collectors.groupingBy(Finding::daemon));
        Map<DaemonId, List<BusySpell>> loadsOf = loads.stream().collect(Collectors.groupingBy(BusySpell::daemon));
        List<Incident> incidents = summaries.stream()
                .flatMap(daemon -> Incident.of(
                        daemon,
                        findingsOf.getOrDefault(daemon.id(), List.of()),
                        loadsOf.getOrDefault(daemon.id(), List.of()))
                        .stream())
                .filter(incident -> period.overlaps(incident.since(), incident.until()))
                .sorted(Comparator.comparingLong(Incident::since))
                .toList();
        return new PeriodSummary(
                period,
                summaries,
                incidents,
                loads.stream()
                        .filter(load -> load.duty() >= HEAVY_DUTY
                                && period.overlaps(load.since(), load.until())
                                && load.until() - load.since() >= Window.STEADY.millis()
                                && incidents.stream()
                                        .noneMatch(incident -> incident.daemon().equals(load.daemon())
                                                && load.overlaps(incident.since(), incident.until())))
                        .sorted(Comparator.comparingDouble(load -> -load.duty() * (load.until() - load.since())))
                        .toList(),
                Collections.unmodifiableMap(waiting),
                Optional.empty());
    }
}
