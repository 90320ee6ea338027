package scheddtop.sample;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import scheddtop.classad.Ad;

/** One thing learnt about a pool. */
public sealed interface Sample {
    /** Milliseconds since the epoch, on a clock that never steps. */
    long time();

    /** The one daemon that this is about, if it is about one. */
    default Optional<DaemonId> subject() {
        return Optional.ofNullable(
                this instanceof Reading reading
                        ? reading.daemon()
                        : this instanceof Failure failure ? failure.daemon() : null);
    }

    /**
     * A daemon's answer.
     *
     * @param submitters a schedd's submitter ads, from the same poll
     */
    record Reading(long time, DaemonId daemon, Source source, Ad ad, List<Ad> submitters, Poll poll)
            implements Sample {}

    /**
     * A poll that failed, or that is still waiting.
     *
     * @param since when the daemon was first asked in vain
     */
    record Failure(long time, DaemonId daemon, State state, long since, String reason) implements Sample {}

    /**
     * The daemons that a collector knows, with its copies of their ads.
     *
     * @param collectorClock the collector's own time in seconds, against which its timestamps are read
     */
    record Listing(long time, String pool, double collectorClock, Map<DaemonId, Ad> copies, List<Ad> negotiators)
            implements Sample {}

    /** No collector of a pool answered. */
    record CollectorLost(long time, String pool, String reason) implements Sample {}

    /** A pool's slots, summed. */
    record Slots(long time, String pool, SlotCensus census) implements Sample {}
}
