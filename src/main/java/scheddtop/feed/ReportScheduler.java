package scheddtop.feed;

import static java.lang.Double.isNaN;

import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import scheddtop.collect.pool.LivePool;
import scheddtop.collect.pool.WaitingClock;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.feed.LiveMonitor.Progress;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.history.Window;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metrics;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;
import scheddtop.sample.Source;
import scheddtop.sample.State;

/** A running pool, for reports: a status each time that every daemon has been heard from, or given up on. */
public final class ReportScheduler {
    private static final long TICK_MILLIS = 20;

    /** Without a new sample, only the passing of time can change the answer, and that is looked at less often. */
    private static final long RECHECK_MILLIS = 100;

    /** Long enough for a poll that hangs to be reported as such. */
    private static final long LONGEST_GRACE_MILLIS = 2_400;

    /** A window whose duty cycle is this far from the daemon's own average may have missed a pass, or met two. */
    private static final double UNEVEN_DUTY = 0.1;

    private static final Duration FOLLOW_UP_DELAY = Duration.ofSeconds(1);
    private static final Duration RESTING_DELAY = Duration.ofSeconds(5);

    private final LiveMonitor monitor;
    private final LongSupplier patience;
    private final long deadline;
    private Map<DaemonId, Long> pollsReported = Map.of();
    private long due;
    private LivePool reportedPool;

    /** The daemons about which evidence was on its way at the latest look. */
    private Set<DaemonId> awaited = Set.of();

    /**
     * Takes how much longer the first status may wait.
     *
     * @param strict whether our own slowness counts too, because the caller will not wait any longer
     */
    public ReportScheduler(LiveMonitor monitor, Duration timeLeft, boolean strict) {
        this.monitor = monitor;
        this.reportedPool = monitor.pool();
        this.patience = strict ? ReportScheduler::now : WaitingClock::millis;
        this.deadline = patience.getAsLong() + timeLeft.toMillis();
        this.due = now() + delay();
    }

    private static long now() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }

    private boolean isTimeUp() {
        return patience.getAsLong() >= deadline;
    }

    /** Waits for two samples of each daemon and a count of the slots. Check the monitor's startup error afterwards. */
    public PoolStatus first() throws InterruptedException {
        return await(
                this::isTimeUp,
                poolStatus -> awaited.isEmpty()
                        && monitor.hasSurveyed()
                        && all(poolStatus, daemon -> isSampled(daemon, poolStatus)));
    }

    /** The same, except that after a while one will do that is good enough, and lacks only daemons that keep us waiting. */
    public Progress first(Duration soon, Predicate<Progress> goodEnough) throws InterruptedException {
        long hurry = patience.getAsLong() + soon.toMillis();
        PoolStatus first = await(this::isTimeUp, poolStatus -> {
            boolean sampled = all(poolStatus, daemon -> isSampled(daemon, poolStatus));
            if (sampled && delay() < RESTING_DELAY.toMillis()) {
                // Only the limits are missing, and on a starved machine further polls would crowd them out.
                monitor.pool().setDelay(RESTING_DELAY);
            }
            return (sampled && awaited.isEmpty())
                    || (patience.getAsLong() >= hurry
                            && all(
                                    poolStatus,
                                    daemon -> isSampled(daemon, poolStatus)
                                            || !daemon.state().isSteady())
                            && goodEnough.test(new Progress(poolStatus, awaited)));
        });
        return new Progress(first, awaited);
    }

    /** The first status or, where one interval may mislead, one over all the time that is allowed. */
    public PoolStatus steady() throws InterruptedException {
        PoolStatus first = first();
        if (isTimeUp() || first.daemons().stream().noneMatch(ReportScheduler::isUneven)) {
            return first;
        }
        monitor.pool().setDelay(Collections.min(List.of(monitor.pool().delay(), FOLLOW_UP_DELAY)));
        long longest = now() + Window.STEADY.millis() / 2 - delayBefore(first);
        return await(() -> isTimeUp() || now() >= longest, poolStatus -> false);
    }

    private static long delayBefore(PoolStatus first) {
        return (long) (1000
                * first.daemons().stream()
                        .mapToDouble(daemon -> daemon.inInterval(Interval::seconds))
                        .filter(Double::isFinite)
                        .min()
                        .orElse(0));
    }

    /** Waits for one more sample of each, or for two if polling has begun anew. */
    public PoolStatus next() throws InterruptedException {
        PoolStatus next = nextRound();
        if (monitor.pool().equals(reportedPool)) {
            return next;
        }
        reportedPool = monitor.pool();
        long limit = now() + 2 * delay() + LONGEST_GRACE_MILLIS;
        return await(() -> now() >= limit, poolStatus -> all(poolStatus, daemon -> isSampled(daemon, poolStatus)));
    }

    /** One that is late holds the others up by a moment, once. */
    private PoolStatus nextRound() throws InterruptedException {
        long limit = due + Math.min(LONGEST_GRACE_MILLIS, delay() / 2);
        return await(() -> now() >= limit, poolStatus -> {
            long now = now();
            return all(
                            poolStatus,
                            daemon -> isNew(daemon)
                                    || !daemon.state().isSteady()
                                    || !isNaN(daemon.poll().stretchedSeconds()))
                    && (now >= due
                            || (now >= due - delay() / 2 && poolStatus.all().anyMatch(this::isNew)));
        });
    }

    /** Asks why of the chosen daemons as each proves to be one, and waits for the answers. */
    public PoolStatus answered(BiPredicate<Daemon, PoolStatus> chosen) throws InterruptedException {
        Set<DaemonId> asked = new HashSet<>();
        return await(this::isTimeUp, poolStatus -> {
            List<DaemonId> more = poolStatus.daemons().stream()
                    .filter(daemon -> chosen.test(daemon, poolStatus) && !isOnlyRecalled(daemon))
                    .map(Daemon::id)
                    .filter(asked::add)
                    .toList();
            more.forEach(monitor::ask);
            return more.isEmpty()
                    && awaited.isEmpty()
                    && monitor.hasSurveyed()
                    && poolStatus.daemons().stream()
                            .allMatch(daemon -> isSampled(daemon, poolStatus) || isExplained(daemon, poolStatus));
        });
    }

    /** One that was well in the recording may have stopped since, and questions about its queue would then hang. */
    private boolean isOnlyRecalled(Daemon daemon) {
        Sample.Reading reading = daemon.reading();
        return daemon.failure() == null
                && reading != null
                && reading.source() == Source.DIRECT
                && reading.time() < monitor.started();
    }

    /** Waits a while longer for as long as schedds that answer are still being asked, as a very large queue needs. */
    public PoolStatus finished(Duration longest) throws InterruptedException {
        long limit = patience.getAsLong() + longest.toMillis();
        return await(
                () -> patience.getAsLong() >= limit,
                poolStatus -> poolStatus.daemons().stream()
                        .noneMatch(daemon -> awaited.contains(daemon.id())
                                && daemon.state().answers()
                                && Metrics.IDLE.read(daemon, poolStatus.time()) > 0));
    }

    /** A schedd that its machine shows to be stuck will not explain itself with a late answer. */
    private static boolean isExplained(Daemon daemon, PoolStatus poolStatus) {
        return daemon.failure() != null
                && poolStatus.findingsOf(daemon).stream()
                        .anyMatch(finding ->
                                finding.isActive() && finding.remedy().blamesAnyone());
    }

    private PoolStatus await(BooleanSupplier timeIsUp, Predicate<PoolStatus> complete) throws InterruptedException {
        long seen = -1;
        for (long judgedAt = now(); ; Thread.sleep(TICK_MILLIS)) {
            long now = now();
            boolean late = timeIsUp.getAsBoolean();
            boolean listed = monitor.pool().startupError().isDone();
            if (monitor.taken() == seen
                    && !late
                    && now - judgedAt < RECHECK_MILLIS * (now < due - delay() / 2 && monitor.hasSurveyed() ? 10 : 1)) {
                continue;
            }
            seen = monitor.taken();
            judgedAt = now;
            boolean allKnown = listed && monitor.size() >= monitor.pool().polled();
            Progress progress = monitor.progress();
            PoolStatus poolStatus = progress.poolStatus();
            awaited = progress.awaited();
            boolean done = allKnown && complete.test(poolStatus);
            if (done || late || monitor.startupError().isPresent()) {
                due = (done ? now : Math.max(due, now - delay() / 2)) + delay();
                pollsReported = poolStatus.all().collect(Collectors.toMap(Daemon::id, Daemon::polls));
                return poolStatus;
            }
        }
    }

    private boolean isNew(Daemon daemon) {
        return daemon.polls() > pollsReported.getOrDefault(daemon.id(), 0L);
    }

    /** A daemon that is merely silent may still answer, and that answer will say why. */
    private boolean isSampled(Daemon daemon, PoolStatus poolStatus) {
        return isConfirmed(daemon, poolStatus) && isMeasured(daemon);
    }

    /** What a recording says needs one live poll. A finding that then seems to ease may rest on two, and gets them. */
    private boolean isConfirmed(Daemon daemon, PoolStatus poolStatus) {
        Sample.Failure failure = daemon.failure();
        if (failure != null) {
            return failure.time() >= monitor.started()
                    || monitor.pool().addressOf(daemon.id()).isEmpty();
        }
        Sample.Reading reading = daemon.reading();
        boolean easing = poolStatus.findingsOf(daemon).stream().anyMatch(finding -> !finding.isActive());
        return reading != null
                && reading.time() >= monitor.started()
                && (!easing || monitor.livePolls(daemon.id()) >= 2);
    }

    private static boolean isMeasured(Daemon daemon) {
        return (daemon.polls() >= 2 && daemon.state() != State.RESTARTED)
                || (daemon.failure() != null && daemon.state() != State.UNRESPONSIVE);
    }

    private static boolean isUneven(Daemon daemon) {
        return daemon.isNewlyWatched()
                && Math.abs(daemon.inInterval(Interval::duty) - Metrics.RECENT_DUTY.read(daemon, 0)) >= UNEVEN_DUTY;
    }

    private static boolean all(PoolStatus poolStatus, Predicate<Daemon> test) {
        return poolStatus.all().allMatch(test);
    }

    private long delay() {
        return monitor.pool().delay().toMillis();
    }
}
