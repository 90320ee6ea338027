package scheddtop.ui.view;

import java.util.List;
import scheddtop.history.TimeAxis;
import scheddtop.stats.Daemon;
import scheddtop.stats.Metric;
import scheddtop.stats.Metrics;
import scheddtop.terminal.Canvas;
import scheddtop.terminal.StyleRole;
import scheddtop.text.Unit;
import scheddtop.ui.model.ViewContext;
import scheddtop.ui.widget.Chart;
import scheddtop.ui.widget.Chart.Series;

/** Several metrics that have one unit and add up over daemons, as lines. The first is drawn on top. */
record LinesPlot(List<Line> lines) implements Plot {
    static final LinesPlot JOBS = new LinesPlot(List.of(
            new Line(Metrics.RUNNING, "running", 'r', StyleRole.SERIES6),
            new Line(Metrics.IDLE, "idle", 'i', StyleRole.SERIES1),
            new Line(Metrics.HELD, "held", 'h', StyleRole.SERIES4),
            new Line(Metrics.UNMATERIALIZED, "factory", 'f', StyleRole.SERIES2)));
    static final LinesPlot RATES = new LinesPlot(List.of(
            new Line(Metrics.START_RATE, "starts", 't', StyleRole.SERIES6),
            new Line(Metrics.SUBMIT_RATE, "submits", 's', StyleRole.SERIES1),
            new Line(Metrics.EXIT_RATE, "exits", 'e', StyleRole.SERIES4)));
    static final LinesPlot RUN_ENDS = new LinesPlot(List.of(
            new Line(Metrics.COMPLETED_RATE, "done", 'd', StyleRole.SERIES6),
            new Line(Metrics.REQUEUED_RATE, "requeued", 'r', StyleRole.SERIES1),
            new Line(Metrics.HOLD_RATE, "held", 'h', StyleRole.SERIES4),
            new Line(Metrics.EXCEPTION_RATE, "exception", 'x', StyleRole.SERIES2),
            new Line(Metrics.NOT_STARTED_RATE, "not started", 'n', StyleRole.SERIES3)));
    static final LinesPlot TRANSFERS = new LinesPlot(List.of(
            new Line(Metrics.UPLOADS_WAITING, "uploads", 'u', StyleRole.SERIES6),
            new Line(Metrics.DOWNLOADS_WAITING, "downloads", 'd', StyleRole.SERIES1)));

    record Line(Metric metric, String label, char letter, StyleRole role) {}

    @Override
    public Unit unit() {
        return lines.get(0).metric().unit();
    }

    @Override
    public String together() {
        return "all";
    }

    @Override
    public List<Series> series(ViewContext context, List<Daemon> daemons, TimeAxis axis) {
        return lines.stream()
                .map(line -> new Series(
                        line.label(), line.letter(), line.role(), context.time().series(line.metric(), daemons, axis)))
                .toList();
    }

    @Override
    public void draw(Chart chart, List<Series> series, List<Daemon> daemons) {
        chart.lines(series);
    }

    @Override
    public void legend(Canvas line, ViewContext context, List<Daemon> daemons, List<Series> series) {
        for (int i = 0, x = 0; i < lines.size(); i++) {
            String value = unit().format(context.time().total(lines.get(i).metric(), daemons));
            x = Plot.entry(line, x, series.get(i).letter(), series.get(i), value);
        }
    }
}
