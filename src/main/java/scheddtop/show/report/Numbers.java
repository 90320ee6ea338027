package scheddtop.show.report;

import java.math.BigDecimal;
import java.math.RoundingMode;
import scheddtop.measure.stats.Metric;

/** Numbers as programs read them. */
final class Numbers {
    private Numbers() {}

    /** Every digit, and no point for a whole number. */
    static String exact(double value) {
        return value == Math.rint(value) && Math.abs(value) < 1e15
                ? Long.toString((long) value)
                : Double.toString(value);
    }

    /** To six decimals, without an exponent; empty if unknown. */
    static String plain(double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                        .setScale(6, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .toPlainString()
                : "";
    }

    /** A metric's id with its unit, as the exports name it. */
    static String nameOf(Metric metric) {
        return metric.id()
                + switch (metric.unit()) {
                    case SHARE -> "_ratio";
                    case SECONDS, AGE -> "_seconds";
                    case BYTES -> "_bytes";
                    case PER_SECOND -> "_per_second";
                    case COUNT, TIMES, PLAIN -> "";
                };
    }
}
