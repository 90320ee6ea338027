package scheddtop.ui.view;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import scheddtop.history.HistoryBucket;
import scheddtop.history.TimeAxis;
import scheddtop.stats.Daemon;
import scheddtop.stats.Metrics;
import scheddtop.terminal.Canvas;
import scheddtop.terminal.StyleRole;
import scheddtop.text.Unit;
import scheddtop.ui.model.Commands;
import scheddtop.ui.model.Pane;
import scheddtop.ui.model.ViewContext;
import scheddtop.ui.widget.Chart;
import scheddtop.ui.widget.Chart.Series;
import scheddtop.ui.widget.Text;

/** A plot on the shared time axis, with the cursor, restarts and gaps marked, above its legend. */
final class ChartPane implements Pane {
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

    static ChartPane duty() {
        return of("Duty cycle", new AreaPlot(Metrics.DUTY));
    }

    static ChartPane causes() {
        return of("Busy time by cause", new CausePlot());
    }

    static ChartPane jobs() {
        return of("Jobs", LinesPlot.JOBS);
    }

    static ChartPane runs() {
        return of("How runs end", LinesPlot.RUN_ENDS);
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
        List<Series> series = plot.series(context, daemons, axis);
        int rows = canvas.height() - (canvas.height() >= 4 ? 1 : 0);
        Chart chart = new Chart(canvas.part(canvas.area().top(rows)), axis, plot.unit(), series);
        plot.draw(chart, series, daemons);
        context.state().cursor().time().ifPresent(chart::cursor);
        daemons.forEach(daemon ->
                daemon.history().between(axis.start(), axis.end()).stream().forEach(bucket -> mark(chart, bucket)));
        chart.gaps(series.get(0).values(), context.time().earliest(daemons), context.now());
        plot.legend(Text.padded(canvas.part(canvas.area().belowTop(rows))), context, daemons, series);
        String subject = daemons.size() == 1 ? context.name(daemons.get(0).id()) : plot.together();
        return title + ": " + subject + ", " + Unit.AGE.format(context.span() / 1000.0);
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
