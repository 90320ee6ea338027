package scheddtop.show.ui.view;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import scheddtop.measure.history.HistoryBucket;
import scheddtop.measure.history.TimeAxis;
import scheddtop.measure.stats.Daemon;
import scheddtop.show.terminal.Area;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.model.Commands;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Chart;
import scheddtop.show.ui.widget.Text;
import scheddtop.show.ui.widget.TimeRuler;
import scheddtop.text.Unit;

/** A plot on the shared time axis, with the cursor, restarts and gaps marked, above its legend. */
final class ChartPane implements Pane {
    private static final int ROOM_FOR_RULER = 5;

    private final String title;
    private final Plot plot;
    private final Function<ViewContext, List<Daemon>> subjects;
    private final int width;
    private TimeAxis axis = TimeAxis.ending(0, 1, 1);

    private ChartPane(String title, Plot plot, Function<ViewContext, List<Daemon>> subjects, int width) {
        this.title = title;
        this.plot = plot;
        this.subjects = subjects;
        this.width = width;
    }

    /** A chart of the selected daemon, or of all. */
    static ChartPane of(String title, Plot plot) {
        return new ChartPane(title, plot, ViewContext::subjects, Integer.MAX_VALUE);
    }

    static ChartPane causes() {
        return of("Busy time by cause", new CausePlot());
    }

    static ChartPane jobs() {
        return of("Jobs", MetricsPlot.JOBS);
    }

    static ChartPane runs() {
        return of("Runs that end, a second", MetricsPlot.RUN_ENDS);
    }

    /** The rows that it wants with its frame; none if it would show nothing. */
    int rowsWanted(ViewContext context) {
        long bands = plot instanceof MetricsPlot metrics ? metrics.bandsWithData(context) : 1;
        return bands == 0 ? 0 : 3 + (int) Math.max(2, bands) + (bands + 1 >= ROOM_FOR_RULER ? 1 : 0);
    }

    /** The same chart of other daemons than the selected one. */
    ChartPane showing(Function<ViewContext, List<Daemon>> others) {
        return new ChartPane(title, plot, others, width);
    }

    /** The same chart no wider than its neighbours, so that their times line up. */
    ChartPane within(int columns) {
        return new ChartPane(title, plot, subjects, columns);
    }

    @Override
    public String draw(Canvas canvas, ViewContext context) {
        List<Daemon> daemons = subjects.apply(context);
        if (daemons.stream().allMatch(daemon -> daemon.history().size() == 0)) {
            Text.notice(canvas, daemons.isEmpty() ? context.whyEmpty() : "Nothing has been measured yet.");
            return title;
        }
        axis = context.axis(timeColumns(canvas.width()).orElseThrow());
        // In a low pane the legend outlasts the times, which its neighbours have too.
        int legendRows = canvas.height() >= 2 ? 1 : 0;
        int rulerRows = canvas.height() >= ROOM_FOR_RULER ? 1 : 0;
        Area plotted = canvas.area().top(canvas.height() - legendRows - rulerRows);
        Chart chart = new Chart(canvas.part(plotted), axis);
        double[] measured = plot.draw(
                chart,
                Text.padded(canvas.part(canvas.area().belowTop(canvas.height() - legendRows))),
                context,
                daemons,
                axis);
        context.state().cursor().time().ifPresent(chart::cursor);
        if (plot instanceof CausePlot) {
            daemons.forEach(daemon ->
                    daemon.history().between(axis.start(), axis.end()).forEach(bucket -> mark(chart, bucket)));
        }
        chart.gaps(measured, context.time().earliest(daemons), context.now());
        TimeRuler.draw(
                canvas.part(canvas.area().belowTop(plotted.height()).top(rulerRows)),
                Chart.MARGIN,
                axis,
                context.state().cursor().time());
        String subject = daemons.size() == 1 ? context.name(daemons.get(0).id()) : plot.together();
        return (title.isEmpty() ? "" : title + ": ") + subject + ", " + Unit.AGE.format(context.span() / 1000.0);
    }

    @Override
    public void click(int x, int y, ViewContext context, Commands commands) {
        commands.goTo(Math.min(context.now(), axis.startOf(Math.max(0, x - Chart.MARGIN) + 1)));
    }

    @Override
    public OptionalInt timeColumns(int available) {
        return OptionalInt.of(Math.min(width, available) - Chart.MARGIN - 1);
    }

    private static void mark(Chart chart, HistoryBucket bucket) {
        switch (bucket.mark()) {
            case RESTART -> chart.mark(bucket.to(), 'R', StyleRole.WARNING);
            case RECONFIG -> chart.mark(bucket.to(), 'C', StyleRole.ACCENT);
            case NONE -> {}
        }
    }
}
