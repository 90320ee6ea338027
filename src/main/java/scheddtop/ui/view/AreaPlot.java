package scheddtop.ui.view;

import java.util.ArrayList;
import java.util.List;
import scheddtop.history.Aggregate;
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
import scheddtop.ui.widget.Text;

/** One metric, filled. The duty cycle also shows where a schedd curbs itself. */
record AreaPlot(Metric metric) implements Plot {
    /** Where a stock schedd stops asking for matches. */
    private static final double CURB_DUTY = 0.98;

    @Override
    public Unit unit() {
        return metric.unit();
    }

    @Override
    public String together() {
        return metric.total() == Aggregate.SUM ? "all" : "highest of all";
    }

    @Override
    public List<Series> series(ViewContext context, List<Daemon> daemons, TimeAxis axis) {
        return List.of(new Series(
                metric.label(), ' ', StyleRole.SERIES1, context.time().series(metric, daemons, axis)));
    }

    @Override
    public void draw(Chart chart, List<Series> series, List<Daemon> daemons) {
        chart.area(series.get(0).values(), isDuty() ? Text::dutyRole : value -> StyleRole.SERIES1);
        if (isCurbed(daemons)) {
            chart.threshold(CURB_DUTY);
        }
    }

    @Override
    public void legend(Canvas line, ViewContext context, List<Daemon> daemons, List<Series> series) {
        boolean stale = daemons.stream().allMatch(context.time()::isStale) && !metric.equals(Metrics.REPLY);
        String when = !context.when().isEmpty() ? context.when().strip() : stale ? "last" : "now";
        List<String> remarks = new ArrayList<>();
        if (isDuty()) {
            remarks.add("20 min average "
                    + Unit.SHARE.format(Metrics.RECENT_DUTY.totalOf(
                            daemons, daemon -> Metrics.RECENT_DUTY.read(daemon, context.now()))));
        }
        remarks.add("peak " + unit().format(series.get(0).peak()));
        if (isCurbed(daemons)) {
            remarks.add("╌╌ curb at " + Unit.SHARE.format(CURB_DUTY));
        }
        int x = line.put(0, 0, when + " " + unit().format(context.time().total(metric, daemons)), StyleRole.TITLE);
        for (String remark : remarks) {
            x = x + 3 + remark.length() <= line.width() ? line.put(x + 3, 0, remark, StyleRole.DIM) : x;
        }
    }

    private boolean isDuty() {
        return metric.equals(Metrics.DUTY);
    }

    private boolean isCurbed(List<Daemon> daemons) {
        return isDuty() && daemons.get(0).isSchedd();
    }
}
