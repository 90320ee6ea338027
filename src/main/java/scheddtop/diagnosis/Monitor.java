package scheddtop.diagnosis;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Wants;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.load.BusySpells;
import scheddtop.diagnosis.load.BusyWindow;
import scheddtop.diagnosis.waiting.Waiting;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metric;
import scheddtop.measure.stats.PoolTracker;
import scheddtop.measure.stats.Snapshot;
import scheddtop.measure.stats.User;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;

/** The one path from samples, live or saved, to a status. It belongs to one thread. */
public final class Monitor {
    private static final int REMEMBERED = 1_000;

    private final Criteria criteria;
    private final BusySpells spells;
    private final PoolTracker tracker = new PoolTracker();
    private final FindingLog log;
    private final Map<DaemonId, BusyWindow> busyWindows = new HashMap<>();
    private final Map<DaemonId, List<User>> users = new HashMap<>();
    private final Map<DaemonId, Waiting> waiting = new HashMap<>();

    public Monitor(Criteria criteria) {
        this(criteria, REMEMBERED);
    }

    /** Takes how many findings, and how many busy spells, to remember after they have ended. */
    public Monitor(Criteria criteria, int remembered) {
        this.criteria = criteria;
        this.log = new FindingLog(remembered);
        this.spells = new BusySpells(remembered);
        criteria.charted().forEach(tracker::chart);
    }

    public void chart(Metric metric) {
        tracker.chart(metric);
    }

    /** Takes a sample, and returns what came of it if it was about one daemon. */
    public Optional<DaemonUpdate> accept(Sample sample) {
        if (sample instanceof Sample.Departure departure) {
            busyWindows.remove(departure.daemon());
            users.remove(departure.daemon());
            waiting.remove(departure.daemon());
            log.forget(departure.daemon());
            spells.end(departure.daemon());
        }
        return tracker.accept(sample).map(daemon -> judge(daemon, sample.time()));
    }

    /** An exception in a rule costs only that rule, and is itself a finding. */
    private DaemonUpdate judge(Daemon daemon, long now) {
        Wants.Builder wants = new Wants.Builder();
        RuleContext context = new RuleContext(daemon, tracker.pools(), now, criteria.thresholds(), wants);
        Map<String, RuntimeException> faults = new TreeMap<>();
        Optional<BusyWindow> busy = Optional.empty();
        try {
            users.put(daemon.id(), context.users());
            busy = BusyWindow.of(context).map(window -> window.withRemedies(this::allowed));
        } catch (RuntimeException bug) {
            faults.put("cause", bug);
        }
        wants.weigh(busy.filter(BusyWindow::isHeavy).map(heavy -> Severity.WARNING));
        for (Rule rule : criteria.rules()) {
            try {
                context.beginRule(log.holdingSince(daemon.id(), rule));

                List<Detection> found = rule.check(context);
                wants.weigh(gravest(found));
                log.update(rule, criteria.recorded() ? withoutActions(found) : found, context);

            } catch (RuntimeException bug) {
                faults.put(rule.id(), bug);
                log.update(rule, List.of(), context);
            }
        }
        try {
            Waiting reasons = Waiting.of(context, this::allowed).orElse(null);
            waiting.compute(daemon.id(), (id, before) -> reasons);
            // Someone who asks about one job wants to hear of that first.
            wants.weigh(
                    Optional.of(reasons != null && reasons.asked().isPresent() ? Severity.CRITICAL : Severity.NOTE));
        } catch (RuntimeException bug) {
            faults.put("waiting", bug);
        }
        log.update(OwnFault.RULE, OwnFault.RULE.check(context, faults), context);
        log.relate(daemon.id());
        BusyWindow window = busy.orElse(null);
        busyWindows.compute(daemon.id(), (id, before) -> window);
        spells.note(daemon, busy, now);
        return new DaemonUpdate(daemon, context.pools(), busy, wants.build(), faults);
    }

    /** Nearly every rule finds nothing, at every poll, and that must not cost a stream. */
    private static Optional<Severity> gravest(List<Detection> found) {
        return found.isEmpty()
                ? Optional.empty()
                : found.stream().map(Detection::severity).max(Comparator.naturalOrder());
    }

    private static List<Detection> withoutActions(List<Detection> found) {
        return found.isEmpty()
                ? found
                : found.stream()
                        .map(detection -> detection.with(detection.remedy().withoutActions()))
                        .toList();
    }

    private Remedy allowed(Remedy remedy) {
        return criteria.recorded() ? remedy.withoutActions() : remedy;
    }

    /** How many daemons are known, shown or not. */
    public int size() {
        return tracker.size();
    }

    public PoolStatus poolStatus(long now) {
        Snapshot snapshot = tracker.snapshot(now);
        List<Daemon> shown = new ArrayList<>();
        List<Daemon> ruledOut = new ArrayList<>();
        for (Daemon daemon : snapshot.daemons()) {
            if (criteria.names().accepts(daemon.id().name())) {
                (criteria.satisfiedBy(daemon) ? shown : ruledOut).add(daemon);
            }
        }
        Map<DaemonId, List<Finding>> findings = new HashMap<>();
        Map<DaemonId, List<Finding>> notes = new HashMap<>();
        Map<DaemonId, BusyWindow> busy = new HashMap<>(busyWindows);
        for (Daemon daemon : shown) {
            List<Finding> current = log.current(daemon.id(), daemon.isAskedAbout(now), criteria.rules());
            if (!current.isEmpty()) {
                findings.put(
                        daemon.id(),
                        current.stream()
                                .filter(finding -> finding.severity() != Severity.NOTE)
                                .toList());
                notes.put(
                        daemon.id(),
                        current.stream()
                                .filter(finding -> finding.severity() == Severity.NOTE)
                                .toList());
                busy.computeIfPresent(
                        daemon.id(), (id, window) -> window.explained(load -> CausesAndEffects.behind(load, current)));
            }
        }
        Set<DaemonId> hidden = ruledOut.stream().map(Daemon::id).collect(toSet());
        Predicate<DaemonId> wanted =
                daemon -> !hidden.contains(daemon) && criteria.names().accepts(daemon.name());
        return new PoolStatus(
                now,
                criteria.recorded(),
                List.copyOf(shown),
                List.copyOf(ruledOut),
                snapshot.pools(),
                Map.copyOf(busy),
                Map.copyOf(users),
                Map.copyOf(waiting),
                Map.copyOf(findings),
                Map.copyOf(notes),
                log.ended().stream()
                        .filter(finding -> wanted.test(finding.daemon()))
                        .toList(),
                spells.all().stream()
                        .filter(spell -> wanted.test(spell.daemon()))
                        .toList());
    }
}
