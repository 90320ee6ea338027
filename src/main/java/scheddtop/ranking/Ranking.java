package scheddtop.ranking;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.load.OwnQueries;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.history.Aggregate;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Forecast;
import scheddtop.measure.stats.Forecaster;
import scheddtop.measure.stats.JobCap;
import scheddtop.measure.stats.Metrics;
import scheddtop.measure.stats.Standing;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;
import scheddtop.text.Unit;

/** Which access point should get the next submission. {@code docs/scripting.md} gives the formula. */
public final class Ranking {
    /** The backlog at which an access point's score is halved. */
    private static final double HALVING_BACKLOG = 1_000;
    /** Keeps a fit access point's weight above zero, so that the others' differences still count. */
    private static final double FLOOR = 0.01;

    /** Jobs that are sent to an access point with such a trouble will not run. */
    private static final Set<Effect> DISQUALIFYING =
            Set.of(Effect.STOPS_MATCHES, Effect.FILLS_DISK, Effect.TAKES_NO_WORK);

    /**
     * One access point's standing.
     *
     * @param exclusion why it is not fit; empty if it is
     */
    public record Candidate(
            DaemonId id, String exclusion, double duty, double headroom, double backlog, Forecast forecast) {
        public boolean isFit() {
            return exclusion.isEmpty();
        }

        public double score() {
            return isFit()
                    ? Math.max(FLOOR, 1 - duty)
                            * (headroom > FLOOR ? headroom : FLOOR)
                            * HALVING_BACKLOG
                            / (HALVING_BACKLOG + backlog)
                    : 0;
        }

        public String reason() {
            return isFit()
                    ? Unit.SHARE.format(duty) + " busy, "
                            + (Double.isNaN(headroom) ? "unknown" : Unit.SHARE.format(headroom)) + " headroom, "
                            + Unit.count(backlog, "job") + " waiting"
                    : exclusion;
        }
    }

    private Ranking() {}

    /**
     * Best first. A user's own limits count only if that user is named.
     *
     * @param awaited those whose limits or job counts are still on their way, and which may therefore be full
     */
    public static List<Candidate> of(PoolStatus poolStatus, Set<DaemonId> awaited, @Nullable String user) {
        return Stream.concat(
                        poolStatus.daemons().stream()
                                .filter(Daemon::isSchedd)
                                .map(daemon -> candidate(
                                        daemon, exclusion(daemon, poolStatus, awaited, user), poolStatus.time())),
                        poolStatus.ruledOut().stream()
                                .map(daemon -> candidate(daemon, "ruled out by --constraint", poolStatus.time())))
                .sorted(Comparator.comparingDouble(Candidate::score).reversed())
                .toList();
    }

    /** One of the fit candidates, with a chance in proportion to its score. */
    public static Optional<Candidate> draw(List<Candidate> ranking, RandomGenerator random) {
        double left = random.nextDouble()
                * ranking.stream().mapToDouble(Candidate::score).sum();
        Candidate drawn = null;
        for (Candidate candidate : ranking) {
            if (candidate.isFit() && left >= 0) {
                drawn = candidate;
                left -= candidate.score();
            }
        }
        return Optional.ofNullable(drawn);
    }

    private static Candidate candidate(Daemon daemon, String exclusion, long now) {
        Interval last = daemon.interval();
        double others = last == null || last.breakdown() == null
                ? Double.NaN
                : OwnQueries.leftOut(last, daemon, now).duty();
        double duty = Aggregate.HIGHEST.of(others, Metrics.RECENT_DUTY.read(daemon, now));
        double used =
                JobCap.of(daemon).stream().mapToDouble(JobCap::share).max().orElse(0);
        boolean limitsKnown = daemon.setting(CondorSetting.MAX_JOBS_SUBMITTED).isPresent();
        double sinceCount = daemon.liveJobs().isPresent()
                ? 0
                : daemon.ad().number("JobsSubmitted") - daemon.totals().submittedAtCount();
        double backlog = DoubleStream.of(
                        Metrics.IDLE.read(daemon, now), Metrics.UNMATERIALIZED.read(daemon, now), sinceCount)
                .filter(jobs -> jobs > 0)
                .sum();
        return new Candidate(
                daemon.id(),
                exclusion,
                duty,
                limitsKnown ? Math.max(0, 1 - used) : Double.NaN,
                backlog,
                Forecaster.of(daemon, now));
    }

    private static String exclusion(
            Daemon daemon, PoolStatus poolStatus, Set<DaemonId> awaited, @Nullable String user) {
        Sample.Failure failure = daemon.failure();
        if (failure != null) {
            return failure.state() + ": " + failure.reason();
        }
        if (daemon.isDraining()) {
            return "draining: it stops once its running jobs have ended";
        }
        if (daemon.isPending()) {
            return "unresponsive: it did not answer in time";
        }
        if (daemon.setting(CondorSetting.MAX_JOBS_PER_OWNER)
                .filter(most -> most.number() == 0)
                .isPresent()) {
            return "full: its MAX_JOBS_PER_OWNER is 0";
        }
        if (daemon.setting(CondorSetting.DENY_WRITE)
                .filter(list -> list.text().strip().matches("\\*([@/]\\*)*"))
                .isPresent()) {
            return "refusing: its DENY_WRITE shuts everyone out";
        }
        if (daemon.totals().ad().size() == 0 || !daemon.ad().has("RecentDaemonCoreDutyCycle")) {
            return "stale: its ad has no job totals or duty cycle just now";
        }
        return poolStatus.findingsOf(daemon).stream()
                .filter(finding -> finding.isActive() && DISQUALIFYING.stream().anyMatch(finding::has))
                .map(finding -> finding.id() + ": " + finding.evidence())
                .findFirst()
                .or(() -> Stream.concat(
                                JobCap.of(daemon).stream(),
                                user == null
                                        ? Stream.empty()
                                        : JobCap.of(
                                                daemon,
                                                poolStatus.usersOf(daemon).stream()
                                                        .filter(one -> one.isNamed(user))
                                                        .toList()))
                        .filter(limit -> limit.share() >= 1)
                        .map(limit -> "full: " + limit)
                        .findFirst())
                .or(() -> user == null ? Optional.empty() : refusal(daemon, user))
                .orElse(awaited.contains(daemon.id()) ? "unresponsive: it did not give its limits in time" : "");
    }

    private static Optional<String> refusal(Daemon daemon, String user) {
        Standing standing = daemon.liveJobs()
                .flatMap(records -> records.standingOf(user, daemon.ad()))
                .orElse(Standing.UNKNOWN);
        if (standing.enabled() == 0) {
            return Optional.of("disabled: its user record refuses submits by " + user);
        }
        return standing.throttled()
                ? Optional.of("full: " + user + " runs the " + Unit.count(standing.maxRunning(), "job")
                        + " that their MaxJobsRunning allows")
                : Optional.empty();
    }
}
