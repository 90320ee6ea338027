package scheddtop.ui.view;

import static java.lang.Double.NaN;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import scheddtop.stats.Activity;
import scheddtop.stats.Breakdown;
import scheddtop.stats.Daemon;
import scheddtop.stats.History;
import scheddtop.stats.Metric;
import scheddtop.stats.Metrics;
import scheddtop.stats.Point;
import scheddtop.stats.Probe;
import scheddtop.stats.TimeAxis;
import scheddtop.stats.Unit;
import scheddtop.stats.Window;
import scheddtop.terminal.Canvas;
import scheddtop.terminal.Ink;
import scheddtop.ui.Pane;
import scheddtop.ui.Scene;
import scheddtop.ui.TimeCursor;
import scheddtop.ui.widget.Chart;
import scheddtop.ui.widget.Chart.Series;
import scheddtop.ui.widget.Text;

/** A chart of some metrics, or of busy time by cause, with their values at the cursor below it. */
final class ChartPane implements Pane {
    /** Where a stock schedd stops asking for matches. */
    private static final double CURB_DUTY = 0.98;
    /** One for each activity, in their order. */
    private static final String CAUSE_LETTERS = "SEQMPJNCo";

    private final String title;
    private final List<Metric> metrics;
    private final @Nullable Daemon only;
    private final int width;
    private TimeAxis axis = TimeAxis.ending(0, 1, 1);

    private ChartPane(String title, List<Metric> metrics, @Nullable Daemon only, int width) {
        this.title = title;
        this.metrics = metrics;
        this.only = only;
        this.width = width;
    }

    static ChartPane of(String title, Metric... metrics) {
        return new ChartPane(title, List.of(metrics), null, Integer.MAX_VALUE);
    }

    static ChartPane duty() {
        return of("Duty cycle", Metrics.DUTY);
    }

    static ChartPane causes() {
        return of("Busy time by cause");
    }

    /** One daemon's duty cycle, whichever is selected, no wider than its neighbours' so that their times line up. */
    static ChartPane dutyOf(Daemon daemon, int width) {
        return new ChartPane("Duty", List.of(Metrics.DUTY), daemon, width);
    }

    @Override
    public String draw(Canvas canvas, Scene scene) {
        List<Daemon> daemons = only == null ? scene.subjects() : List.of(only);
        if (daemons.stream().allMatch(daemon -> daemon.history().size() == 0)) {
            Text.notice(canvas, daemons.isEmpty() ? scene.emptiness() : "Nothing has been measured yet.");
            return title;
        }
        TimeCursor cursor = scene.outlook().cursor();
        axis = cursor.axis(scene.now(), Math.min(width, canvas.width()) - Chart.MARGIN - 1);
        List<Series> series = metrics.isEmpty() ? causeSeries(scene, daemons) : metricSeries(scene, daemons);
        boolean legendFits = canvas.height() >= 4;
        Chart chart = new Chart(
                canvas.part(canvas.area().top(canvas.height() - (legendFits ? 1 : 0))),
                axis,
                metrics.isEmpty() ? Unit.SHARE : metrics.get(0).unit(),
                series);
        plot(chart, series);
        cursor.time().ifPresent(chart::cursor);
        daemons.forEach(daemon -> daemon.history().between(axis.start(), axis.end()).stream()
                .filter(Point::isRestart)
                .forEach(point -> chart.restart(point.to())));
        if (isDuty() && daemons.get(0).isSchedd()) {
            chart.threshold(CURB_DUTY);
        }
        chart.gaps(series.get(0).values(), scene.earliest(daemons), scene.now());
        if (legendFits) {
            legend(Text.padded(canvas.part(canvas.area().belowTop(canvas.height() - 1))), scene, daemons, series);
        }
        return title + ": " + subject(scene, daemons) + ", " + Unit.AGE.format(cursor.span() / 1000.0);
    }

    @Override
    public void click(int x, int y, Scene scene) {
        scene.goTo(Math.min(scene.now(), axis.startOf(Math.max(0, x - Chart.MARGIN) + 1)));
    }

    private boolean isDuty() {
        return metrics.equals(List.of(Metrics.DUTY));
    }

    private void plot(Chart chart, List<Series> series) {
        if (metrics.isEmpty()) {
            chart.stack(series);
        } else if (metrics.size() == 1) {
            chart.area(series.get(0).values(), isDuty() ? Text::dutyInk : value -> Ink.SERIES1);
        } else {
            chart.lines(series);
        }
    }

    private String subject(Scene scene, List<Daemon> daemons) {
        if (daemons.size() == 1) {
            return scene.name(daemons.get(0).id());
        }
        return metrics.isEmpty()
                ? "average of all"
                : metrics.get(0).total() == Metric.Total.SUM ? "all" : "highest of all";
    }

    private List<Series> metricSeries(Scene scene, List<Daemon> daemons) {
        return IntStream.range(0, metrics.size())
                .mapToObj(i -> {
                    Metric metric = metrics.get(i);
                    String label = metric.label().split(" ", 2)[0].toLowerCase(Locale.ROOT);
                    // Submits and starts share their first letter.
                    char letter = label.equals("starts") ? 't' : label.charAt(0);
                    return new Series(
                            label, letter, Ink.series(List.of(5, 0, 3, 1).get(i)), scene.series(metric, daemons, axis));
                })
                .toList();
    }

    /** Each column shows its busiest sample, so that the stack reaches the same peaks as the duty cycle. */
    private List<Series> causeSeries(Scene scene, List<Daemon> daemons) {
        Map<History, List<Optional<Point>>> peaks = new HashMap<>();
        return Activity.ALL.stream()
                .map(activity -> {
                    double[] sums = scene.series(
                            daemons,
                            axis,
                            Metric.Total.SUM,
                            history -> peaks.computeIfAbsent(history, this::peaksOf).stream()
                                    .mapToDouble(peak -> peak.isEmpty()
                                            ? NaN
                                            : peak.get()
                                                            .shareOf((probe, kind) -> kind == activity
                                                                    && probe.role() != Probe.Role.NESTED)
                                                    / daemons.size())
                                    .toArray());
                    return new Series(
                            activity.label(), CAUSE_LETTERS.charAt(activity.ordinal()), Text.ink(activity), sums);
                })
                .toList();
    }

    private List<Optional<Point>> peaksOf(History history) {
        return IntStream.range(0, axis.columns())
                .mapToObj(column -> history.busiest(axis.startOf(column), axis.startOf(column + 1)))
                .toList();
    }

    private void legend(Canvas line, Scene scene, List<Daemon> daemons, List<Series> series) {
        if (metrics.size() == 1) {
            Metric metric = metrics.get(0);
            boolean stale = daemons.stream().allMatch(scene::isStale) && !metric.equals(Metrics.REPLY);
            int x = line.put(
                    0,
                    0,
                    (scene.when().isEmpty()
                                    ? stale ? "last" : "now"
                                    : scene.when().strip()) + " "
                            + metric.unit().format(scene.total(metric, daemons)),
                    Ink.TITLE);
            String peak = "peak "
                    + metric.unit()
                            .format(Arrays.stream(series.get(0).values())
                                    .filter(Double::isFinite)
                                    .max()
                                    .orElse(NaN));
            String average = "20 min average "
                    + Unit.SHARE.format(Metrics.RECENT_DUTY.totalOf(
                            daemons, daemon -> Metrics.RECENT_DUTY.read(daemon, scene.now())));
            for (String remark : isDuty() ? List.of(average, peak, "╌╌ curb at 98%") : List.of(peak)) {
                x = x + 3 + remark.length() <= line.width() ? line.put(x + 3, 0, remark, Ink.DIM) : x;
            }
            return;
        }
        Optional<Breakdown> causes = metrics.isEmpty() ? scene.breakdown(Window.LAST) : Optional.empty();
        List<Integer> order = IntStream.range(0, series.size())
                .boxed()
                .filter(i -> !metrics.isEmpty()
                        || Arrays.stream(series.get(i).values()).anyMatch(share -> share >= 0.01))
                .sorted(Comparator.comparingDouble(i -> causes.map(parts -> -parts.secondsOf(Activity.ALL.get(i)))
                        .orElse(0.0)))
                .toList();
        int x = 0;
        for (int i : order) {
            String value = metrics.isEmpty()
                    ? Unit.SHARE.format(causes.map(parts -> parts.secondsOf(Activity.ALL.get(i)) / parts.seconds())
                            .orElse(NaN))
                    : metrics.get(i).unit().format(scene.total(metrics.get(i), daemons));
            String entry = series.get(i).label() + " " + value;
            if (x + 2 + entry.length() <= line.width()) {
                line.put(
                        x,
                        0,
                        metrics.isEmpty() && line.hasColour()
                                ? '■'
                                : series.get(i).letter(),
                        series.get(i).ink());
                x = line.put(x + 2, 0, entry, Ink.TEXT) + 2;
            }
        }
        if (order.isEmpty()) {
            line.put(0, 0, "nothing above 1%", Ink.DIM);
        }
    }
}
