package scheddtop.sample.topic;

/**
 * What the collector shows of an execution point on which runs fail.
 *
 * @param lastingJobs the jobs, of any access point, that have been running there for longer than a brief run
 */
public record MachineUse(@Holds(Holds.Text.HOST) String machine, double slots, double lastingJobs) {
    public static final Topic<Topic.None, MachineUse> TOPIC =
            Topic.ofItems("machines", "the machines on which runs fail", MachineUse.class, Runs.LEFT_THE_QUEUE.life());
}
