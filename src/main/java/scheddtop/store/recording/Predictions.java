package scheddtop.store.recording;

import java.util.function.IntToDoubleFunction;
import scheddtop.classad.Ad;
import scheddtop.classad.Kind;
import scheddtop.classad.Layout;

/**
 * Works out the statistics that follow from others in the same ad, so that only the error has to be stored. An average is
 * its total over its count, and a recent total mostly rises as much as the lifetime's does.
 */
final class Predictions {
    private static final String RECENT = "Recent";
    private static final String AVERAGE = "Avg";
    private static final String RUNTIME = "Runtime";
    private static final int NONE = -1;

    private final int[] totals;
    /** Only an average has a count. */
    private final int[] counts;

    Predictions(Layout layout) {
        totals = new int[layout.size()];
        counts = new int[layout.size()];
        for (int slot = 0; slot < layout.size(); slot++) {
            String name = layout.name(slot);
            totals[slot] = NONE;
            counts[slot] = NONE;
            if (layout.kind(slot) != Kind.REAL) {
                continue;
            }
            if (name.startsWith(RECENT)) {
                totals[slot] = source(layout, name.substring(RECENT.length()));
            } else if (name.endsWith(RUNTIME + AVERAGE)) {
                String probe = name.substring(0, name.length() - RUNTIME.length() - AVERAGE.length());
                counts[slot] = source(layout, probe);
                totals[slot] = counts[slot] == NONE ? NONE : source(layout, probe + RUNTIME);
            }
        }
    }

    /** Nothing is predicted from a prediction, so the order of reading them does not matter. */
    private static int source(Layout layout, String name) {
        int slot = layout.slot(name);
        if (slot < 0 || !layout.kind(slot).isNumber()) {
            return NONE;
        }
        return layout.name(slot).startsWith(RECENT) || layout.name(slot).endsWith(AVERAGE) ? NONE : slot;
    }

    boolean covers(int slot) {
        return totals[slot] != NONE;
    }

    /** Takes the stream's last ad, and the numbers of the new one. */
    double of(int slot, Ad last, IntToDoubleFunction numbers) {
        double total = numbers.applyAsDouble(totals[slot]);
        double predicted = counts[slot] == NONE
                ? last.number(slot) + (total - last.number(totals[slot]))
                : total / numbers.applyAsDouble(counts[slot]);
        // The bits of a NaN differ from one processor to another.
        return Double.isFinite(predicted) ? predicted : 0;
    }
}
