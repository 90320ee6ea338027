package scheddtop.collect.pool;

import java.util.function.LongSupplier;
import scheddtop.collect.cedar.AdType;
import scheddtop.collect.cedar.Query;
import scheddtop.collect.cedar.QueryException;
import scheddtop.sample.Sample;
import scheddtop.sample.SlotTally;

/** Counts one pool's slots now and then: only the claimed ones that are not busy, unless someone wants them all. */
final class SlotSurvey {
    private static final Query ALL =
            Query.of(AdType.STARTD).select(SlotTally.ATTRIBUTES).streamed();
    private static final Query NOT_BUSY =
            ALL.where("State == \"Claimed\" && Activity == \"Idle\" && PartitionableSlot =!= true");
    /** A few free slots are enough to show that waiting jobs could have had one. */
    private static final Query SOME_FREE = ALL.where(
                    "State == \"Unclaimed\" && Cpus > 0 && Memory > 0 && DynamicSlot =!= true")
            .first(100);

    /** The collector is left alone for at least this many times as long as it took to answer. */
    private static final int REST_FACTOR = 30;

    private static final int LISTINGS_BETWEEN_BACKGROUND_SURVEYS = 2;

    private final Replicas collectors;
    private final LongSupplier clock;
    private long nextSurvey;
    private long nextFullSurvey;

    SlotSurvey(Replicas collectors, LongSupplier clock) {
        this.collectors = collectors;
        this.clock = clock;
    }

    boolean isDue(boolean allSlots) {
        return clock.getAsLong() >= (allSlots ? nextFullSurvey : nextSurvey);
    }

    Sample.Slots take(long listingMillis, boolean allSlots, double collectorClock) throws QueryException {
        long start = clock.getAsLong();

        SlotTally tally = new SlotTally(collectorClock);
        try {
            collectors.query(allSlots ? ALL : NOT_BUSY, tally);
            if (!allSlots) {
                collectors.query(SOME_FREE, tally);
            }
        } finally {
            long rest = (clock.getAsLong() - start) * REST_FACTOR;
            nextSurvey = start + Math.max(rest, listingMillis * LISTINGS_BETWEEN_BACKGROUND_SURVEYS);
            nextFullSurvey = allSlots ? start + Math.max(rest, listingMillis) : nextFullSurvey;
        }
        return new Sample.Slots(clock.getAsLong(), collectors.name(), tally.census(allSlots));
    }
}
