package scheddtop.period;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.diagnosis.load.BusySpell;
import scheddtop.diagnosis.waiting.Waiting;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.RunEnds;
import scheddtop.sample.DaemonId;

/**
 * All that a report tells of a period.
 *
 * @param incidents in order of time, each with its whole length, even where that reaches beyond the period
 * @param loads the heavy loads that were part of no incident, heaviest first
 * @param waiting why jobs waited, at the last time in the period that someone asked
 * @param user the one person to whose incidents and loads it is narrowed
 */
public record PeriodSummary(
        Period period,
        List<DaemonSummary> daemons,
        List<Incident> incidents,
        List<BusySpell> loads,
        Map<DaemonId, Waiting> waiting,
        Optional<String> user) {
    /** How far back a moment on the screen reaches, so that one odd sample does not stand for it. */
    private static final long MOMENT_MILLIS = 20_000;

    /** The short period that ends at a moment, from history. */
    public static PeriodSummary at(long moment, PoolStatus poolStatus) {
        Period period = new Period(moment - MOMENT_MILLIS, moment);
        List<DaemonSummary> daemons = new ArrayList<>();
        List<Incident> incidents = new ArrayList<>();
        for (Daemon daemon : poolStatus.daemons()) {
            Workload workload = daemon.history()
                    .breakdown(period.from(), period.to())
                    .map(parts -> new Workload.Sum().add(parts).total())
                    .orElse(Workload.NONE);
            DaemonSummary summary = new DaemonSummary(
                    daemon.id(),
                    workload,
                    RunEnds.NONE,
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(),
                    WorkDone.NONE,
                    DaemonSummary.Configuration.UNKNOWN);
            daemons.add(summary);
            incidents.addAll(Incident.of(summary, poolStatus.findingsAt(moment, daemon), List.of()));
        }
        return new PeriodSummary(
                period, List.copyOf(daemons), List.copyOf(incidents), List.of(), Map.of(), Optional.empty());
    }

    /** The same with only the incidents, the loads and the booked time of one person. */
    public PeriodSummary of(String person) {
        Map<DaemonId, Waiting> theirs = new TreeMap<>(waiting);
        theirs.replaceAll((daemon, all) -> all.about(person));
        return new PeriodSummary(
                period,
                daemons.stream().map(daemon -> daemon.of(person)).toList(),
                incidents.stream()
                        .filter(incident -> incident.blame().blames(person))
                        .toList(),
                loads.stream().filter(load -> load.remedy().blames(person)).toList(),
                theirs,
                Optional.of(person));
    }

    /** The stretches in which one daemon or more went unwatched. */
    public List<Period> gaps() {
        return Period.union(daemons.stream().flatMap(daemon -> daemon.gaps().stream()));
    }

    public Workload workload() {
        Workload.Sum sum = new Workload.Sum();
        daemons.forEach(daemon -> sum.add(daemon.workload()));
        return sum.total();
    }

    public List<Incident> incidentsOf(DaemonId daemon) {
        return incidents.stream()
                .filter(incident -> incident.daemon().equals(daemon))
                .toList();
    }
}
