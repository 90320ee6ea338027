package scheddtop.ui.view;

import static java.lang.Double.NaN;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import scheddtop.accounting.Activity;
import scheddtop.accounting.Breakdown;
import scheddtop.history.Aggregate;
import scheddtop.history.HistoryBucket;
import scheddtop.history.TimeAxis;
import scheddtop.history.Window;
import scheddtop.stats.Daemon;
import scheddtop.terminal.Canvas;
import scheddtop.terminal.StyleRole;
import scheddtop.text.Unit;
import scheddtop.ui.model.ViewContext;
import scheddtop.ui.widget.Chart;
import scheddtop.ui.widget.Chart.Series;
import scheddtop.ui.widget.Text;

/** Busy time, stacked by activity. Each column shows its busiest sample, so it has the peaks of the duty cycle. */
record CausePlot() implements Plot {
    /** One for each activity, in their order. */
    private static final String LETTERS = "SEQMPJNCo";

    private static final double NOTABLE_SHARE = 0.01;

    @Override
    public Unit unit() {
        return Unit.SHARE;
    }

    @Override
    public String together() {
        return "average of all";
    }

    @Override
    public List<Series> series(ViewContext context, List<Daemon> daemons, TimeAxis axis) {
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
    public void draw(Chart chart, List<Series> series, List<Daemon> daemons) {
        chart.stack(series);
    }

    @Override
    public void legend(Canvas line, ViewContext context, List<Daemon> daemons, List<Series> series) {
        Optional<Breakdown> current = context.time().breakdown(daemons, Window.LAST);
        ToDoubleFunction<Activity> share = activity -> current.map(parts -> parts.secondsOf(activity) / parts.seconds())
                .orElse(NaN);
        List<Activity> notable = Activity.ALL.stream()
                .filter(activity -> series.get(activity.ordinal()).peak() >= NOTABLE_SHARE)
                .sorted(Comparator.comparingDouble(share).reversed())
                .toList();
        int x = 0;
        for (Activity activity : notable) {
            Series one = series.get(activity.ordinal());
            x = Plot.entry(
                    line,
                    x,
                    line.hasColour() ? '■' : one.letter(),
                    one,
                    Unit.SHARE.format(share.applyAsDouble(activity)));
        }
        if (notable.isEmpty()) {
            line.put(0, 0, "nothing above " + Unit.SHARE.format(NOTABLE_SHARE), StyleRole.DIM);
        }
    }
}
