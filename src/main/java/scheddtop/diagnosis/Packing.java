package scheddtop.diagnosis;

import scheddtop.sample.SlotCensus.Capacity;
import scheddtop.text.Unit;

/** Says in a sentence whether jobs are spread or packed, and whether they fit their slots. */
public final class Packing {
    private Packing() {}

    public static String spread(Capacity pool) {
        long empty = pool.machinesByFill().get(0);
        long inUse = pool.machines() - empty;
        if (inUse == 0) {
            return "No core is claimed.";
        }
        long halfOrLess = pool.machinesByFill().get(1) + pool.machinesByFill().get(2);
        boolean spread = halfOrLess * 2 > inUse;
        return (spread ? "Jobs are spread: " : "Jobs are packed: ")
                + Unit.COUNT.format((double) (spread ? halfOrLess : inUse - halfOrLess)) + " of "
                + Unit.count((double) inUse, "machine") + " in use " + (spread ? "at most" : "more than")
                + " half full.";
    }

    public static String fit(Capacity pool) {
        if (pool.memoryGiven() == 0) {
            return "No busy slot reports its memory use.";
        }
        return "Jobs use " + Unit.SHARE.format((double) pool.memoryUsed() / pool.memoryGiven())
                + " of their memory; " + Unit.COUNT.format((double) pool.oversized()) + " of "
                + Unit.COUNT.format((double) pool.measured()) + " got 2G or more and use under a quarter.";
    }
}
