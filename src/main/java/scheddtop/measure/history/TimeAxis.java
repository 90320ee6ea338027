package scheddtop.measure.history;

import static java.lang.Double.NaN;

import java.util.Arrays;

/** Time cut into equal columns. Column {@code i} runs from just after {@code start + i * step} to the next boundary. */
public record TimeAxis(long start, long step, int columns) {
    /** Boundaries fall on multiples of the step, so that a chart scrolls by whole columns and does not shimmer. */
    public static TimeAxis ending(long end, long spanMillis, int columns) {
        int count = Math.max(1, columns);
        long step = Math.max(1, (spanMillis + count - 1) / count);
        return new TimeAxis((Math.floorDiv(end - 1, step) + 1 - count) * step, step, count);
    }

    public long end() {
        return startOf(columns);
    }

    public long startOf(int column) {
        return start + column * step;
    }

    /** A value for each column, all of them unknown. */
    public double[] blank() {
        double[] values = new double[columns];
        Arrays.fill(values, NaN);
        return values;
    }

    /** Raises to a height the columns that overlap the time after {@code from}, up to and including {@code to}. */
    public void raise(double[] peaks, long from, long to, double height) {
        int last = Math.min(columnOf(to), columns - 1);
        for (int column = Math.max(0, columnOf(from + 1)); column <= last; column++) {
            peaks[column] = Aggregate.HIGHEST.of(peaks[column], height);
        }
    }

    /** The column that holds a time: -1 before the first, {@code columns} after the last. */
    public int columnOf(long time) {
        return (int) Math.max(-1, Math.min(columns, Math.floorDiv(time - 1 - start, step)));
    }

    public boolean holds(long time) {
        return time > start && time <= end();
    }
}
