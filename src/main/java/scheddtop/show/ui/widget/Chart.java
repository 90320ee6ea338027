package scheddtop.show.ui.widget;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import scheddtop.measure.history.Aggregate;
import scheddtop.measure.history.TimeAxis;
import scheddtop.show.terminal.Area;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.text.Sparkline;
import scheddtop.text.Unit;

/** A chart over time, with a scale on the left and marks for gaps, events and the cursor. */
public final class Chart {
    /** The columns that the scale takes. */
    public static final int MARGIN = 6;

    private static final int EIGHTHS = 8;
    private static final char THRESHOLD = '╌';

    /** A stack that is lower than this is drawn as a faint floor, since its colours would only be noise. */
    private static final double FAINT_SHARE = 0.03;

    /** Values by column, NaN in a gap. The letter tells it from the others where colour cannot. */
    public record Series(String label, char letter, StyleRole role, double[] values) {
        public double peak() {
            return Arrays.stream(values).filter(Double::isFinite).reduce(NaN, Aggregate.HIGHEST::of);
        }
    }

    private final Canvas scale;
    private final Canvas plot;
    private final TimeAxis axis;

    public Chart(Canvas canvas, TimeAxis axis) {
        this.scale = canvas.part(canvas.area().left(MARGIN));
        this.plot = canvas.part(new Area(MARGIN, 0, axis.columns(), canvas.height()));
        this.axis = axis;
        IntStream.range(0, canvas.height()).forEach(y -> scale.put(MARGIN - 1, y, '│', StyleRole.BORDER));
    }

    public int height() {
        return plot.height();
    }

    /** Each series filled in a band of its own and on a scale of its own, so that none hides another. */
    public void bands(List<Series> series, Unit unit) {
        for (int i = 0; i < series.size(); i++) {
            Series one = series.get(i);
            Area band = plot.area().row(i, series.size());
            double top = roundUp(Aggregate.HIGHEST.of(one.peak(), 0), unit);
            label(band.y(), brief(top, unit), series.size() > 1 ? one.role() : StyleRole.DIM);
            if (series.size() > 1 && !plot.hasColour()) {
                scale.put(MARGIN - 1, band.y(), one.letter(), one.role());
            }
            for (int x = 0; x < axis.columns(); x++) {
                double value = one.values()[x];
                // A full band stops just short of the one above it.
                int eighths = isNaN(value)
                        ? 0
                        : Math.max(1, (int) Math.round(value / top * (band.height() * EIGHTHS - (i > 0 ? 2 : 0))));
                for (int level = 0; level * EIGHTHS < eighths && level < band.height(); level++) {
                    plot.put(
                            x,
                            band.y() + band.height() - 1 - level,
                            Sparkline.block(eighths - level * EIGHTHS),
                            value > 0 ? one.role() : StyleRole.BORDER);
                }
            }
        }
    }

    /** Shares from 0 to 1 on top of each other. Each cell shows the one that fills most of it. */
    public void stack(List<Series> series) {
        label(plot.height() - 1, "0%", StyleRole.DIM);
        label(0, "100%", StyleRole.DIM);
        if (plot.height() >= 7) {
            label((plot.height() - 1) / 2, "50%", StyleRole.DIM);
        }
        double cell = 1.0 / Math.max(1, plot.height());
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
                if (largest == null || (eighths <= 0 && level > 0)) {
                    break;
                }
                plot.put(
                        x,
                        plot.height() - 1 - level,
                        plot.hasColour() || eighths < EIGHTHS / 2 ? Sparkline.block(eighths) : largest.letter(),
                        below < FAINT_SHARE ? StyleRole.BORDER : largest.role());
            }
        }
    }

    /** A dashed line at a share of the height, behind the series and the other marks. */
    public void threshold(double share) {
        int y = plot.height() - 1 - Math.min(plot.height() - 1, (int) (share * plot.height()));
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
                behind(x, plot.height() - 1, '·', StyleRole.DIM);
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
        rule(x, '│', StyleRole.TITLE);
        IntStream.range(0, plot.height()).forEach(y -> plot.tint(x, y, StyleRole.TITLE));
    }

    private void label(int y, String text, StyleRole role) {
        scale.put(MARGIN - 1 - text.length(), y, text, role);
        scale.put(MARGIN - 1, y, '┤', StyleRole.BORDER);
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

    /** A label that fits the margin. */
    private static String brief(double value, Unit unit) {
        if (unit == Unit.SHARE || unit == Unit.SECONDS || unit == Unit.BYTES) {
            return unit.format(value);
        }
        int thousands = value < 1000 ? 0 : Math.min(4, (int) Math.log10(value) / 3);
        return (Unit.fixed(value / Math.pow(1000, thousands), 1).replace(".0", "") + " kMGT".charAt(thousands)).strip();
    }

    /** The next round number, so that the scale seldom changes. */
    private static double roundUp(double highest, Unit unit) {
        double least = unit == Unit.SECONDS ? 0.1 : 2;
        double base = unit == Unit.BYTES ? 2 : 10;
        double magnitude = Math.pow(base, Math.floor(Math.log(Math.max(least, highest)) / Math.log(base)));
        return DoubleStream.of(1, 1.5, 2, 3, 4, 6, 8, 10)
                .map(factor -> factor * magnitude)
                .filter(round -> round >= Math.max(least, highest))
                .findFirst()
                .orElse(highest);
    }
}
