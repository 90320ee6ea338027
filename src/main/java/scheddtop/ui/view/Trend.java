package scheddtop.ui.view;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import scheddtop.stats.Daemon;
import scheddtop.stats.Metric;
import scheddtop.stats.TimeAxis;
import scheddtop.ui.Scene;
import scheddtop.ui.widget.Text;

/** The small trend that stands in a row of a table. */
final class Trend {
    /** A trend of time taken is drawn to at least this share, so that noise stays flat. */
    static final double NOTABLE_SHARE = 0.1;

    private Trend() {}

    /** Draws some daemons' values added up, on a scale that reaches their peak and at least {@code leastTop}. */
    static String of(
            Scene scene,
            List<Daemon> daemons,
            int width,
            double leastTop,
            BiFunction<Daemon, TimeAxis, double[]> read) {
        TimeAxis axis = scene.recent(width);
        double[] values = scene.series(daemons, axis, Metric.Total.SUM, daemon -> read.apply(daemon, axis));
        double top = Arrays.stream(values).filter(Double::isFinite).reduce(leastTop, Math::max);
        return Text.sparkline(
                Arrays.stream(values).map(value -> value / top).toArray(), scene.earliest(daemons) < axis.start());
    }
}
