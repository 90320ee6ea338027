package scheddtop.sample;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import scheddtop.classad.Ad;
import scheddtop.classad.expr.Expression;
import scheddtop.sample.SlotCensus.Capacity;
import scheddtop.sample.SlotCensus.Claims;
import scheddtop.sample.SlotCensus.Free;

/** Sums slot ads as they stream by, keeping a few numbers per machine and none per slot. */
public final class SlotTally implements Consumer<Ad> {
    /** The attributes that are read. */
    public static final List<String> ATTRIBUTES = List.of(
            "Machine",
            "State",
            "Activity",
            "PartitionableSlot",
            "DynamicSlot",
            "RemoteScheddName",
            "JobUniverse",
            "Cpus",
            "Memory",
            "MemoryUsage",
            "ResidentSetSize",
            "ProportionalSetSizeKb",
            "EnteredCurrentActivity",
            "MyCurrentTime",
            "LastHeardFrom");

    private static final double LARGE_MIB = 2048;
    private static final int PARALLEL_UNIVERSE = 11;

    private final double collectorClock;
    private final Map<String, Holdings> bySchedd = new HashMap<>();
    private final Map<String, Fill> byMachine = new HashMap<>();
    private final Free[] free = Collections.nCopies(Capacity.SIZE_CLASSES.size(), new Free(0, 0, 0, 0))
            .toArray(new Free[0]);
    private long slots;
    private long memory;
    private long claimedMemory;
    private long memoryGiven;
    private long memoryUsed;
    private long measured;
    private long oversized;

    private static final class Fill {
        private long cores;
        private long claimed;

        int fillClass() {
            int last = Capacity.FILL_CLASSES.size() - 1;
            return claimed == 0 ? 0 : claimed >= cores ? last : (int) Math.ceil(4.0 * claimed / cores);
        }
    }

    private static final class Holdings {
        private final long[] notBusyByAge = new long[SlotCensus.IDLE_CLASSES.size()];
        private long slots;
        private long cores;
        private long parallel;
        private long longestIdle;
    }

    /** Takes the collector's time in seconds, against which it stamped the ads. */
    public SlotTally(double collectorClock) {
        this.collectorClock = collectorClock;
    }

    @Override
    public void accept(Ad slot) {
        long cores = (long) slot.numberOr("Cpus", 0);
        long size = (long) slot.numberOr("Memory", 0);
        Fill fill = byMachine.computeIfAbsent(slot.string("Machine"), machine -> new Fill());
        slots++;
        memory += size;
        fill.cores += cores;
        // A partitionable slot is what is left of its machine. Its dynamic slots carry the claims.
        boolean partitionable = slot.isTrue("PartitionableSlot");
        String state = slot.string("State");
        if (!partitionable && (state.equals("Claimed") || state.equals("Preempting"))) {
            fill.claimed += cores;
            claimedMemory += size;
            addClaim(slot, cores);
            addMemoryUse(slot, size);
        } else if (state.equals("Unclaimed") && cores > 0 && !slot.isTrue("DynamicSlot")) {
            int sizeClass = classOf(Capacity.SIZE_CLASSES, cores);
            free[sizeClass] = free[sizeClass].plus(new Free(partitionable ? 0 : 1, partitionable ? 1 : 0, cores, size));
        }
    }

    private void addClaim(Ad slot, long cores) {
        Holdings holdings = bySchedd.computeIfAbsent(slot.string("RemoteScheddName"), schedd -> new Holdings());
        holdings.slots++;
        holdings.cores += cores;
        if (slot.string("Activity").equals("Idle")) {
            // Each difference is between two readings of one clock.
            double entered = slot.number("EnteredCurrentActivity");
            long idle = (entered > 0 ? Math.max(0, (long) (slot.number("MyCurrentTime") - entered)) : 0)
                    + Math.max(0, (long) (collectorClock - slot.number("LastHeardFrom")));
            holdings.notBusyByAge[classOf(SlotCensus.IDLE_CLASSES, idle)]++;
            holdings.longestIdle = Math.max(holdings.longestIdle, idle);
        } else if (slot.number("JobUniverse") == PARALLEL_UNIVERSE) {
            holdings.parallel++;
        }
    }

    private void addMemoryUse(Ad slot, long given) {
        double used = Expression.of(slot, "MemoryUsage").evaluate(slot).asNumber();
        if (used >= 0 && !slot.string("Activity").equals("Idle")) {
            measured++;
            memoryGiven += given;
            memoryUsed += (long) used;
            oversized += given >= LARGE_MIB && used < given / 4.0 ? 1 : 0;
        }
    }

    /** The sums. Capacity is given only if the ads were of all the pool's slots. */
    public SlotCensus census(boolean allSlots) {
        Map<String, Claims> claims = new TreeMap<>();
        bySchedd.forEach((schedd, held) -> claims.put(
                schedd,
                new Claims(
                        held.slots,
                        held.cores,
                        held.parallel,
                        Arrays.stream(held.notBusyByAge).boxed().toList(),
                        held.longestIdle)));
        long[] byFill = new long[Capacity.FILL_CLASSES.size()];
        byMachine.values().forEach(fill -> byFill[fill.fillClass()]++);
        long cores = byMachine.values().stream().mapToLong(fill -> fill.cores).sum();
        long claimedCores =
                byMachine.values().stream().mapToLong(fill -> fill.claimed).sum();
        Capacity capacity = new Capacity(
                slots,
                cores,
                claimedCores,
                memory,
                claimedMemory,
                Arrays.stream(byFill).boxed().toList(),
                memoryGiven,
                memoryUsed,
                measured,
                oversized,
                List.of(free));
        return new SlotCensus(
                Collections.unmodifiableMap(claims),
                allSlots ? capacity : null,
                Arrays.stream(free).mapToLong(Free::cores).sum());
    }

    private static int classOf(List<Integer> lowerBounds, long value) {
        int found = 0;
        while (found + 1 < lowerBounds.size() && lowerBounds.get(found + 1) <= value) {
            found++;
        }
        return found;
    }
}
