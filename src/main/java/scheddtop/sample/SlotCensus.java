package scheddtop.sample;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A pool's slots as its collector reports them, summed.
 *
 * @param claims by the name of the schedd that holds them
 * @param capacity present only if all slots were counted; otherwise the claims cover just the slots that are not busy
 * @param freeCores at least so many cores are unclaimed
 */
public record SlotCensus(
        Map<String, Claims> claims, @Nullable Capacity capacity, long freeCores) {
    /** How long a claimed slot has not been busy: the lower bounds of the classes, in seconds. */
    public static final List<Integer> IDLE_CLASSES = List.of(0, 30, 60, 120, 300, 600, 1200, 3600, 4 * 3600);

    /**
     * One schedd's slots.
     * @param parallel the busy slots of parallel jobs, each of which has one shadow for all its slots
     *
     * @param notBusyByAge the slots in each of {@link #IDLE_CLASSES}
     */
    public record Claims(long slots, long cores, long parallel, List<Long> notBusyByAge, long longestIdleSeconds) {
        public static final Claims NONE = new Claims(0, 0, 0, Collections.nCopies(IDLE_CLASSES.size(), 0L), 0);

        public Claims plus(Claims other) {
            return new Claims(
                    slots + other.slots,
                    cores + other.cores,
                    parallel + other.parallel,
                    pairwise(notBusyByAge, other.notBusyByAge, Long::sum),
                    Math.max(longestIdleSeconds, other.longestIdleSeconds));
        }

        /** How many more busy slots there are than so many shadows could account for; negative if there are fewer. */
        public double slotsBeyond(double shadows) {
            long busy = slots - notBusy();
            long fewestShadows = busy - Math.max(0, parallel - 1);
            return shadows > busy ? busy - shadows : Math.max(0, fewestShadows - shadows);
        }

        public long notBusy() {
            return notBusyFor(0);
        }

        /** The slots known to have been idle for at least so long. */
        public long notBusyFor(double seconds) {
            return IntStream.range(0, notBusyByAge.size())
                    .filter(i -> IDLE_CLASSES.get(i) >= seconds)
                    .mapToLong(notBusyByAge::get)
                    .sum();
        }
    }

    /**
     * All slots. Memory is in MiB.
     *
     * @param machinesByFill machines by the share of their cores that is claimed, in the classes of {@link #FILL_CLASSES}
     * @param memoryGiven the memory of the busy slots that report their use
     * @param oversized those of them with at least 2 GiB that use under a quarter of it
     * @param free unclaimed slots by size, in the classes of {@link #SIZE_CLASSES}
     */
    public record Capacity(
            long slots,
            long cores,
            long claimedCores,
            long memory,
            long claimedMemory,
            List<Long> machinesByFill,
            long memoryGiven,
            long memoryUsed,
            long measured,
            long oversized,
            List<Free> free) {
        public static final List<String> FILL_CLASSES = List.of("empty", "1-25%", "26-50%", "51-75%", "76-99%", "full");
        /** The lower bounds of the classes, in cores. */
        public static final List<Integer> SIZE_CLASSES = List.of(1, 2, 4, 8, 16, 32);

        /** Two pools together. */
        public Capacity plus(Capacity other) {
            return new Capacity(
                    slots + other.slots,
                    cores + other.cores,
                    claimedCores + other.claimedCores,
                    memory + other.memory,
                    claimedMemory + other.claimedMemory,
                    pairwise(machinesByFill, other.machinesByFill, Long::sum),
                    memoryGiven + other.memoryGiven,
                    memoryUsed + other.memoryUsed,
                    measured + other.measured,
                    oversized + other.oversized,
                    pairwise(free, other.free, Free::plus));
        }

        public long machines() {
            return machinesByFill.stream().mapToLong(Long::longValue).sum();
        }
    }

    /** The free slots of one size: static ones, and what is left of partitionable ones. */
    public record Free(long staticSlots, long partitionableSlots, long cores, long memory) {
        Free plus(Free other) {
            return new Free(
                    staticSlots + other.staticSlots,
                    partitionableSlots + other.partitionableSlots,
                    cores + other.cores,
                    memory + other.memory);
        }
    }

    private static <T> List<T> pairwise(List<T> these, List<T> those, BinaryOperator<T> combine) {
        return IntStream.range(0, these.size())
                .mapToObj(i -> combine.apply(these.get(i), those.get(i)))
                .toList();
    }
}
