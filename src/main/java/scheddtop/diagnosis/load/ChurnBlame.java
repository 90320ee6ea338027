package scheddtop.diagnosis.load;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import scheddtop.diagnosis.blame.JobBlame;
import scheddtop.diagnosis.blame.RecentRuns;
import scheddtop.diagnosis.blame.Suspects;
import scheddtop.diagnosis.blame.ToolLines;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.accounting.Change;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.accounting.QueueSessions;
import scheddtop.measure.stats.RunEnds;
import scheddtop.sample.topic.BusyShadows;
import scheddtop.sample.topic.Cluster;
import scheddtop.sample.topic.Runs;
import scheddtop.text.Unit;

/** What lies behind the time that goes to starting, updating and retiring jobs. Each hint is given only where the figures fit it. */
final class ChurnBlame {
    private static final double FEWEST_RUNS = 10;
    private static final double SHORT_JOB_SECONDS = 600;

    /** Short jobs are somebody's real work, so they are held only where they take much of the schedd. */
    private static final double HARMFUL_DUTY = 0.5;

    /** Shadows that open this many times the sessions that their starts and ends need are passing on edits. */
    private static final double EDITING_FACTOR = 3;

    private static final double FEWEST_EDITS_A_SECOND = 3;

    /** Below this many running jobs, their routine updates cannot be a load. */
    private static final double MANY_JOBS = 1_000;

    private ChurnBlame() {}

    static Load of(Cause cause, Interval window, RuleContext context) {
        Change change = window.change();
        QueueSessions sessions = new QueueSessions(change);
        if (sessions.byClients()
                        >= Math.max(
                                FEWEST_EDITS_A_SECOND * window.seconds(),
                                EDITING_FACTOR * (sessions.all() - sessions.byClients()))
                && shadowsLead(window)) {
            return named(
                    cause,
                    Remedy.of(
                                    "Running jobs edit the queue "
                                            + Unit.count(sessions.byClients() / window.seconds(), "time")
                                            + " a second, as condor_chirp does. Have them report less often, or use set_job_attr_delayed.")
                            .plus(ofEditingJobs(window, context)));
        }
        RecentRuns runs = RecentRuns.of(context);
        double ended = change.orZero("JobsExited");
        double started = change.orZero("ShadowsStarted") + change.orZero("ShadowsRecycled");
        if (runs.all().stream()
                        .filter(group -> group.end() == Runs.End.REPEATED)
                        .mapToDouble(Runs::runs)
                        .sum()
                > runs.all().stream()
                        .filter(group -> group.end().isFailure())
                        .mapToDouble(Runs::runs)
                        .sum()) {
            return Load.of(
                    cause,
                    Remedy.of(
                            "Jobs that succeed are run again at once by their own on_exit_remove. Have them sleep between turns."));
        }
        if (!runs.badMachines().isEmpty()
                || (ended > 0 && ended >= started / 2 && RunEnds.in(change).unfinished() > ended / 2)) {
            return Load.of(cause, Remedy.of("Most of these runs fail."), Effect.FAILS_RUNS);
        }
        if (ended < started / 2) {
            return Load.of(
                    cause,
                    Remedy.of(
                            "Many jobs are starting at once, which ends when they have. JOB_START_COUNT and JOB_START_DELAY would spread it out."));
        }
        double typical = change.orZero("JobsAccumRunningTime") / ended;
        if (typical < SHORT_JOB_SECONDS) {
            return named(cause, ofShortJobs(typical, runs, cause.share() * window.duty(), context));
        }
        return Load.of(
                cause,
                context.ad().number("ShadowsRunning") >= MANY_JOBS
                        ? Remedy.of(
                                "This is the upkeep of many jobs; a faster disk under JOB_QUEUE_LOG, or another access point, would help.")
                        : Remedy.NONE);
    }

    private static Load named(Cause cause, Remedy remedy) {
        return Load.of(remedy.user().map(cause::by).orElse(cause), remedy);
    }

    private static boolean shadowsLead(Interval window) {
        String user = requireNonNull(window.breakdown()).spots().stream()
                .filter(spot -> spot.activity() == Activity.JOB_CHURN)
                .findFirst()
                .map(spot -> spot.probe().user())
                .orElse("");
        return Identity.isShadow(user);
    }

    /** The jobs are running, and holding them would lose their work, so there is no fix. */
    static Remedy ofEditingJobs(Interval window, RuleContext context) {
        double edits = new QueueSessions(window.change()).byClients() / window.seconds();
        Origin origin = Origin.proc(context.timeOf(BusyShadows.TOPIC));
        Remedy remedy = Remedy.NONE;
        if (edits >= FEWEST_EDITS_A_SECOND && context.ad().number("ShadowsRunning") > 0) {
            List<BusyShadows> busy = Suspects.few(context.items(BusyShadows.TOPIC), BusyShadows::connectionsPerSecond);
            if (busy.stream().mapToDouble(BusyShadows::connectionsPerSecond).sum() >= edits / EDITING_FACTOR) {
                for (BusyShadows shadows : busy) {
                    String evidence = "with " + Unit.count(shadows.jobs(), "running job") + " making "
                            + Unit.count(shadows.connectionsPerSecond(), "edit") + " a second";
                    // A shadow that has gone on to another job of the same owner still names its first.
                    Optional<Cluster> running = context.items(Cluster.TOPIC).stream()
                            .filter(cluster ->
                                    cluster.cluster() == shadows.cluster() && cluster.running() >= shadows.jobs())
                            .findAny();
                    if (running.isPresent()) {
                        remedy = remedy.plus(
                                JobBlame.jobs(running.get(), running.get().dag(), evidence, origin, context));
                    } else if (!shadows.account().isEmpty()) {
                        remedy = remedy.blaming(
                                Culprit.Kind.USER, context.userNamed(shadows.account()), evidence, origin);
                    }
                }
            }
        }
        return remedy;
    }

    /** Brief runs that exit with an error may be a machine's doing, so their owners are blamed only for those that succeed. */
    private static Remedy ofShortJobs(double typical, RecentRuns runs, double share, RuleContext context) {
        List<Runs> left = runs.all().stream()
                .filter(group -> group.end() == Runs.End.SUCCEEDED || group.end() == Runs.End.EXITED_BADLY)
                .toList();
        String hint = "Bundle short jobs into longer ones; these run for about " + Unit.AGE.format(typical) + ".";
        if (left.isEmpty()) {
            return Remedy.of(hint).plus(byCounters(context));
        }
        // A cluster that has stopped is no part of the present churn.
        double latest = left.stream().mapToDouble(Runs::lastAge).min().orElseThrow();
        List<Runs> heavy = Suspects.few(
                RecentRuns.byWork(
                        left.stream().filter(group -> group.lastAge() <= latest + Runs.BRIEF_SECONDS), FEWEST_RUNS),
                Runs::runs);
        Origin origin = new Origin("history", context.timeOf(Runs.LEFT_THE_QUEUE));
        if (heavy.stream()
                .anyMatch(group -> group.end().isFailure() && !group.machine().isEmpty())) {
            return Remedy.of(
                            "Most of these runs exit with an error at once. It may be the jobs or the machine; their error files would tell.")
                    .noting(
                            "perhaps",
                            heavy.stream()
                                    .map(group -> Identity.account(group.user()) + "'s jobs, or " + group.machine())
                                    .distinct()
                                    .collect(joining("; ")),
                            origin);
        }
        Remedy remedy = Remedy.of(
                heavy.stream().anyMatch(group -> group.end().isFailure())
                        ? "Most of these runs exit with an error at once, on any machine."
                        : hint);
        List<String> waiting = new ArrayList<>();
        for (Runs group : heavy) {
            if (group.runs() >= FEWEST_RUNS) {
                remedy = remedy.plus(JobBlame.jobs(
                        group,
                        group.dag(),
                        "with " + Unit.count(group.runs(), "run") + " of about "
                                + Unit.AGE.format(group.seconds() / group.runs()) + " each lately",
                        origin,
                        context));
                if (group.cluster() + group.dag() > 0 && JobBlame.hasUnstarted(group.cluster(), group.dag(), context)) {
                    waiting.add(JobBlame.toHold(group.cluster(), group.dag(), "JobStatus == 1", context));
                }
            }
        }
        if (waiting.isEmpty() || share < HARMFUL_DUTY) {
            return remedy;
        }
        return remedy.curedBy(
                ToolLines.where(String.join(" || ", waiting), "condor_hold", context),
                "holds those that have yet to start");
    }

    private static Remedy byCounters(RuleContext context) {
        return Suspects.one(context.users(), user -> user.runs().ended())
                .filter(user -> user.runs().ended() >= FEWEST_RUNS)
                .map(user -> Remedy.NONE.blaming(
                        Culprit.Kind.USER,
                        user.name(),
                        "with " + Unit.count(user.runs().ended(), "run") + " of about "
                                + Unit.AGE.format(user.runs().typicalSeconds()) + " each "
                                + user.runs().span(),
                        new Origin("submitter ad", context.originOfAd().time())))
                .orElse(Remedy.NONE);
    }
}
