package scheddtop.show.ui.view;

import java.util.List;
import scheddtop.measure.history.TimeAxis;
import scheddtop.measure.stats.Daemon;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Chart;

/** What a {@link ChartPane} shows of some daemons. */
sealed interface Plot permits MetricsPlot, CausePlot {
    /** What the chart of several daemons is of, such as "highest of all". */
    String together();

    /** Draws the series, and their values at the cursor in the legend. Returns one of them, to show where the gaps are. */
    double[] draw(Chart chart, Canvas legend, ViewContext context, List<Daemon> daemons, TimeAxis axis);

    /** Writes one series' entry of a legend if there is room, and returns where the next goes. */
    static int entry(Canvas legend, int x, Chart.Series series, String value) {
        String text = series.label() + " " + value;
        if (x + 2 + text.length() > legend.width()) {
            return x;
        }
        legend.put(x, 0, legend.hasColour() ? '■' : series.letter(), series.role());
        return legend.put(x + 2, 0, text, StyleRole.TEXT) + 2;
    }
}
