package scheddtop.sample.topic;

import java.util.Locale;

/**
 * Those of the jobs that someone asked about that are in one state.
 *
 * @param cluster with {@code job}, the first of them, which the remaining components describe
 * @param seconds how long it has been in that state
 * @param code its hold code, exit code or signal
 */
public record AskedJobs(
        Status status,
        double jobs,
        long cluster,
        long job,
        @Holds(Holds.Text.USER) String user,
        @Holds(Holds.Text.HOST) String machine,
        double seconds,
        long code,
        @Holds(Holds.Text.FREE_TEXT) String reason) {

    public static final Topic<Question, AskedJobs> TOPIC =
            new Topic<>("asked-jobs", "the jobs asked about", Question.class, AskedJobs.class, Topic.WHILE_ASKED);

    public enum Status {
        IDLE,
        RUNNING,
        SUSPENDED,
        HELD,
        REMOVED,
        EXITED,
        KILLED
    }

    /**
     * What was asked about.
     *
     * @param job {@link #EVERY_JOB} for a whole cluster
     */
    public record Question(long cluster, long job, Found found) {
        public static final long EVERY_JOB = -1;

        /** So many records of the history are searched for a job that has left. */
        public static final int HISTORY_RECORDS = 20_000;

        public Question found(Found where) {
            return new Question(cluster, job, where);
        }

        /** Such as "392.0", or "392" for a cluster or a DAG. */
        public String id() {
            return cluster + (job == EVERY_JOB ? "" : "." + job);
        }
    }

    public enum Found {
        NOT_LOOKED_UP,
        QUEUED,
        /** It is a running DAG, and the items are its nodes. */
        AS_DAG,
        /** It is not in the queue, and the items are from the history. */
        GONE;

        public String id() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** These and more jobs in the same state. */
    public AskedJobs plus(AskedJobs more) {
        return new AskedJobs(status, jobs + more.jobs, cluster, job, user, machine, seconds, code, reason);
    }
}
