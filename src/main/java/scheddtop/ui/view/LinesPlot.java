package scheddtop.ui.view;

import java.util.List;
import scheddtop.stats.Daemon;
import scheddtop.stats.Metric;
import scheddtop.stats.Metrics;
import scheddtop.stats.TimeAxis;
import scheddtop.stats.Unit;
import scheddtop.terminal.Canvas;
import scheddtop.terminal.Ink;
import scheddtop.ui.Scene;
import scheddtop.ui.widget.Chart;
import scheddtop.ui.widget.Chart.Series;

/** Several metrics that have one unit and add up over daemons, as lines. The first is drawn on top. */
record LinesPlot(List<Line> lines) implements Plot {
    static final LinesPlot JOBS = new LinesPlot(List.of(
            new Line(Metrics.RUNNING, "running", 'r', Ink.SERIES6),
            new Line(Metrics.IDLE, "idle", 'i', Ink.SERIES1),
            new Line(Metrics.HELD, "held", 'h', Ink.SERIES4),
            new Line(Metrics.UNMATERIALIZED, "factory", 'f', Ink.SERIES2)));
    static final LinesPlot RATES = new LinesPlot(List.of(
            new Line(Metrics.START_RATE, "starts", 't', Ink.SERIES6),
            new Line(Metrics.SUBMIT_RATE, "submits", 's', Ink.SERIES1),
            new Line(Metrics.EXIT_RATE, "exits", 'e', Ink.SERIES4)));
    static final LinesPlot TRANSFERS = new LinesPlot(List.of(
            new Line(Metrics.UPLOADS_WAITING, "uploads", 'u', Ink.SERIES6),
            new Line(Metrics.DOWNLOADS_WAITING, "downloads", 'd', Ink.SERIES1)));

    record Line(Metric metric, String label, char letter, Ink ink) {}

    @Override
    public Unit unit() {
        return lines.get(0).metric().unit();
    }

    @Override
    public String together() {
        return "all";
    }

    @Override
    public List<Series> series(Scene scene, List<Daemon> daemons, TimeAxis axis) {
        return lines.stream()
                .map(line ->
                        new Series(line.label(), line.letter(), line.ink(), scene.series(line.metric(), daemons, axis)))
                .toList();
    }

    @Override
    public void draw(Chart chart, List<Series> series, List<Daemon> daemons) {
        chart.lines(series);
    }

    @Override
    public void legend(Canvas line, Scene scene, List<Daemon> daemons, List<Series> series) {
        for (int i = 0, x = 0; i < lines.size(); i++) {
            String value = unit().format(scene.total(lines.get(i).metric(), daemons));
            x = Plot.entry(line, x, series.get(i).letter(), series.get(i), value);
        }
    }
}
