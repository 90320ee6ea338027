package scheddtop.measure.history;

import static java.lang.Double.isNaN;

/** How several values of one metric combine. */
public enum Aggregate {
    SUM,
    /** They do not add up; a chart of the pool shows the highest. */
    HIGHEST;

    /** Combines two values, either of which may be absent. */
    public double of(double a, double b) {
        return isNaN(a) ? b : isNaN(b) ? a : this == SUM ? a + b : Math.max(a, b);
    }
}
