package scheddtop.measure.stats;

import scheddtop.sample.SlotCensus.Capacity;
import scheddtop.text.Unit;

/** Says in a sentence whether jobs are spread or packed, and whether they fit their slots. */
public final class Packing {
    /** Fewer machines or jobs than this show no pattern. */
    private static final int FEWEST = 5;

    private Packing() {}

    public static String spread(Capacity pool) {
        long empty = pool.machinesByFill().get(0);
        long inUse = pool.machines() - empty;
        if (inUse == 0) {
            return "No core is claimed.";
        }
        if (inUse < FEWEST) {
            return Unit.COUNT.format((double) inUse) + " of " + Unit.count((double) pool.machines(), "machine")
                    + (inUse == 1 ? " is" : " are") + " in use.";
        }
        long halfOrLess = pool.machinesByFill().get(1) + pool.machinesByFill().get(2);
        boolean spread = halfOrLess * 2 > inUse;
        return (spread ? "Jobs are spread: " : "Jobs are packed: ")
                + Unit.COUNT.format((double) (spread ? halfOrLess : inUse - halfOrLess)) + " of "
                + Unit.count((double) inUse, "machine") + " in use are " + (spread ? "at most" : "more than")
                + " half full.";
    }

    public static String fit(Capacity pool) {
        if (pool.memoryGiven() == 0 || pool.measured() < FEWEST) {
            return "Too few jobs report their memory use to judge it.";
        }
        String use = "Jobs use " + Unit.SHARE.format((double) pool.memoryUsed() / pool.memoryGiven())
                + " of the memory that they asked for";
        return pool.oversized() == 0
                ? use + "."
                : use + "; " + Unit.COUNT.format((double) pool.oversized()) + " with 2G or more use under a quarter.";
    }
}
