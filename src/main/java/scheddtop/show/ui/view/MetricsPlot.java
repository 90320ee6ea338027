package scheddtop.show.ui.view;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import scheddtop.classad.Known;
import scheddtop.measure.history.Aggregate;
import scheddtop.measure.history.TimeAxis;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metric;
import scheddtop.measure.stats.Metrics;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Chart;
import scheddtop.show.ui.widget.Chart.Series;
import scheddtop.text.Unit;

/** Metrics that have one unit, each in a band of its own. One that is zero throughout gets none. */
record MetricsPlot(List<Band> bands) implements Plot {
    static final MetricsPlot JOBS = new MetricsPlot(List.of(
            new Band(Metrics.RUNNING, "running", 'r', StyleRole.SERIES6),
            new Band(Metrics.IDLE, "idle", 'i', StyleRole.SERIES1),
            new Band(Metrics.HELD, "held", 'h', StyleRole.SERIES4),
            new Band(Metrics.UNMATERIALIZED, "to come", 'f', StyleRole.SERIES2)));
    static final MetricsPlot RATES = new MetricsPlot(List.of(
            new Band(Metrics.SUBMIT_RATE, "submits", 's', StyleRole.SERIES1),
            new Band(Metrics.START_RATE, "starts", 't', StyleRole.SERIES6),
            new Band(Metrics.EXIT_RATE, "exits", 'e', StyleRole.SERIES3)));
    static final MetricsPlot RUN_ENDS = new MetricsPlot(List.of(
            new Band(Metrics.COMPLETED_RATE, "done", 'd', StyleRole.SERIES6),
            new Band(Metrics.HOLD_RATE, "held", 'h', StyleRole.SERIES4),
            new Band(Metrics.REQUEUED_RATE, "requeued", 'r', StyleRole.SERIES5),
            new Band(Metrics.EXCEPTION_RATE, "exception", 'x', StyleRole.SERIES2),
            new Band(Metrics.NOT_STARTED_RATE, "not started", 'n', StyleRole.SERIES7)));
    static final MetricsPlot TRANSFERS = new MetricsPlot(List.of(
            new Band(Metrics.UPLOADS_WAITING, "uploads", 'u', StyleRole.SERIES6),
            new Band(Metrics.DOWNLOADS_WAITING, "downloads", 'd', StyleRole.SERIES1)));

    private static final int USUAL_COLUMNS = 100;

    record Band(Metric metric, String label, char letter, StyleRole role) {}

    static MetricsPlot of(Metric metric) {
        return new MetricsPlot(List.of(new Band(metric, "latest", ' ', StyleRole.SERIES1)));
    }

    @Override
    public String together() {
        return bands.get(0).metric().total() == Aggregate.SUM ? "all" : "highest of all";
    }

    /** How many of its metrics were above zero at some time in sight. */
    long bandsWithData(ViewContext context) {
        TimeAxis axis = context.axis(USUAL_COLUMNS);
        return bands.stream()
                .filter(band -> context.subjects().stream()
                        .map(Daemon::history)
                        .anyMatch(history -> history.between(axis.start(), axis.end()).stream()
                                .anyMatch(bucket -> history.value(bucket, band.metric()) > 0)))
                .count();
    }

    @Override
    public double[] draw(Chart chart, Canvas legend, ViewContext context, List<Daemon> daemons, TimeAxis axis) {
        Unit unit = bands.get(0).metric().unit();
        Map<Band, Series> all = new LinkedHashMap<>();
        bands.forEach(band -> all.put(
                band,
                new Series(
                        band.label(),
                        band.letter(),
                        band.role(),
                        context.time().series(band.metric(), daemons, axis))));
        Series first = all.values().iterator().next();
        if (all.values().stream().anyMatch(series -> series.peak() > 0)) {
            all.values().removeIf(series -> Known.showsNone(series.peak()));
        } else {
            all.keySet().retainAll(bands.subList(0, 1));
        }
        chart.bands(all.values().stream().limit(chart.height()).toList(), unit);
        int x = 0;
        for (Map.Entry<Band, Series> entry : all.entrySet()) {
            x = Plot.entry(
                    legend,
                    x,
                    entry.getValue(),
                    unit.format(context.time().total(entry.getKey().metric(), daemons)));
        }
        if (bands.size() == 1) {
            legend.put(x, 0, "peak " + unit.format(first.peak()), StyleRole.DIM);
        }
        return first.values();
    }
}
