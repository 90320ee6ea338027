package scheddtop.sample.topic;

/**
 * What is left of a busy schedd's machine. A figure that could not be read is NaN.
 *
 * @param busyCores those in use by anything, since the scan before
 */
public record MachineLoad(double cores, double busyCores, double availableBytes) {
    public static final Topic<MachineLoad, Topic.None> TOPIC =
            Topic.ofSummary("machine-load", "its machine", MachineLoad.class, HostUsage.TOPIC.life());
}
