package scheddtop.diagnosis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metric;
import scheddtop.measure.stats.PoolTracker;
import scheddtop.measure.stats.Question;
import scheddtop.measure.stats.Snapshot;
import scheddtop.measure.stats.User;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;

/** The one path from samples, live or saved, to an assessment. It belongs to one thread. */
public final class Monitor {
    private static final int REMEMBERED = 1_000;

    private final Criteria criteria;
    private final LoadLog loads;
    private final PoolTracker tracker = new PoolTracker();
    private final FindingLog log;
    private final Map<DaemonId, Explanation> explanations = new HashMap<>();
    private final Map<DaemonId, List<User>> users = new HashMap<>();

    public Monitor(Criteria criteria) {
        this(criteria, REMEMBERED);
    }

    /** Takes how many findings, and how many loads, to remember after they have ended. */
    public Monitor(Criteria criteria, int remembered) {
        this.criteria = criteria;
        this.log = new FindingLog(criteria.rules(), remembered);
        this.loads = new LoadLog(remembered);
        criteria.charted().forEach(tracker::chart);
    }

    public void chart(Metric metric) {
        tracker.chart(metric);
    }

    /** Takes a sample, and returns what came of it if it was about one daemon. */
    public Optional<Examination> accept(Sample sample) {
        if (sample instanceof Sample.Departure departure) {
            explanations.remove(departure.daemon());
            users.remove(departure.daemon());
            log.forget(departure.daemon());
            loads.end(departure.daemon());
        }
        return tracker.accept(sample).map(daemon -> examine(daemon, sample.time()));
    }

    private Examination examine(Daemon daemon, long now) {
        RuleContext context = new RuleContext(daemon, tracker.pools(), now, criteria.thresholds(), log);
        Optional<Explanation> why = Explanation.of(context);
        explanations.compute(daemon.id(), (id, before) -> why.orElse(null));
        users.put(daemon.id(), context.users());
        loads.note(daemon, why, now);
        if (context.host().filter(host -> !host.isVisible()).isPresent()) {
            context.want(CondorSetting.PID);
        }
        Set<String> holding = log.examine(context);
        return new Examination(daemon, why, context.wanted(), holding);
    }

    /** How many daemons are known, shown or not. */
    public int size() {
        return tracker.size();
    }

    public Assessment assess(long now) {
        Snapshot snapshot = tracker.snapshot(now);
        List<Daemon> shown = new ArrayList<>();
        List<Daemon> ruledOut = new ArrayList<>();
        Map<DaemonId, List<Finding>> findings = new HashMap<>();
        for (Daemon daemon : snapshot.daemons()) {
            if (criteria.names().accepts(daemon.id().name())) {
                (criteria.satisfiedBy(daemon) ? shown : ruledOut).add(daemon);
            }
        }
        Map<DaemonId, List<Finding>> notes = new HashMap<>();
        for (Daemon daemon : shown) {
            for (Finding finding :
                    log.current(daemon.id(), Question.of(daemon, now).isPresent())) {
                (finding.severity() == Severity.NOTE ? notes : findings)
                        .merge(
                                daemon.id(),
                                List.of(finding),
                                (earlier, next) -> Stream.concat(earlier.stream(), next.stream())
                                        .toList());
            }
        }
        Set<DaemonId> hidden = ruledOut.stream().map(Daemon::id).collect(Collectors.toSet());
        Predicate<DaemonId> wanted =
                daemon -> !hidden.contains(daemon) && criteria.names().accepts(daemon.name());
        List<Finding> ended = log.ended().stream()
                .filter(finding -> wanted.test(finding.daemon()))
                .toList();
        return new Assessment(
                now,
                List.copyOf(shown),
                List.copyOf(ruledOut),
                snapshot.pools(),
                Map.copyOf(explanations),
                Map.copyOf(users),
                Map.copyOf(findings),
                Map.copyOf(notes),
                ended,
                loads.all().stream().filter(load -> wanted.test(load.daemon())).toList());
    }
}
