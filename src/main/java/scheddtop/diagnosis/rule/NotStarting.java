package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import scheddtop.classad.Known;
import scheddtop.diagnosis.blame.JobBlame;
import scheddtop.diagnosis.blame.Suspects;
import scheddtop.diagnosis.blame.ToolLines;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.history.History;
import scheddtop.measure.stats.Metrics;
import scheddtop.measure.stats.RunEnds;
import scheddtop.sample.topic.Cluster;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.RejectedJob;
import scheddtop.sample.topic.WaitReason;
import scheddtop.sample.topic.WaitingJobs;
import scheddtop.text.Unit;

/**
 * Jobs wait and hardly any start, though cores are free. A big pool always has jobs that match nothing, so this is a
 * note unless the schedd was starting jobs and has stopped.
 */
final class NotStarting implements Rule {
    /** This is longer than a negotiation cycle usually takes to come round. */
    private static final double FIRST_CYCLE_SECONDS = 120;
    /** So small a share of what could start, or of what once ran, is next to nothing. */
    private static final double HARDLY_ANY = 0.1;
    /** A schedd that ran fewer jobs than this has no habit to depart from. */
    private static final double FEWEST_RAN = 5;

    record NoStarts(double idleJobs, double starts, double seconds, double freeCores) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.has() + Unit.count(idleJobs, "idle job") + " and started "
                    + (starts == 0 ? "none" : Unit.COUNT.format(starts))
                    + (Double.isNaN(seconds) ? " lately" : " in " + Unit.AGE.format(seconds)) + ", though at least "
                    + Unit.count(freeCores, "core") + (freeCores == 1 ? tense.is() : tense.of("are", "were")) + "free.";
        }

        @Override
        public Set<Effect> symptomOf() {
            return Set.of(
                    Effect.STOPS_STARTS,
                    Effect.STOPS_MATCHES,
                    Effect.DELAYS_STARTS,
                    Effect.FAILS_RUNS,
                    Effect.SATURATES);
        }

        @Override
        public double size() {
            return idleJobs;
        }
    }

    @Override
    public String id() {
        return "not-starting";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        double idle = context.idleForSlots()
                - context.users().stream()
                        .filter(user -> user.standing().throttled())
                        .mapToDouble(user -> user.jobs().idle() - user.jobs().dagsIdle())
                        .sum();
        if (Known.showsNone(idle) || !context.daemon().state().answers()) {
            return List.of();
        }
        double free = (double) context.pools().stream()
                .mapToLong(pool -> pool.freeCores(context.now()))
                .sum();
        RunEnds runs = context.daemon().latestRuns();
        // A schedd that runs more jobs than there are free cores has merely left the scraps of a full pool.
        if (free <= context.ad().numberOr("ShadowsRunning", 0)
                || runs.firstStarts() >= Math.max(1, HARDLY_ANY * Math.min(free, idle))) {
            return List.of();
        }
        double quiet = context.secondsHeld();
        boolean stopped =
                quiet >= context.threshold(Threshold.NOT_STARTING_SECONDS) && wasStarting(quiet, idle, context);
        Optional<List<WaitingJobs>> reasons =
                context.evidence(WaitingJobs.TOPIC).map(Evidence::items);
        if (reasons.filter(all -> all.stream().allMatch(jobs -> excuses(jobs.reason(), stopped)))
                .isPresent()) {
            return List.of();
        }
        return List.of(Detection.of(
                stopped ? Severity.WARNING : Severity.NOTE,
                new NoStarts(idle, runs.firstStarts(), runs.seconds(), free),
                remedy(context)));
    }

    /** Any reason says more than the note would, and only one that is by design takes the place of the warning. */
    private static boolean excuses(WaitReason reason, boolean stopped) {
        return stopped
                ? reason.nature() == WaitReason.Nature.BY_DESIGN || reason.nature() == WaitReason.Nature.NOT_YET_QUEUED
                : reason != WaitReason.UNEXPLAINED;
    }

    @Override
    public double minimumSeconds(RuleContext context) {
        return Math.min(FIRST_CYCLE_SECONDS, context.threshold(Threshold.NOT_STARTING_SECONDS));
    }

    /** Whether it ran many jobs before, of which hardly any are left, while the queue is not down to a few stragglers. */
    private static boolean wasStarting(double quietSeconds, double idle, RuleContext context) {
        History history = context.daemon().history();
        long since = context.now() - (long) (1000 * quietSeconds);
        double ran = history.between(since - 3_600_000, since).stream()
                .mapToDouble(bucket -> history.value(bucket, Metrics.RUNNING))
                .filter(Double::isFinite)
                .max()
                .orElse(0);
        return ran >= FEWEST_RAN && context.metric(Metrics.RUNNING) <= HARDLY_ANY * ran && idle >= ran;
    }

    private static Remedy remedy(RuleContext context) {
        List<RejectedJob> rejected =
                context.known(RejectedJob.TOPIC).map(Evidence::items).orElse(List.of());
        ToDoubleFunction<RejectedJob> idle = job -> (double) JobBlame.count(job.cluster(), 0, Cluster::idle, context);
        Remedy remedy = Remedy.of(
                rejected.isEmpty()
                        ? (context.isAsked() ? "" : "Asking why gives the reason for each.")
                        : "The negotiator found no slot for them.");
        for (RejectedJob job : Suspects.few(rejected, idle)) {
            remedy = remedy.plus(JobBlame.cluster(
                            job.cluster(),
                            job.user(),
                            "with " + Unit.count(idle.applyAsDouble(job), "idle job") + " that ask for "
                                    + Unit.count(job.requestCpus(), "core") + " and "
                                    + Unit.BYTES.format(job.requestMemory() * (1 << 20)) + ": " + job.reason(),
                            Origin.jobQuery(context.timeOf(RejectedJob.TOPIC)),
                            context))
                    .inspecting(
                            ToolLines.of("condor_q", context, "-better-analyze", job.cluster() + "." + job.job()),
                            "says which requirement fails");
        }
        return remedy;
    }
}
