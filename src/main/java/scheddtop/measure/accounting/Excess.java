package scheddtop.measure.accounting;

import java.util.Objects;

/** Says how a row differs from what the same daemon did for the rest of its life. */
public final class Excess {
    private static final double NOTABLE_SHARE = 0.05;
    private static final double NOTABLE_FACTOR = 3;
    private static final double LARGEST_FACTOR = 100;

    private Excess() {}

    /** Such as "12x, more calls"; empty if the row is small or as usual, or the daemon is too young to have a usual. */
    public static String of(HotSpot row, Breakdown window, Breakdown lifetime) {
        double earlierSeconds = lifetime.seconds() - window.seconds();
        if (row.seconds() < NOTABLE_SHARE * window.seconds() || earlierSeconds < 2 * window.seconds()) {
            return "";
        }
        HotSpot ever = lifetime.spots().stream()
                .filter(spot -> spot.probe().title().equals(row.probe().title())
                        && Objects.equals(spot.probe().user(), row.probe().user()))
                .reduce(HotSpot::plus)
                .orElse(row);
        double factor =
                (row.seconds() / window.seconds()) / (Math.max(0, ever.seconds() - row.seconds()) / earlierSeconds);
        if (factor < NOTABLE_FACTOR || factor >= LARGEST_FACTOR) {
            return factor < NOTABLE_FACTOR ? "" : "new";
        }
        double calls = Calls.of(row, window).count();
        double callFactor = (calls / window.seconds())
                / (Math.max(0, Calls.of(ever, lifetime).count() - calls) / earlierSeconds);
        return Math.round(factor) + "x"
                + (Double.isNaN(callFactor)
                        ? ""
                        : callFactor * callFactor >= factor ? ", more calls" : ", slower calls");
    }
}
