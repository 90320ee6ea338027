package scheddtop.measure.accounting;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

/** Submits, edits and shadows' updates all come through one command. This tells its sessions apart by what else moved. */
public record QueueSessions(Change change) {
    /** A shadow opens about two queue sessions when its job starts, two when it ends, and one every 15 minutes. */
    private static final double SESSIONS_PER_EVENT = 2;

    private static final double SHADOW_UPDATE_SECONDS = 900;

    /** Measured on idle schedds, a shadow's session takes at most this and two writes to the disk. */
    private static final double SHADOW_SESSION_SECONDS = 0.005;

    private static final double FEWEST_TO_LEARN_FROM = 8;

    public double all() {
        return change.orZero("DCCommand_QMGMT_WRITE_CMD");
    }

    double byShadows() {
        double events =
                change.orZero("ShadowsStarted") + change.orZero("ShadowsRecycled") + change.orZero("JobsExited");
        double updates = change.after().ad().numberOr("ShadowsRunning", 0)
                * change.orZero("DCPumpCycleSum")
                / SHADOW_UPDATE_SECONDS;
        return Math.min(all(), SESSIONS_PER_EVENT * events + updates);
    }

    public double byClients() {
        return all() - byShadows();
    }

    /** The new jobs, less those with which factories may merely have replaced the ones that started. */
    public double jobsFromClients() {
        double replaced = Math.min(change.orZero("DCTimer_JobMaterializeTimerCallback"), 1)
                * (change.orZero("JobsStarted") + change.orZero("ShadowsStarted"));
        return Math.max(0, change.orZero("JobsSubmitted") - replaced);
    }

    /** The sessions that submits can account for. Before 25.14 each submit also asks for matchmaking. */
    double bySubmits() {
        double asked = change.orZero("DCCommand_RESCHEDULE");
        return Math.min(jobsFromClients(), asked > 0 ? asked : Math.max(1, byClients()));
    }

    /** Whether there were clearly more sessions than shadows and submits account for. */
    boolean showEdits() {
        double unexplained = byClients() - bySubmits();
        return unexplained > 0.08 * byShadows() && unexplained >= Math.max(0.5, byClients() / 4);
    }

    /** How long the shadows' sessions probably took. */
    double shadowSeconds() {
        double write = change.orZero("DCfsyncRuntime") / Math.max(1, change.orZero("DCfsync"));
        double learnt = change.before().shadowSessionSeconds();
        return byShadows() * Math.max(isNaN(learnt) ? 0 : learnt, SHADOW_SESSION_SECONDS + 2 * write);
    }

    /** The time of one session if only shadows were in the queue, and otherwise NaN. */
    double costWhenAlone() {
        boolean alone = all() >= FEWEST_TO_LEARN_FROM
                && byClients() < 1
                && jobsFromClients() == 0
                && change.orZero("DCCommand_QUERY_JOB_ADS") + change.orZero("DCCommand_ACT_ON_JOBS") == 0;
        return alone
                ? (change.orZero("DCSocket_DaemonCoreHandleReqPayloadReadyRuntime")
                                + change.orZero("DCCommand_QMGMT_WRITE_CMDRuntime"))
                        / all()
                : NaN;
    }
}
