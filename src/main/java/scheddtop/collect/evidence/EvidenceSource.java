package scheddtop.collect.evidence;

import scheddtop.diagnosis.DaemonUpdate;
import scheddtop.measure.stats.Daemon;
import scheddtop.sample.DaemonId;
import scheddtop.sample.SampleSource;

/**
 * A source of samples that is guided by what the monitor finds. All its methods are called on the monitor's thread, and
 * it delivers its samples there too, so none of them may block.
 */
public interface EvidenceSource extends SampleSource {
    /** Learns the latest about a daemon, and may begin to fetch more. */
    void observe(DaemonUpdate update);

    /** A person asks why. */
    default void ask(DaemonId daemon) {}

    /** A daemon is no longer watched. */
    void forget(DaemonId daemon);

    /** Whether something is on its way that a report should wait for. */
    boolean isGathering(Daemon daemon);

    @Override
    default void close() {}
}
