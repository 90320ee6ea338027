package scheddtop.collect.evidence;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;
import scheddtop.collect.cedar.ConfigQuery;
import scheddtop.collect.cedar.JobQuery;
import scheddtop.diagnosis.Examination;
import scheddtop.diagnosis.QueueCulprits;
import scheddtop.diagnosis.RuleIds;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.history.Aggregate;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Host;
import scheddtop.measure.stats.Metric;
import scheddtop.measure.stats.Metrics;
import scheddtop.measure.stats.RunEnds;
import scheddtop.measure.stats.SettingValue;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;
import scheddtop.sample.Topic;
import scheddtop.text.Unit;

/** One round of questions about one schedd's queue: those that its trouble calls for, one at a time, within a budget. */
final class QueueInquiry {
    /** How much of the schedd's own time one round may take. */
    private static final double BUDGET_SECONDS = 0.25;

    /** What the schedd pays for one query, which is mostly the fork and so grows with its memory. */
    private static final double QUERY_SECONDS = 0.02;

    private static final double QUERY_SECONDS_PER_GIB = 0.05;
    private static final int REASONS_FETCHED = 2;
    private static final List<String> POLICIES = List.of(
            "SYSTEM_PERIODIC_HOLD", "SYSTEM_PERIODIC_RELEASE", "SYSTEM_PERIODIC_REMOVE", "SYSTEM_PERIODIC_VACATE");
    private static final int NAMED_POLICIES = 30;
    private static final String POLICY_NAMES = "?names:^SYSTEM_PERIODIC_";

    private final Requests requests;
    private final Supplier<Examination> latest;
    private final Consumer<Sample> receiver;
    private final DaemonId id;
    private int queries;
    private long millis;
    private String heldBack = "";

    QueueInquiry(Requests requests, Supplier<Examination> latest, Consumer<Sample> receiver) {
        this.requests = requests;
        this.latest = latest;
        this.receiver = receiver;
        this.id = latest.get().daemon().id();
    }

    /** Delivers each answer as it comes, and ends with a summary of what the round cost. */
    CompletableFuture<Ad> run() {
        Daemon daemon = latest.get().daemon();
        if (!Requests.canAsk(daemon)) {
            heldBack = daemon.state().answers()
                    ? "Its queue can be asked only natively, not through condor_status."
                    : "Its queue cannot be asked until it answers.";
            return CompletableFuture.completedFuture(summary());
        }
        return setting(CondorSetting.SCHEDD_QUERY_WORKERS.name())
                .thenCompose(this::askQueue)
                .handle((done, failure) -> {
                    heldBack = failure == null ? heldBack : "It declined a query about its queue or its settings.";
                    return summary();
                });
    }

    private CompletableFuture<Void> askQueue(Ad workers) {
        Examination now = latest.get();
        Daemon daemon = now.daemon();
        ToDoubleFunction<Metric> read = metric -> metric.read(daemon, 0);
        RunEnds runs = daemon.latestRuns();
        heldBack = whyHoldBack(new SettingValue("", workers.string("Value"), "", 0).number(), daemon);
        boolean anyJobs = read.applyAsDouble(Metrics.QUEUED) != 0 || daemon.ad().number("JobsSubmitted") > 0;
        return when(now.isBusyWith(Activity.POLICY), this::askPolicies)
                .thenCompose(done -> ask(anyJobs, Topic.CLUSTERS, QueueQuestions.CLUSTERS, QueueQuestions::clusters))
                .thenCompose(done -> when(read.applyAsDouble(Metrics.HELD) > 0 || runs.held() > 0, this::askHolds))
                .thenCompose(done -> ask(
                        runs.unfinished() > runs.held(),
                        Topic.RESTARTS,
                        QueueQuestions.RESTARTS,
                        QueueQuestions::restarts))
                .thenCompose(done -> ask(
                        latest.get().holding().contains(RuleIds.NOT_STARTING),
                        Topic.REJECTIONS,
                        QueueQuestions.REJECTIONS,
                        QueueQuestions::rejections))
                .thenCompose(done -> ask(
                        now.holding().contains(RuleIds.TRANSFER_BACKLOG),
                        Topic.TRANSFERS,
                        QueueQuestions.TRANSFERS,
                        QueueQuestions::groups));
    }

    /** With no worker to spare, the schedd would walk the queue itself while everyone else waits. */
    private String whyHoldBack(double workers, Daemon daemon) {
        if (!(workers > 0)) {
            return "Its queue was not asked: with SCHEDD_QUERY_WORKERS = 0 that would hold it up.";
        }
        boolean full = daemon.inInterval(interval -> interval.change().orZero("DCSocket_QueryJobAdsContinuation")) > 0
                || Host.of(daemon, requests.pool().now())
                        .filter(host -> host.workers() >= workers)
                        .isPresent();
        return full
                ? "Its queue was not asked: it has no query worker free. Ask again when the queries have ended."
                : "";
    }

    private CompletableFuture<Void> askHolds() {
        return query(QueueQuestions.HOLDS).thenCompose(ads -> {
            List<Ad> groups = new ArrayList<>(QueueQuestions.groups(ads));
            CompletableFuture<Void> reasons = CompletableFuture.completedFuture(null);
            for (int index : IntStream.range(0, groups.size())
                    .filter(i -> QueueCulprits.isUnwantedHold(groups.get(i)))
                    .limit(REASONS_FETCHED)
                    .toArray()) {
                reasons = reasons.thenCompose(done -> query(QueueQuestions.exampleOf(groups.get(index))))
                        .thenAccept(examples -> examples.stream()
                                .findFirst()
                                .ifPresent(
                                        job -> groups.set(index, QueueQuestions.withReason(groups.get(index), job))));
            }
            return reasons.thenRun(() -> deliver(Topic.HOLDS, groups));
        });
    }

    private CompletableFuture<Void> askPolicies() {
        List<Ad> found = new ArrayList<>();
        // One request lists them all, which matters to a schedd that answers only between two long passes.
        return setting(POLICY_NAMES)
                .thenCompose(listing -> {
                    CompletableFuture<Void> each = CompletableFuture.completedFuture(null);
                    for (String name : Stream.of(listing.string("Names").split(" "))
                            .filter(QueueInquiry::isPolicy)
                            .limit(NAMED_POLICIES)
                            .toList()) {
                        each = each.thenCompose(done -> setting(name))
                                .thenAccept(value -> found.add(QueueQuestions.policy(name, value)));
                    }
                    return each;
                })
                .thenRun(() -> deliver(Topic.POLICIES, found));
    }

    private static boolean isPolicy(String name) {
        String upper = name.toUpperCase(Locale.ROOT);
        return upper.matches("\\w+")
                && POLICIES.stream().anyMatch(upper::startsWith)
                && !upper.matches(".*_(NAMES|REASON|SUBCODE)");
    }

    private CompletableFuture<Void> ask(
            boolean calledFor, Topic topic, JobQuery query, UnaryOperator<List<Ad>> summarize) {
        return when(
                calledFor && heldBack.isEmpty(),
                () -> query(query).thenAccept(ads -> deliver(topic, summarize.apply(ads))));
    }

    private static CompletableFuture<Void> when(boolean calledFor, Supplier<CompletableFuture<Void>> step) {
        return calledFor ? step.get() : CompletableFuture.completedFuture(null);
    }

    /** The answer is empty once the round is being held back. */
    private CompletableFuture<List<Ad>> query(JobQuery query) {
        double each = QUERY_SECONDS
                + QUERY_SECONDS_PER_GIB
                        * Aggregate.HIGHEST.of(
                                0, Metrics.MEMORY.read(latest.get().daemon(), 0))
                        / (1 << 30);
        if (heldBack.isEmpty() && queries > 0 && (queries + 1) * each > BUDGET_SECONDS) {
            heldBack = "Its queue was asked only in part, as each query costs a schedd of this size about "
                    + Unit.SECONDS.format(each) + ".";
        }
        if (!heldBack.isEmpty()) {
            return CompletableFuture.completedFuture(List.of());
        }
        queries++;
        long began = requests.pool().now();
        return requests.send(id, query)
                .whenComplete((ads, failure) -> millis += requests.pool().now() - began);
    }

    private CompletableFuture<Ad> setting(String name) {
        return requests.send(id, new ConfigQuery(name)).thenApply(ads -> ads.get(0));
    }

    private void deliver(Topic topic, List<Ad> ads) {
        receiver.accept(Sample.Evidence.of(requests.pool().now(), id, topic, Ad.EMPTY, ads));
    }

    private Ad summary() {
        return new AdBuilder()
                .integer("Queries", queries)
                .real("Seconds", millis / 1000.0)
                .string("HeldBack", heldBack)
                .build();
    }
}
