package scheddtop.measure.stats;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.List;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.classad.AttributeSum;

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

    private static final Form USER_RECORD = new Form(
            new AttributeSum("NumRunning", "NumSchedulerRunning", "NumSuspended", "NumSchedulerSuspended"),
            new AttributeSum("NumIdle", "NumSchedulerIdle"),
            new AttributeSum("NumHeld", "NumSchedulerHeld"),
            new AttributeSum("NumSchedulerRunning"),
            new AttributeSum("NumSchedulerIdle"));
    private static final AttributeSum REMOVED = new AttributeSum("NumRemoved", "NumSchedulerRemoved");
    private static final AttributeSum FINISHED = new AttributeSum("NumCompleted", "NumSchedulerCompleted");

    private static final Form SUBMITTER_AD = new Form(
            new AttributeSum("RunningJobs", "SchedulerJobsRunning", "LocalJobsRunning", "FlockedJobs"),
            new AttributeSum("IdleJobs", "SchedulerJobsIdle", "LocalJobsIdle"),
            new AttributeSum("HeldJobs"),
            new AttributeSum("SchedulerJobsRunning"),
            new AttributeSum("SchedulerJobsIdle"));

    /** Where one kind of ad keeps its counts. Both kinds count the scheduler universe apart. */
    private record Form(
            AttributeSum running,
            AttributeSum idle,
            AttributeSum held,
            AttributeSum dagsRunning,
            AttributeSum dagsIdle) {
        JobCounts read(Ad ad, double removed, double finished) {
            return new JobCounts(
                    running.in(ad), idle.in(ad), held.in(ad), removed, finished, dagsRunning.in(ad), dagsIdle.in(ad));
        }
    }

    static JobCounts ofRecord(Ad user) {
        return USER_RECORD.read(user, REMOVED.in(user), FINISHED.in(user));
    }

    /** A submitter ad does not count the jobs that are over. */
    static JobCounts ofSubmitter(Ad submitter) {
        return SUBMITTER_AD.read(submitter, NaN, NaN);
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
