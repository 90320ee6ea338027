package scheddtop.diagnosis.load;

import static java.util.Objects.requireNonNull;

import scheddtop.diagnosis.blame.SettingBlame;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.measure.accounting.Change;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.accounting.QueueSessions;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.text.Unit;

/** What usually helps with a load. Each hint is given only where the counters show the situation that it is for. */
public final class LoadHints {
    public static final String HISTORY =
            "A history query reads the whole history file unless it is told where to stop; give condor_history -limit or -since, or read the job's log.";

    private static final double BULK_JOBS = 100;

    /** Fewer calls than this in one window need not be a loop. */
    private static final double LOOP_CALLS = 3;

    private LoadHints() {}

    static String of(Cause cause, Interval window, RuleContext context) {
        Change change = window.change();
        QueueSessions sessions = new QueueSessions(change);
        return switch (requireNonNull(cause.activity())) {
            case SUBMITS ->
                sessions.jobsFromClients() >= BULK_JOBS * Math.max(1, sessions.byClients())
                        ? "The submits are large; with max_idle the schedd creates their jobs only as they are needed."
                        : "Batch the submits, or use max_idle.";
            case EDITS ->
                sessions.byClients() >= LOOP_CALLS
                        ? "Stop the loop that edits jobs, or edit many jobs in one call."
                        : "Each edit touches many jobs. If they go on, stop whatever repeats them.";
            case QUERIES -> forQueries(change);
            case MASS_ACTION ->
                change.orZero("DCCommand_ACT_ON_JOBS") >= Math.max(LOOP_CALLS, window.seconds() / 2)
                        ? "Something holds, releases or removes jobs in a loop; have it act on many in one call."
                        : "It passes by itself. Next time, hold or remove in batches.";
            // The schedd spaces its passes by their own length, and the interval is only a lower bound on that.
            case POLICY ->
                "Each pass takes " + Unit.SECONDS.format(passSeconds(window)) + ". Simplify the periodic expressions; "
                        + SettingBlame.named(CondorSetting.PERIODIC_EXPR_TIMESLICE, context)
                        + " caps their share of the time, unless MAX_PERIODIC_EXPR_INTERVAL comes first.";
            case NEGOTIATION ->
                "Keep fewer idle jobs with max_idle, or raise NEGOTIATOR_CYCLE_DELAY on the central manager.";
            case CONNECTIONS -> "Find the client that connects so often, and check how it authenticates.";
            case JOB_CHURN, OTHER ->
                cause.candidates().isEmpty()
                        ? "The hot spots name the setting for each part."
                        : "This HTCondor does not time its commands apart; 24.3 and later would tell which it is.";
        };
    }

    static double passSeconds(Interval window) {
        return window.change().orZero("DCTimer_PeriodicExprRuntime")
                / Math.max(1, window.change().orZero("DCTimer_PeriodicExpr"));
    }

    public static double jobQueries(Change change) {
        return change.orZero("DCCommand_QUERY_JOB_ADS")
                + change.orZero("DCCommand_QUERY_JOB_ADS_WITH_AUTH")
                + change.orZero("DCCommand_QMGMT_READ_CMD");
    }

    private static String forQueries(Change change) {
        double jobs = jobQueries(change);
        if (change.orZero("DCCommand_QUERY_SCHEDD_HISTORY") > jobs) {
            return HISTORY;
        }
        if (jobs >= LOOP_CALLS) {
            return "Something polls the queue; condor_watch_q would cost the schedd nothing.";
        }
        return jobs > 0 || change.orZero("DCSocket_QueryJobAdsContinuation") > 0
                ? "A few large queries; ask for fewer jobs or attributes."
                : "Monitors ask for its status often; have them ask less.";
    }
}
