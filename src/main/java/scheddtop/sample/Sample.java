package scheddtop.sample;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import scheddtop.classad.Ad;

/** One thing learnt about a pool. */
public sealed interface Sample {
    /** Milliseconds since the epoch, on a clock that never steps. */
    long time();

    /** A method for each kind of sample, so that whoever forgets a kind does not compile. */
    interface Visitor<R> {
        R reading(Reading reading);

        R failure(Failure failure);

        R listing(Listing listing);

        R collectorLost(CollectorLost lost);

        R slots(Slots slots);

        R evidence(Evidence evidence);

        R poolEvidence(PoolEvidence evidence);

        R departure(Departure departure);
    }

    <R> R accept(Visitor<R> visitor);

    /** The attributes that it holds, as a measure of its size. */
    default long weight() {
        return 1;
    }

    /** The daemon whose poll this is the outcome of, if it is one. */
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
    record Reading(long time, DaemonId daemon, Source source, Ad ad, List<Ad> submitters, Poll poll) implements Sample {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.reading(this);
        }

        @Override
        public long weight() {
            return ad.size() + weightOf(submitters);
        }
    }

    /**
     * A poll that failed, or that is still waiting.
     *
     * @param since when the daemon was first asked in vain
     */
    record Failure(long time, DaemonId daemon, State state, long since, String reason) implements Sample {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.failure(this);
        }
    }

    /**
     * The daemons that a collector knows, with its copies of their ads.
     *
     * @param collectorClock the collector's own time in seconds, against which its timestamps are read
     */
    record Listing(long time, String pool, double collectorClock, Map<DaemonId, Ad> copies, List<Ad> negotiators)
            implements Sample {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.listing(this);
        }

        @Override
        public long weight() {
            return weightOf(copies.values());
        }
    }

    /** No collector of a pool answered. */
    record CollectorLost(long time, String pool, String reason) implements Sample {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.collectorLost(this);
        }
    }

    /** A pool's slots, summed. */
    record Slots(long time, String pool, SlotCensus census) implements Sample {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.slots(this);
        }
    }

    /** The stored form of evidence about one pool. */
    record PoolEvidence(long time, String pool, String topic, Map<String, Ad> ads) implements Sample {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.poolEvidence(this);
        }

        @Override
        public long weight() {
            return weightOf(ads.values());
        }
    }

    /** The stored form of evidence about one daemon: named ads, which replace the earlier ones on their topic. */
    record Evidence(long time, DaemonId daemon, String topic, Map<String, Ad> ads) implements Sample {

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.evidence(this);
        }

        @Override
        public long weight() {
            return weightOf(ads.values());
        }
    }

    /** A daemon is no longer watched, and is to be forgotten. */
    record Departure(long time, DaemonId daemon) implements Sample {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.departure(this);
        }
    }

    private static long weightOf(Collection<Ad> ads) {
        long attributes = 1;
        for (Ad ad : ads) {
            attributes += ad.size();
        }
        return attributes;
    }
}
