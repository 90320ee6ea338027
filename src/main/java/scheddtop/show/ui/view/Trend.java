package scheddtop.show.ui.view;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import scheddtop.measure.history.Aggregate;
import scheddtop.measure.history.TimeAxis;
import scheddtop.measure.stats.Daemon;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.text.Sparkline;

/** The small trend that stands in a row of a table. */
final class Trend {
    /** A trend of time taken is drawn to at least this share, so that noise stays flat. */
    static final double NOTABLE_SHARE = 0.1;

    private Trend() {}

    /** Draws some daemons' values added up, on a scale that reaches their peak and at least {@code leastTop}. */
    static String of(
            ViewContext context,
            List<Daemon> daemons,
            int width,
            double leastTop,
            BiFunction<Daemon, TimeAxis, double[]> read) {
        TimeAxis axis = context.recent(width);
        double[] values = context.time().series(daemons, axis, Aggregate.SUM, daemon -> read.apply(daemon, axis));
        double top = Arrays.stream(values).filter(Double::isFinite).reduce(leastTop, Math::max);
        return Sparkline.of(
                Arrays.stream(values).map(value -> value / top).toArray(),
                context.time().earliest(daemons) < axis.start());
    }
}
