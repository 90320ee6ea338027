package scheddtop.sample.topic;

import java.time.Duration;
import java.util.List;

/**
 * The processes of one account and program on the schedd's machine, with the CPU or the disk that they use.
 *
 * @param pids none for HTCondor's own daemons
 */
public record ResourceUser(
        @Holds(Holds.Text.USER) String account,
        @Holds(Holds.Text.NAME) String program,
        @StoredAs("ScriptPids") List<Long> pids,
        double cores,
        double bytesPerSecond) {
    public static final Topic<Topic.None, ResourceUser> CPU =
            Topic.ofItems("cpu-users", "who uses its CPUs", ResourceUser.class, Duration.ofMinutes(1));

    /** Those who write to the file system of the queue log, which only root can see. */
    public static final Topic<Topic.None, ResourceUser> DISK =
            Topic.ofItems("disk-users", "who uses its disk", ResourceUser.class, Duration.ofMinutes(1));
}
