package scheddtop.diagnosis;

import scheddtop.sample.SlotCensus.Capacity;
import scheddtop.stats.Unit;

/** Says in a sentence whether jobs are spread or packed, and whether they fit their slots. */
public final class Packing {
    private Packing() {}

    public static String spread(Capacity pool) {
        long empty = pool.machinesByFill().get(0);
        long full = pool.machinesByFill().get(Capacity.FILL_CLASSES.size() - 1);
        long inUse = pool.machines() - empty;
        if (inUse == 0) {
            return "No core is claimed.";
        }
        long halfOrLess = pool.machinesByFill().get(1) + pool.machinesByFill().get(2);
        return (halfOrLess * 2 > inUse ? "Jobs are spread" : "Jobs are packed") + ": of "
                + Unit.count((double) inUse, "machine") + " in use, " + Unit.COUNT.format((double) full) + " full and "
                + Unit.COUNT.format((double) halfOrLess) + " at most half full.";
    }

    public static String fit(Capacity pool) {
        if (pool.memoryGiven() == 0) {
            return "No busy slot reports its memory use.";
        }
        return "Jobs use " + Unit.SHARE.format((double) pool.memoryUsed() / pool.memoryGiven())
                + " of the memory they were given; " + Unit.COUNT.format((double) pool.oversized()) + " of "
                + Unit.count((double) pool.measured(), "busy slot") + " have 2G or more and use under a quarter.";
    }
}
