package scheddtop.show.report;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.diagnosis.finding.Scope;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.HotSpot;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.accounting.Probe;
import scheddtop.measure.history.Window;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metrics;
import scheddtop.measure.stats.NegotiatorState;
import scheddtop.measure.stats.Pool;
import scheddtop.measure.stats.User;
import scheddtop.measure.stats.UserFigure;
import scheddtop.sample.State;
import scheddtop.sample.topic.Negotiation;
import scheddtop.text.Printable;
import scheddtop.text.Unit;

/** Prometheus's text format. Lifetime counters are exported as counters, so that it can take its own rates. */
public final class PrometheusReport implements Report {
    /** Each access point has series for at most so many users, the weightiest, and one more for all the others. */
    private static final int USERS_EXPORTED = 20;

    private static final String OTHERS = "(others)";

    private record Counter(String name, String attribute, String help) {}

    private static final List<Counter> COUNTERS = List.of(
            new Counter("jobs_submitted_total", "JobsSubmitted", "Jobs created"),
            new Counter("jobs_started_total", "JobsStarted", "Jobs started for the first time"),
            new Counter("jobs_exited_total", "JobsExited", "Runs that ended"),
            new Counter("shadows_started_total", "ShadowsStarted", "Shadows started"),
            new Counter("shadows_reused_total", "ShadowsRecycled", "Runs that reused a shadow"),
            new Counter("runs_completed_total", "JobsCompleted", "Runs in which the job completed"),
            new Counter("runs_requeued_total", "JobsShouldRequeue", "Runs after which the job went back to idle"),
            new Counter("runs_held_total", "JobsShouldHold", "Runs that ended in a hold"),
            new Counter("runs_excepted_total", "JobsExitException", "Runs that ended in a shadow exception"),
            new Counter("runs_not_started_total", "JobsNotStarted", "Runs in which the job failed to start"),
            new Counter("run_seconds_total", "JobsAccumRunningTime", "Time of the runs that have ended"),
            new Counter("wasted_run_seconds_total", "JobsAccumBadputTime", "Time of the runs that did not complete"),
            new Counter("commands_total", "DCCommands", "Commands handled"),
            new Counter("idle_seconds_total", "DCSelectWaittime", "Time spent waiting for work"),
            new Counter(
                    "disk_wait_seconds_total",
                    "DCfsyncRuntime",
                    "Time spent waiting for the disk, inside the busy time"),
            new Counter(
                    "dns_wait_seconds_total",
                    "DCNameResolveRuntime",
                    "Time spent waiting for DNS, inside the busy time"));

    @Override
    public String render(PoolStatus poolStatus) {
        Families families = new Families();
        families.add(
                "report_timestamp_seconds",
                "When this report was made; an old one no longer describes the pool",
                "",
                (double) Math.floorDiv(poolStatus.time(), 1000));
        for (Pool pool : poolStatus.pools()) {
            families.add(
                    "collector_up",
                    "Whether the pool's collector answers",
                    label("pool", pool.name()),
                    pool.lost().isEmpty() ? 1 : 0);
            pool.negotiation(poolStatus.time())
                    .ifPresent(seen -> negotiator(families, pool.name(), seen.summary(), poolStatus));
        }
        for (Daemon daemon : poolStatus.daemons()) {
            String who = label("name", daemon.id().toString());
            status(families, who, daemon, poolStatus);
            // A series cannot carry its age, so stale figures are left out.
            if (daemon.state().answers()) {
                figures(families, who, daemon, poolStatus.time());
                users(families, who, poolStatus.rankUsers(List.of(daemon)));
            }
        }
        return families.toString();
    }

    /** A pool that has no negotiator and needs none gets no series, so that no alert fires for it. */
    private static void negotiator(Families families, String name, Negotiation seen, PoolStatus poolStatus) {
        NegotiatorState state = NegotiatorState.of(seen, poolStatus.daemons());
        boolean missed = poolStatus.current().stream()
                .anyMatch(finding -> finding.isActive()
                        && finding.has(Effect.STOPS_MATCHES)
                        && finding.trouble().scope().equals(new Scope.OfPool(name)));
        if (state != NegotiatorState.ABSENT || missed) {
            String pool = label("pool", name);
            families.add(
                    "negotiator_up",
                    "Whether the pool's negotiator is finishing its cycles",
                    pool,
                    state.matches() ? 1 : 0);
            families.add(
                    "negotiator_cycle_age_seconds",
                    "Time since its last cycle ended, when it was last looked at",
                    pool,
                    seen.cycleAge());
            families.add("negotiator_cycle_seconds", "How long its last cycle took", pool, seen.duration());
        }
    }

    private static void status(Families families, String who, Daemon daemon, PoolStatus poolStatus) {
        families.add("up", "Whether the daemon answers", who, daemon.state().answers() ? 1 : 0);
        for (State state : State.values()) {
            families.add(
                    "state",
                    "1 for the daemon's current state",
                    who + "," + label("state", state.toString()),
                    daemon.state() == state ? 1 : 0);
        }
        families.add(
                "sample_age_seconds", "Age of the daemon's latest figures", who, daemon.ageSeconds(poolStatus.time()));
        // Findings of one id and severity share a series, which is easing only if they all are.
        Map<String, Boolean> active = new LinkedHashMap<>();
        for (Finding finding : poolStatus.findingsOf(daemon)) {
            active.merge(
                    String.join(
                            ",",
                            who,
                            label("id", finding.id()),
                            label("severity", finding.severity().toString())),
                    finding.isActive(),
                    Boolean::logicalOr);
        }
        active.forEach((which, holds) -> {
            families.add("finding", "1 for each current finding", which, 1);
            families.add(
                    "finding_easing", "1 if that finding no longer holds, and is about to end", which, holds ? 0 : 1);
        });
    }

    private static void figures(Families families, String who, Daemon daemon, long now) {
        Metrics.ALL.stream()
                .filter(metric -> metric.unit() != Unit.PER_SECOND)
                .forEach(metric ->
                        families.add(Numbers.nameOf(metric), metric.description(), who, metric.read(daemon, now)));
        COUNTERS.forEach(counter ->
                families.add(counter.name(), counter.help(), who, daemon.ad().number(counter.attribute())));
        daemon.breakdown()
                .ifPresent(last -> Activity.ALL.forEach(activity -> families.add(
                        "activity_ratio",
                        "Share of the last interval spent on each kind of cause",
                        who + "," + label("kind", activity.id()),
                        last.secondsOf(activity) / last.seconds())));
        daemon.over(Window.LIFETIME).map(Interval::breakdown).ifPresent(lifetime -> {
            families.add("busy_seconds_total", "Time spent working", who, lifetime.busy());
            handlers(families, who, lifetime);
        });
    }

    /** All but the busiest users share one series. That sum never falls, even as users change places. */
    private static void handlers(Families families, String who, Breakdown lifetime) {
        // Derived rows are differences, which may dip, and a counter must not.
        List<HotSpot> rows = lifetime.rows().stream()
                .filter(row -> row.probe().role() != Probe.Role.DERIVED)
                .toList();
        Map<String, Double> byUser = new TreeMap<>();
        for (HotSpot row : rows) {
            if (row.probe().user() != null) {
                byUser.merge(row.probe().user(), row.seconds(), Double::sum);
            }
        }
        Set<String> others = byUser.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .skip(USERS_EXPORTED)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        for (HotSpot row : rows) {
            String user = requireNonNullElse(row.probe().user(), "");
            boolean named = !others.contains(user);
            families.add(
                    "handler_seconds_total",
                    "Time spent in each kind of handler, by user where the schedd says",
                    String.join(
                            ",",
                            who,
                            label("handler", named ? row.probe().title() : OTHERS),
                            label("user", named ? user : OTHERS)),
                    row.seconds());
        }
    }

    private static void users(Families families, String who, List<User> users) {
        BiConsumer<String, User> add = (name, user) -> UserFigure.ALL.forEach(figure -> families.add(
                "user_" + figure.series(), figure.description(), who + "," + label("user", name), figure.read(user)));
        users.stream().limit(USERS_EXPORTED).forEach(user -> add.accept(user.name(), user));
        users.stream().skip(USERS_EXPORTED).reduce(User::plus).ifPresent(rest -> add.accept(OTHERS, rest));
    }

    private static String label(String name, String value) {
        return name + "=\"" + Printable.of(value).replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
    }

    /** Gathers series by family, since the format wants each family's together, and each series once. */
    private static final class Families {
        private final Map<String, String> help = new LinkedHashMap<>();
        private final Map<String, Map<String, Double>> series = new HashMap<>();

        void add(String family, String description, String labels, double value) {
            if (Double.isFinite(value)) {
                help.putIfAbsent(family, description);
                series.computeIfAbsent(family, name -> new LinkedHashMap<>()).merge(labels, value, Double::sum);
            }
        }

        @Override
        public String toString() {
            StringBuilder text = new StringBuilder();
            help.forEach((family, description) -> {
                String name = "scheddtop_" + family;
                text.append("# HELP " + name + " " + description + ".\n# TYPE " + name
                        + (family.endsWith("_total") ? " counter\n" : " gauge\n"));
                series.getOrDefault(family, Map.of())
                        .forEach((labels, value) -> text.append(
                                name + (labels.isEmpty() ? " " : "{" + labels + "} ") + Numbers.exact(value) + "\n"));
            });
            return text.toString();
        }
    }
}
