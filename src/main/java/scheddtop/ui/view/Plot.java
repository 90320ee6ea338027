package scheddtop.ui.view;

import java.util.List;
import scheddtop.history.TimeAxis;
import scheddtop.stats.Daemon;
import scheddtop.terminal.Canvas;
import scheddtop.terminal.StyleRole;
import scheddtop.text.Unit;
import scheddtop.ui.model.ViewContext;
import scheddtop.ui.widget.Chart;
import scheddtop.ui.widget.Chart.Series;

/** What a {@link ChartPane} shows of some daemons. */
sealed interface Plot permits AreaPlot, LinesPlot, CausePlot {
    Unit unit();

    /** What the chart of several daemons is of, such as "highest of all". */
    String together();

    List<Series> series(ViewContext context, List<Daemon> daemons, TimeAxis axis);

    void draw(Chart chart, List<Series> series, List<Daemon> daemons);

    /** Writes the values at the cursor, or now. */
    void legend(Canvas line, ViewContext context, List<Daemon> daemons, List<Series> series);

    /** Writes one series' entry of a legend if there is room, and returns where the next goes. */
    static int entry(Canvas line, int x, char mark, Series series, String value) {
        String text = series.label() + " " + value;
        if (x + 2 + text.length() > line.width()) {
            return x;
        }
        line.put(x, 0, mark, series.role());
        return line.put(x + 2, 0, text, StyleRole.TEXT) + 2;
    }
}
