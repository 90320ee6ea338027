package scheddtop.show.ui.view;

import static java.lang.Double.NaN;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.history.Aggregate;
import scheddtop.measure.history.HistoryBucket;
import scheddtop.measure.history.TimeAxis;
import scheddtop.measure.stats.Daemon;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Chart;
import scheddtop.show.ui.widget.Chart.Series;
import scheddtop.show.ui.widget.Text;
import scheddtop.text.Unit;

/** Busy time, stacked by activity. Each column shows its busiest sample, so it has the peaks of the duty cycle. */
record CausePlot() implements Plot {
    /** One for each activity, in their order. */
    private static final String LETTERS = "SEQMPJNCo";

    private static final double NOTABLE_SHARE = 0.03;

    /** Where a stock schedd stops asking for matches. */
    private static final double CURB_DUTY = 0.98;

    @Override
    public String together() {
        return "average of all";
    }

    private static List<Series> series(ViewContext context, List<Daemon> daemons, TimeAxis axis) {
        double[][] sums = new double[Activity.ALL.size()][];
        Arrays.setAll(sums, activity -> axis.blank());
        for (Daemon daemon : daemons) {
            int latest = context.time().lastColumn(daemon, axis);
            double[] shares = null;
            for (int column = 0; column <= Math.min(axis.columns() - 1, axis.columnOf(context.now())); column++) {
                if (column <= latest) {
                    shares = daemon.history()
                            .busiest(axis.startOf(column), axis.startOf(column + 1))
                            .map(HistoryBucket::sharesByActivity)
                            .orElse(null);
                }
                for (int i = 0; shares != null && i < shares.length; i++) {
                    sums[i][column] = Aggregate.SUM.of(sums[i][column], shares[i] / daemons.size());
                }
            }
        }
        return Activity.ALL.stream()
                .map(activity -> new Series(
                        activity.label(),
                        LETTERS.charAt(activity.ordinal()),
                        Text.role(activity),
                        sums[activity.ordinal()]))
                .toList();
    }

    @Override
    public double[] draw(Chart chart, Canvas legend, ViewContext context, List<Daemon> daemons, TimeAxis axis) {
        List<Series> series = series(context, daemons, axis);
        chart.stack(series);
        boolean curbs = daemons.get(0).isSchedd();
        if (curbs) {
            chart.threshold(CURB_DUTY);
        }
        if (daemons.size() == 1) {
            context.timeline().stream()
                    .filter(finding -> finding.daemon().equals(daemons.get(0).id())
                            && finding.since() <= context.now()
                            && !finding.has(Effect.RESTARTS))
                    .forEach(finding -> chart.mark(finding.since() + 1, '!', Text.role(finding.severity())));
        }
        Optional<Breakdown> current = context.steady(daemons);
        int x = 0;
        for (Activity activity : Activity.ALL.stream()
                .filter(activity -> series.get(activity.ordinal()).peak() >= NOTABLE_SHARE)
                .sorted(Comparator.comparingLong(activity ->
                        -Math.round(5 * series.get(activity.ordinal()).peak())))
                .toList()) {
            x = Plot.entry(
                    legend,
                    x,
                    series.get(activity.ordinal()),
                    Unit.SHARE.format(current.map(parts -> parts.secondsOf(activity) / parts.seconds())
                            .orElse(NaN)));
        }
        x = x > 0 ? x : legend.put(0, 0, "no cause above " + Unit.SHARE.format(NOTABLE_SHARE), StyleRole.DIM) + 2;
        String curb = "╌ curb at " + Unit.SHARE.format(CURB_DUTY);
        if (curbs && x + curb.length() <= legend.width()) {
            legend.put(x, 0, curb, StyleRole.DIM);
        }
        return series.get(0).values();
    }
}
