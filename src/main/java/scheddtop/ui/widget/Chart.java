package scheddtop.ui.widget;
import scheddtop.text.Sparkline;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import scheddtop.history.Aggregate;
import scheddtop.history.TimeAxis;
import scheddtop.terminal.Area;
import scheddtop.terminal.Canvas;
import scheddtop.terminal.StyleRole;
import scheddtop.text.TimeFormat;
import scheddtop.text.Unit;

/** A chart over time: a scale on the left, times below, and marks for gaps, restarts and the cursor. */
public final class Chart {
    /** The columns that the scale takes. */
    public static final int MARGIN = 6;

    private static final int EIGHTHS = 8;
    private static final char THRESHOLD = '╌';
    private static final List<Long> TICKS = Stream.of(
                    10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200)
            .map(seconds -> seconds * 1000L)
            .toList();

    /** Values by column, NaN in a gap. The letter tells it from the others where colour cannot. */
    public record Series(String label, char letter, StyleRole role, double[] values) {
        public double peak() {
            return Arrays.stream(values).filter(Double::isFinite).reduce(NaN, Aggregate.HIGHEST::of);
        }
    }

    private final Canvas canvas;
    private final Canvas plot;
    private final TimeAxis axis;
    private final double top;

    /** Draws the axes. Shares are always on a scale of 0 to 100%; anything else is scaled to hold the series. */
    public Chart(Canvas canvas, TimeAxis axis, Unit unit, List<Series> series) {
        this.canvas = canvas;
        this.plot = canvas.part(new Area(MARGIN, 0, axis.columns(), canvas.height() - 1));
        this.axis = axis;
        double highest = series.stream().mapToDouble(Series::peak).reduce(0, Aggregate.HIGHEST::of);
        this.top = unit == Unit.SHARE ? 1 : roundUp(highest, unit);
        drawScale(unit);
        drawTimes();
    }

    /** One series, filled. */
    public void area(double[] values, DoubleFunction<StyleRole> roleAtHeight) {
        for (int x = 0; x < values.length; x++) {
            int eighths =
                    isNaN(values[x]) ? 0 : Math.max(1, (int) Math.round(values[x] / top * plot.height() * EIGHTHS));
            for (int level = 0; level * EIGHTHS < eighths; level++) {
                plot.put(
                        x,
                        row(level),
                        Sparkline.block(eighths - level * EIGHTHS),
                        roleAtHeight.apply(Math.min(values[x], (level + 0.5) * top / plot.height())));
            }
        }
    }

    /** Several series as lines, each ending in its letter. The first is drawn on top. */
    public void lines(List<Series> series) {
        for (int i = series.size() - 1; i >= 0; i--) {
            Series one = series.get(i);
            int end = -1;
            for (int x = 0; x < one.values().length; x++) {
                if (!isNaN(one.values()[x])) {
                    join(x, level(one.values()[x > 0 && end == x - 1 ? end : x]), level(one.values()[x]), one.role());
                    end = x;
                }
            }
            if (end >= 0) {
                plot.put(end, row(level(one.values()[end])), one.letter(), one.role());
            }
        }
    }

    /** Series on top of each other. Each cell shows the one that fills most of it. */
    public void stack(List<Series> series) {
        double cell = top / Math.max(1, plot.height());
        for (int x = 0; x < axis.columns(); x++) {
            for (int level = 0; level < plot.height(); level++) {
                Series largest = null;
                double most = 0;
                double below = 0;
                for (Series one : series) {
                    double part = Math.min(below + one.values()[x], (level + 1) * cell) - Math.max(below, level * cell);
                    largest = part > most ? one : largest;
                    most = part > most ? part : most;
                    below += one.values()[x];
                }
                int eighths = (int) Math.round((below / cell - level) * EIGHTHS);
                if (largest != null && (eighths > 0 || level == 0)) {
                    plot.put(
                            x,
                            row(level),
                            plot.hasColour() || eighths < EIGHTHS / 2 ? Sparkline.block(eighths) : largest.letter(),
                            largest.role());
                }
            }
        }
    }

    /** A dashed line, behind the series and the other marks. */
    public void threshold(double value) {
        int y = row(Math.min(plot.height() - 1, (int) (value / top * plot.height())));
        for (int x = 0; x < axis.columns(); x++) {
            behind(x, y, THRESHOLD, StyleRole.DIM);
        }
    }

    /** Dots where there is no value, from the time at which there could have been. */
    public void gaps(double[] values, long since, long until) {
        for (int x = Math.max(0, axis.columnOf(since + 1));
                x <= Math.min(values.length - 1, axis.columnOf(until));
                x++) {
            if (isNaN(values[x])) {
                behind(x, row(0), '·', StyleRole.DIM);
            }
        }
    }

    /** A dotted line with a letter on top. */
    public void mark(long time, char letter, StyleRole role) {
        rule(axis.columnOf(time), '┊', role);
        plot.put(axis.columnOf(time), 0, letter, role);
    }

    public void cursor(long time) {
        int x = axis.columnOf(time);
        if (x >= 0 && x < axis.columns()) {
            rule(x, '│', StyleRole.TITLE);
            IntStream.range(0, plot.height()).forEach(y -> plot.tint(x, y, StyleRole.TITLE));
            eraseTimeAt(MARGIN + x);
            canvas.put(MARGIN + x, plot.height(), '▲', StyleRole.TITLE);
        }
    }

    /** A time with a digit covered would read as another. */
    private void eraseTimeAt(int x) {
        if (x >= 0 && x < canvas.width() && canvas.height() > 0 && !canvas.shows(x, plot.height(), ' ')) {
            canvas.put(x, plot.height(), ' ', StyleRole.DIM);
            eraseTimeAt(x - 1);
            eraseTimeAt(x + 1);
        }
    }

    private void join(int x, int from, int to, StyleRole role) {
        for (int level = Math.min(from, to) + 1; level < Math.max(from, to); level++) {
            plot.put(x, row(level), '│', role);
        }
        plot.put(x, row(from), to > from ? '╯' : '╮', role);
        plot.put(x, row(to), to == from ? '─' : to > from ? '╭' : '╰', role);
    }

    private void rule(int x, char glyph, StyleRole role) {
        for (int y = 0; y < plot.height(); y++) {
            behind(x, y, glyph, role);
        }
    }

    private void behind(int x, int y, char glyph, StyleRole role) {
        if (plot.shows(x, y, ' ') || plot.shows(x, y, THRESHOLD)) {
            plot.put(x, y, glyph, role);
        }
    }

    private int level(double value) {
        return (int) Math.round(Math.max(0, value) / top * (plot.height() - 1));
    }

    private int row(int level) {
        return plot.height() - 1 - level;
    }

    private void drawScale(Unit unit) {
        int last = plot.height() - 1;
        for (int y = 0; y <= last; y++) {
            boolean labelled = y == 0 || y == last || (y == last / 2 && (last % 2 == 0 ? last >= 4 : last >= 9));
            String label = labelled ? brief(y == 0 ? top : y == last ? 0 : top / 2, unit) : "";
            canvas.put(MARGIN - 1 - label.length(), y, label, StyleRole.DIM);
            canvas.put(MARGIN - 1, y, labelled ? '┤' : '│', StyleRole.BORDER);
        }
    }

    private void drawTimes() {
        long tick = TICKS.stream()
                .filter(length -> length / axis.step() >= (length < 60_000 ? 13 : 10))
                .findFirst()
                .orElse(86_400_000L);
        for (long time = (Math.floorDiv(axis.start(), tick) + 1) * tick; time <= axis.end(); time += tick) {
            String label = TimeFormat.clock(time).substring(0, tick < 60_000 ? 8 : 5);
            int x = MARGIN + axis.columnOf(time) - label.length() / 2;
            if (x + label.length() <= canvas.width()) {
                canvas.put(x, plot.height(), label, StyleRole.DIM);
            }
        }
    }

    /** A label that fits the margin. */
    private static String brief(double value, Unit unit) {
        if (unit == Unit.SHARE || unit == Unit.SECONDS || unit == Unit.BYTES) {
            return unit.format(value);
        }
        int thousands = value < 1000 ? 0 : Math.min(4, (int) Math.log10(value) / 3);
        return (Unit.fixed(value / Math.pow(1000, thousands), 2).replaceFirst("\\.?0+$", "")
                        + " kMGT".charAt(thousands))
                .strip();
    }

    /** The next round number, so that the scale seldom changes and its middle is round too. */
    private static double roundUp(double highest, Unit unit) {
        double least = unit == Unit.SECONDS ? 0.01 : 2;
        double base = unit == Unit.BYTES ? 2 : 10;
        double magnitude = Math.pow(base, Math.floor(Math.log(Math.max(least, highest)) / Math.log(base)));
        return DoubleStream.of(1, 2, 4, 6, 10)
                .map(factor -> factor * magnitude)
                .filter(round -> round >= Math.max(least, highest))
                .findFirst()
                .orElse(highest);
    }
}
