package scheddtop.measure.stats;

import static java.lang.Double.NaN;

import java.util.Optional;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.history.History;
import scheddtop.sample.topic.HostUsage;

/** What the schedd's own machine says of its process, as shares of the time. A figure that could not be read is NaN. */
public record Host(long time, HostUsage usage) {
    public static Optional<Host> of(Daemon daemon, long now) {
        return daemon.evidence().current(HostUsage.TOPIC, now).map(latest -> new Host(latest.time(), latest.summary()));
    }

    /** False where the schedd is on this machine but its process is hidden, as by hidepid or a container. */
    public boolean isVisible() {
        return usage.pid() > 0;
    }

    public double cpuShare() {
        return usage.cpuSeconds() / usage.seconds();
    }

    /** The share of the time in which it could have run, and had no CPU. */
    public double runQueueShare() {
        return usage.runQueueSeconds() / usage.seconds();
    }

    /** What is left of the duty cycle of the same stretch: waiting for a disk, a client or the network. */
    public double blockedShare(History history) {
        double duty = history.breakdown(time - (long) (1000 * usage.seconds()), time)
                .map(Breakdown::duty)
                .orElse(NaN);
        return Math.max(0, duty - cpuShare() - runQueueShare());
    }

    /** The cores that its query workers and history helpers used, along with any shadows that ended. */
    public double childCores() {
        return usage.childCpuSeconds() / usage.seconds();
    }
}
