package scheddtop.classad;

import static java.lang.Double.isNaN;

/** Comparisons of figures that may be unknown, which is NaN. */
public final class Known {
    private Known() {}

    /** Whether a figure is below a bound, or either is unknown. A rule then has nothing to say. */
    public static boolean fallsShort(double figure, double bound) {
        return figure < bound || isNaN(figure) || isNaN(bound);
    }

    /** Whether a count is zero, or unknown. */
    public static boolean showsNone(double count) {
        return count <= 0 || isNaN(count);
    }
}
