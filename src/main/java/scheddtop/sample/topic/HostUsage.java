package scheddtop.sample.topic;

import static java.lang.Double.NaN;

import java.time.Duration;
import java.util.List;

/**
 * What a schedd's process and its children used, over so many {@code seconds}. A figure that could not be read is NaN.
 *
 * @param pid 0 where the schedd is on this machine but its process is hidden, as by hidepid or a container
 * @param root whether the reader may see all of it
 * @param leastWorkersAndHelpers the fewest together at any scan in that time
 * @param contained whether it runs in a container, and so knows its files and its pid by other names
 */
public record HostUsage(
        long pid,
        boolean root,
        double seconds,
        double cpuSeconds,
        double runQueueSeconds,
        double childCpuSeconds,
        double residentBytes,
        double openFiles,
        double workers,
        double helpers,
        double leastWorkersAndHelpers,
        double shadowBytes,
        @StoredAs("SPOOL_Path") @Holds(Holds.Text.PATH) String spoolPath,
        @StoredAs("SPOOL_Free") double spoolFree,
        @StoredAs("SPOOL_Total") double spoolTotal,

        @StoredAs("JOB_QUEUE_LOG_Path") @Holds(Holds.Text.PATH)
        String queueLogPath,

        @StoredAs("JOB_QUEUE_LOG_Free") double queueLogFree,
        @StoredAs("JOB_QUEUE_LOG_Total") double queueLogTotal,
        boolean contained) {
    /** Quiet schedds are looked at every half minute. */
    public static final Topic<HostUsage, Topic.None> TOPIC =
            Topic.ofSummary("host", "its process", HostUsage.class, Duration.ofSeconds(90));

    public static final HostUsage HIDDEN = TOPIC.withItems(0, List.of()).summary();

    /** The room on the file system of one directory, in bytes. */
    public record Space(String path, double free, double total) {
        public static final Space UNKNOWN = new Space("", NaN, NaN);
    }

    public Space spool() {
        return new Space(spoolPath, spoolFree, spoolTotal);
    }

    public Space queueLog() {
        return new Space(queueLogPath, queueLogFree, queueLogTotal);
    }
}
