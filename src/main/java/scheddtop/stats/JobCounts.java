package scheddtop.stats;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import scheddtop.classad.Ad;

/** Jobs by state. {@code finished} are those that have completed and are still in the queue. */
public record JobCounts(
        double running,
        double idle,
        double held,
        double removed,
        double finished,
        double dagsRunning,
        double dagsIdle) {
    public static final JobCounts NONE = new JobCounts(0, 0, 0, 0, 0, 0, 0);

    /** The attributes of a user record that are read. */
    public static final List<String> ATTRIBUTES = Stream.of(
                    "Running", "Idle", "Held", "Removed", "Completed", "Suspended")
            .flatMap(state -> Stream.of("Num" + state, "NumScheduler" + state))
            .toList();

    /** A user record counts the scheduler universe apart. */
    static JobCounts ofRecord(Ad user) {
        ToDoubleFunction<String> both =
                state -> user.numberOr("Num" + state, 0) + user.numberOr("NumScheduler" + state, 0);
        return new JobCounts(
                both.applyAsDouble("Running") + both.applyAsDouble("Suspended"),
                both.applyAsDouble("Idle"),
                both.applyAsDouble("Held"),
                both.applyAsDouble("Removed"),
                both.applyAsDouble("Completed"),
                user.numberOr("NumSchedulerRunning", 0),
                user.numberOr("NumSchedulerIdle", 0));
    }

    /** A submitter ad does not count the jobs that are over. */
    static JobCounts ofSubmitter(Ad submitter) {
        ToDoubleFunction<String> all = state -> submitter.numberOr(state + "Jobs", 0)
                + submitter.numberOr("SchedulerJobs" + state, 0)
                + submitter.numberOr("LocalJobs" + state, 0);
        return new JobCounts(
                all.applyAsDouble("Running") + submitter.numberOr("FlockedJobs", 0),
                all.applyAsDouble("Idle"),
                submitter.numberOr("HeldJobs", 0),
                NaN,
                NaN,
                submitter.numberOr("SchedulerJobsRunning", 0),
                submitter.numberOr("SchedulerJobsIdle", 0));
    }

    public JobCounts plus(JobCounts other) {
        return new JobCounts(
                running + other.running,
                idle + other.idle,
                held + other.held,
                removed + other.removed,
                finished + other.finished,
                dagsRunning + other.dagsRunning,
                dagsIdle + other.dagsIdle);
    }

    public double total() {
        return running + idle + held + (isNaN(finished) ? 0 : finished + removed);
    }
}
