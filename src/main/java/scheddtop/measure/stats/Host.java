package scheddtop.measure.stats;

import java.util.Optional;
import scheddtop.classad.Ad;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.history.History;
import scheddtop.sample.Topic;

/** What the schedd's own machine says of its process. A figure that could not be read is NaN. */
public record Host(long time, Ad ad) {
    /** Quiet schedds are looked at every half minute. */
    private static final long LIFE_MILLIS = 90_000;

    public static Optional<Host> of(Daemon daemon, long now) {
        return daemon.evidence(Topic.HOST)
                .filter(latest -> now - latest.time() <= LIFE_MILLIS)
                .map(latest -> new Host(latest.time(), latest.summary()));
    }

    /** False where the schedd is on this machine but its process is hidden, as by hidepid or a container. */
    public boolean isVisible() {
        return ad.has("Pid");
    }

    public long pid() {
        return (long) ad.numberOr("Pid", 0);
    }

    public boolean isSeenByRoot() {
        return ad.number("Root") == 1;
    }

    /** The length of the stretch that the shares below are of. */
    public double seconds() {
        return ad.number("Seconds");
    }

    public double cpuShare() {
        return ad.number("CpuSeconds") / seconds();
    }

    /** The share of the time in which it could have run, and had no CPU. */
    public double runQueueShare() {
        return ad.number("RunQueueSeconds") / seconds();
    }

    /** What is left of the duty cycle of the same stretch: waiting for a disk, a client or the network. */
    public double blockedShare(History history) {
        double duty = history.breakdown(time - (long) (1000 * seconds()), time)
                .map(Breakdown::duty)
                .orElse(Double.NaN);
        return Math.max(0, duty - cpuShare() - runQueueShare());
    }

    /** The cores that its query workers and history helpers used, along with any shadows that ended. */
    public double childCores() {
        return ad.number("ChildCpuSeconds") / seconds();
    }

    public double residentBytes() {
        return ad.number("ResidentBytes");
    }

    public double openFiles() {
        return ad.number("OpenFiles");
    }

    public double workers() {
        return ad.number("Workers");
    }

    public double helpers() {
        return ad.number("Helpers");
    }

    /** The fewest workers and helpers together at any look in the stretch. */
    public double leastBusyChildren() {
        return ad.number("LeastWorkersAndHelpers");
    }

    public double shadowBytes() {
        return ad.number("ShadowBytes");
    }

    /** The space on the file system of {@code SPOOL} or of {@code JOB_QUEUE_LOG}. */
    public double freeBytes(CondorSetting place) {
        return ad.number(place + "_Free");
    }

    public double totalBytes(CondorSetting place) {
        return ad.number(place + "_Total");
    }
}
