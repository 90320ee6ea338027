package scheddtop.collect.waiting;

import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.AdType;
import scheddtop.collect.cedar.Query;
import scheddtop.collect.cedar.QueryException;
import scheddtop.collect.pool.CentralManager;
import scheddtop.measure.matching.Slots;

/** One pool's slots, fetched once for all the jobs that are asked about at one time. */
final class SlotCache {
    /** A limit on the answer would make the collector scan in its main process, so there is none. */
    private static final Query WHOLE_SLOTS =
            Query.of(AdType.STARTD).where("DynamicSlot =!= true").streamed();

    /** The collector is left alone for so many times as long as it took to answer. */
    private static final int REST_FACTOR = 30;

    /** So many values take about half of the default heap. */
    private static final long MOST_VALUES = 7_000_000;

    private final CentralManager manager;
    private final LongSupplier clock;

    /** They are large, and are given up rather than run out of memory. */
    private SoftReference<Slots> kept = new SoftReference<>(null);

    private Set<String> attributes = Set.of();
    private long keptUntil;

    SlotCache(CentralManager manager, LongSupplier clock) {
        this.manager = manager;
        this.clock = clock;
    }

    /** Nothing if the collector declines, or if the slots are of too many kinds to hold. */
    synchronized Optional<Slots> with(Set<String> wanted) throws InterruptedException {
        Slots slots = kept.get();
        long began = clock.getAsLong();
        if (slots != null && began < keptUntil && attributes.containsAll(wanted)) {
            return Optional.of(slots);
        }
        kept.clear();
        Kinds kinds = new Kinds();
        try {
            manager.askCollector(WHOLE_SLOTS.select(List.copyOf(wanted)), kinds);
        } catch (QueryException e) {
            return Optional.empty();
        }
        if (kinds.values > MOST_VALUES) {
            return Optional.empty();
        }
        keptUntil = began + REST_FACTOR * (clock.getAsLong() - began);
        attributes = wanted;
        Slots fetched = new Slots(kinds.counts);
        kept = new SoftReference<>(fetched);
        return Optional.of(fetched);
    }

    /** Counts the slots that are alike, as they stream by. */
    private static final class Kinds implements Consumer<Ad> {
        private final Map<Ad, Integer> counts = new LinkedHashMap<>();
        private long values;

        @Override
        public void accept(Ad slot) {
            if (values <= MOST_VALUES && counts.merge(slot, 1, Integer::sum) == 1) {
                values += slot.size();
            }
        }
    }
}
