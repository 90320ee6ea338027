package scheddtop.sample.topic;

import java.time.Duration;

/**
 * Recent runs of one cluster's jobs on one machine that went the same way.
 *
 * @param dag the cluster of the DAG that it is a node of; 0 if there is none
 * @param machine the execution point, without its slot; empty for jobs that run on the access point
 * @param code the hold code of a hold, and otherwise the exit code
 * @param seconds the length of all those runs together
 * @param lastAge how many seconds before it was fetched the latest of them ended, or began if they go on
 * @param firstAge the same of the earliest
 * @param reason the hold reason of one of them
 */
public record Runs(
        @Holds(Holds.Text.USER) String user,
        long cluster,
        long dag,
        @Holds(Holds.Text.HOST) String machine,
        End end,
        long code,
        double runs,
        double jobs,
        double seconds,
        double lastAge,
        double firstAge,
        @Holds(Holds.Text.FREE_TEXT) String reason)
        implements Jobs {
    /** From the last records of the history. It is read at most once in five minutes unless someone asks. */
    public static final Topic<Topic.None, Runs> LEFT_THE_QUEUE =
            Topic.ofItems("history", "its history", Runs.class, Duration.ofMinutes(6));

    public static final Topic<Topic.None, Runs> STILL_QUEUED =
            Topic.ofItems("failed-runs", "its failed runs", Runs.class, Topic.WHILE_ASKED);

    /** Those that are under way and have outlasted the failures, of the users whose runs fail. */
    public static final Topic<Topic.None, Runs> GOING_WELL =
            Topic.ofItems("running", "its running jobs", Runs.class, Topic.WHILE_ASKED);

    /** A run that ends within this has hardly begun. */
    public static final double BRIEF_SECONDS = 10;

    /** A run that fails later than this has done some work, as an evicted one has. */
    public static final double QUICK_FAILURE_SECONDS = 60;

    public enum End {
        SUCCEEDED,
        STILL_RUNNING,
        /** It succeeded, and its own policy then held it. */
        HELD_AFTER_SUCCESS,
        /** It succeeded, and its own policy runs it again. */
        REPEATED,
        /** It left the queue with an exit code or a signal. */
        EXITED_BADLY,
        /** It exited, and its own policy sent it round again. */
        RETRIED,
        /** It came back without having exited. */
        CAME_BACK,
        HELD;

        public boolean isFailure() {
            return compareTo(EXITED_BADLY) >= 0;
        }
    }

    /** Whether the machine can have had no part in it, as when an input file is missing on the access point. */
    public boolean failedOnTheAccessPoint() {
        return end == End.HELD && (code == HeldGroup.BY_SITE_POLICY || reason.contains("failure at access point"));
    }

    /** These and more runs that went the same way. What they do not have in common is left out. */
    public Runs plus(Runs more) {
        return new Runs(
                user,
                cluster == more.cluster ? cluster : 0,
                dag == more.dag ? dag : 0,
                machine.equals(more.machine) ? machine : "",
                end,
                code,
                runs + more.runs,
                jobs + more.jobs,
                seconds + more.seconds,
                Math.min(lastAge, more.lastAge),
                Math.max(firstAge, more.firstAge),
                reason.isEmpty() ? more.reason : reason);
    }
}
