package scheddtop.ui.view;

import java.util.List;
import java.util.function.Function;
import scheddtop.stats.Daemon;
import scheddtop.stats.Metrics;
import scheddtop.stats.Point;
import scheddtop.stats.TimeAxis;
import scheddtop.stats.Unit;
import scheddtop.terminal.Canvas;
import scheddtop.ui.Pane;
import scheddtop.ui.Scene;
import scheddtop.ui.TimeCursor;
import scheddtop.ui.widget.Chart;
import scheddtop.ui.widget.Chart.Series;
import scheddtop.ui.widget.Text;

/** A plot on the shared time axis, with the cursor, restarts and gaps marked, above its legend. */
final class ChartPane implements Pane {
    private final String title;
    private final Plot plot;
    private final Function<Scene, List<Daemon>> subjects;
    private final int width;
    private TimeAxis axis = TimeAxis.ending(0, 1, 1);

    private ChartPane(String title, Plot plot, Function<Scene, List<Daemon>> subjects, int width) {
        this.title = title;
        this.plot = plot;
        this.subjects = subjects;
        this.width = width;
    }

    /** A chart of the selected daemon, or of all. */
    static ChartPane of(String title, Plot plot) {
        return new ChartPane(title, plot, Scene::subjects, Integer.MAX_VALUE);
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

    /** The same chart of other daemons than the selected one. */
    ChartPane showing(Function<Scene, List<Daemon>> others) {
        return new ChartPane(title, plot, others, width);
    }

    /** The same chart no wider than its neighbours, so that their times line up. */
    ChartPane within(int columns) {
        return new ChartPane(title, plot, subjects, columns);
    }

    @Override
    public String draw(Canvas canvas, Scene scene) {
        List<Daemon> daemons = subjects.apply(scene);
        if (daemons.stream().allMatch(daemon -> daemon.history().size() == 0)) {
            Text.notice(canvas, daemons.isEmpty() ? scene.emptiness() : "Nothing has been measured yet.");
            return title;
        }
        TimeCursor cursor = scene.outlook().cursor();
        axis = cursor.axis(scene.now(), Math.min(width, canvas.width()) - Chart.MARGIN - 1);
        List<Series> series = plot.series(scene, daemons, axis);
        int rows = canvas.height() - (canvas.height() >= 4 ? 1 : 0);
        Chart chart = new Chart(canvas.part(canvas.area().top(rows)), axis, plot.unit(), series);
        plot.draw(chart, series, daemons);
        cursor.time().ifPresent(chart::cursor);
        daemons.forEach(daemon -> daemon.history().between(axis.start(), axis.end()).stream()
                .filter(Point::isRestart)
                .forEach(point -> chart.restart(point.to())));
        chart.gaps(series.get(0).values(), scene.earliest(daemons), scene.now());
        plot.legend(Text.padded(canvas.part(canvas.area().belowTop(rows))), scene, daemons, series);
        String subject = daemons.size() == 1 ? scene.name(daemons.get(0).id()) : plot.together();
        return title + ": " + subject + ", " + Unit.AGE.format(cursor.span() / 1000.0);
    }

    @Override
    public void click(int x, int y, Scene scene) {
        scene.goTo(Math.min(scene.now(), axis.startOf(Math.max(0, x - Chart.MARGIN) + 1)));
    }
}
