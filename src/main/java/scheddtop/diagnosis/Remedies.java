package scheddtop.diagnosis;

import java.util.List;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.accounting.Change;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.accounting.QueueSessions;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.LongCall;
import scheddtop.text.Unit;

/** Advice on a cause. Each piece is given only where the counters show the situation that it is for. */
public final class Remedies {
    private static final double SHORT_JOB_SECONDS = 600;
    private static final double BULK_JOBS = 100;
    private static final double LOOP_CALLS = 3;

    public static final String HISTORY =
            "A history query reads the whole history file unless it is told where to stop; give condor_history -limit or -since, or read the job's log.";

    private Remedies() {}

    /** What the schedd's own machine saw during the stall says more than the kind of call does. */
    public static Advice forStall(LongCall call, RuleContext context) {
        return Blockage.during(call.start(), call.end(), context)
                .filter(Blockage::isStuck)
                .map(seen ->
                        new Advice("It was " + seen.doing() + ".", seen.advice().culprits(), List.of(), List.of()))
                .orElseGet(() -> forCall(call));
    }

    private static Advice forCall(LongCall call) {
        if (call.isQueuePass()) {
            return Advice.of(call.row().probe().about().usualCause() + " See "
                    + call.row().probe().about().knob() + ".");
        }
        return Advice.of(
                switch (call.row().activity()) {
                    case SUBMITS, EDITS ->
                        "Look for a huge, slow or suspended condor_submit or condor_qedit; the schedd waits for it throughout.";
                    case MASS_ACTION ->
                        "Either one command touched very many jobs, or a job's log is on storage that hangs.";
                    default -> "One call waited on a client, a file or the network, or had very much to do.";
                });
    }

    static Advice forCause(Cause cause, Interval window, RuleContext context) {
        Activity activity = cause.activity();
        if (activity == null) {
            return Advice.NONE;
        }
        Change change = window.change();
        QueueSessions sessions = new QueueSessions(change);
        return switch (activity) {
            case SUBMITS ->
                Advice.of(
                        sessions.jobsFromClients() >= BULK_JOBS * Math.max(1, sessions.byClients())
                                ? "The submits are large; with max_idle the schedd creates their jobs only as they are needed."
                                : "Batch the submits, or use max_idle.");
            case EDITS ->
                Advice.of(
                        sessions.byClients() >= LOOP_CALLS
                                ? "Stop the loop that edits jobs, or edit many jobs in one call."
                                : "Each edit touches many jobs. If they go on, stop whatever repeats them.");
            case QUERIES -> forQueries(change);
            case MASS_ACTION ->
                Advice.of(
                        change.orZero("DCCommand_ACT_ON_JOBS") >= Math.max(LOOP_CALLS, window.seconds() / 2)
                                ? "Something holds, releases or removes jobs in a loop; have it act on many in one call."
                                : "It passes by itself. Next time, hold or remove in batches.");
            case POLICY -> forPolicy(window, context);
            case JOB_CHURN -> forChurn(change);
            case NEGOTIATION ->
                Advice.of(
                        "Keep fewer idle jobs with max_idle, or raise NEGOTIATOR_CYCLE_DELAY on the central manager.");
            case CONNECTIONS -> Advice.of("Find the client that connects so often, and check how it authenticates.");
            case OTHER ->
                Advice.of(
                        cause.candidates().isEmpty()
                                ? "The hot spots name the setting for each part."
                                : "This HTCondor does not time its commands apart; 24.3 and later would tell which it is.");
        };
    }

    private static Advice forQueries(Change change) {
        double jobs = change.orZero("DCCommand_QUERY_JOB_ADS")
                + change.orZero("DCCommand_QUERY_JOB_ADS_WITH_AUTH")
                + change.orZero("DCCommand_QMGMT_READ_CMD");
        double history = change.orZero("DCCommand_QUERY_SCHEDD_HISTORY");
        if (history > jobs) {
            return Advice.of(HISTORY);
        }
        return Advice.of(
                jobs >= LOOP_CALLS
                        ? "Something polls the queue; condor_watch_q would cost the schedd nothing."
                        : jobs > 0
                                ? "A few large queries; ask for fewer jobs or attributes."
                                : "Monitors ask for its status often; have them ask less.");
    }

    /** The schedd spaces its passes by their own length, and the interval is only a lower bound on that. */
    private static Advice forPolicy(Interval window, RuleContext context) {
        double pass = window.change().orZero("DCTimer_PeriodicExprRuntime")
                / Math.max(1, window.change().orZero("DCTimer_PeriodicExpr"));
        return Advice.of("Each pass takes " + Unit.SECONDS.format(pass) + ". Simplify the periodic expressions; "
                + SettingAdvice.named(CondorSetting.PERIODIC_EXPR_TIMESLICE, context)
                + " caps their share of the time, unless MAX_PERIODIC_EXPR_INTERVAL comes first.");
    }

    private static Advice forChurn(Change change) {
        double ended = change.orZero("JobsExited");
        double started = change.orZero("ShadowsStarted") + change.orZero("ShadowsRecycled");
        if (ended < started / 2) {
            return Advice.of(
                    "Many jobs are starting at once, which ends when they have. JOB_START_COUNT and JOB_START_DELAY would spread it out.");
        }
        if (change.orZero("JobsCompleted") < ended / 2) {
            return Advice.of("Most of these runs do not complete, so the jobs come round again.");
        }
        double typical = change.orZero("JobsAccumRunningTime") / ended;
        return Advice.of(
                typical < SHORT_JOB_SECONDS
                        ? "Bundle short jobs into longer ones; these run for about " + Unit.AGE.format(typical) + "."
                        : "This is the upkeep of many jobs; a faster disk under JOB_QUEUE_LOG, or another access point, would help.");
    }
}
