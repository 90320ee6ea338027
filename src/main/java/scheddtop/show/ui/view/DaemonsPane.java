package scheddtop.show.ui.view;

import static java.lang.Double.NaN;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.history.TimeAxis;
import scheddtop.measure.history.Window;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metric;
import scheddtop.measure.stats.Metrics;
import scheddtop.sample.DaemonType;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.model.Commands;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.Route;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Column;
import scheddtop.show.ui.widget.Table;
import scheddtop.show.ui.widget.Text;
import scheddtop.text.Sparkline;

/** The table of all daemons, with their load and their job totals. */
final class DaemonsPane implements Pane {
    /** Left to right. */
    private static final List<Metric> SCHEDD_METRICS = List.of(
            Metrics.DUTY,
            Metrics.RECENT_DUTY,
            Metrics.HEADROOM,
            Metrics.RUNNING,
            Metrics.IDLE,
            Metrics.HELD,
            Metrics.REMOVED,
            Metrics.UNMATERIALIZED,
            Metrics.QUEUED,
            Metrics.LOCAL_RUNNING,
            Metrics.SCHEDULER_RUNNING,
            Metrics.TOTALS_AGE,
            Metrics.SUBMIT_RATE,
            Metrics.START_RATE,
            Metrics.EXIT_RATE,
            Metrics.SHADOWS,
            Metrics.USERS,
            Metrics.DISK,
            Metrics.MEMORY,
            Metrics.UPTIME,
            Metrics.REPLY);

    private static final List<Metric> OTHER_METRICS = List.of(
            Metrics.DUTY,
            Metrics.RECENT_DUTY,
            Metrics.COMMAND_RATE,
            Metrics.DISK,
            Metrics.MEMORY,
            Metrics.UPTIME,
            Metrics.REPLY);
    /** Most important first; the rest follow from left to right. */
    private static final List<Metric> KEPT_LONGEST = List.of(
            Metrics.DUTY,
            Metrics.RUNNING,
            Metrics.IDLE,
            Metrics.HELD,
            Metrics.TOTALS_AGE,
            Metrics.REPLY,
            Metrics.HEADROOM,
            Metrics.UNMATERIALIZED,
            Metrics.START_RATE,
            Metrics.SUBMIT_RATE,
            Metrics.EXIT_RATE,
            Metrics.RECENT_DUTY,
            Metrics.QUEUED,
            Metrics.DISK,
            Metrics.MEMORY);

    private static final int RANK_OF_CAUSE = 2;
    private static final int RANK_OF_TREND = 4;

    private final Table<DaemonRow> table = DaemonRow.newTable();
    private final Runnable showMap;

    DaemonsPane(Runnable showMap) {
        this.showMap = showMap;
    }

    @Override
    public String draw(Canvas canvas, ViewContext context) {
        DaemonRow.draw(table, canvas, context, columns(context, canvas.width()));
        if (context.daemons().size() == 1) {
            Daemon only = context.daemons().get(0);
            return only.id() + (only.version().isEmpty() ? "" : ", HTCondor " + only.version()) + context.when();
        }
        String noun = context.daemons().isEmpty()
                ? DaemonType.SCHEDD.noun()
                : context.daemons().get(0).id().type().noun();
        return Character.toUpperCase(noun.charAt(0)) + noun.substring(1) + "s" + context.when();
    }

    @Override
    public Optional<Table<?>> table() {
        return Optional.of(table);
    }

    @Override
    public boolean handle(Action action, ViewContext context, Commands commands) {
        if (action == Action.OPEN) {
            commands.open(new Route.Tab(Action.HOT_SPOTS));
        } else if (action == Action.HEAT_MAP) {
            showMap.run();
        }
        return action == Action.OPEN || action == Action.HEAT_MAP;
    }

    @Override
    public void selectionMoved(Commands commands) {
        DaemonRow.share(table, commands);
    }

    private static List<Column<DaemonRow>> columns(ViewContext context, int width) {
        List<Metric> chosen = context.preferences().columns();
        List<Metric> usual = context.daemons().stream().allMatch(Daemon::isSchedd) ? SCHEDD_METRICS : OTHER_METRICS;
        List<Column<DaemonRow>> columns = new ArrayList<>();
        columns.add(Column.<DaemonRow>words(
                        "", "", row -> row.worst(context).map(Text::badge).orElse(""))
                .styled(row -> row.worst(context).map(Text::role).orElse(StyleRole.TEXT))
                .width(2, 2));
        columns.add(DaemonRow.nameColumn(context));
        for (Metric metric : chosen.isEmpty() ? usual : chosen) {
            if (metric.equals(Metrics.RECENT_DUTY)
                    && Metrics.shownFor(Metrics.DUTY, context.daemons()).equals(metric)) {
                continue;
            }
            int importance = !chosen.isEmpty()
                    ? chosen.indexOf(metric)
                    : KEPT_LONGEST.contains(metric) ? KEPT_LONGEST.indexOf(metric) : KEPT_LONGEST.size();
            Column<DaemonRow> column = DaemonRow.metricColumn(context, Metrics.shownFor(metric, context.daemons()))
                    .rank(importance + 1);
            if (metric.equals(Metrics.DUTY)) {
                columns.add(column.styled(row -> dutyRole(row, context)));
                columns.add(trend(context).width(Math.max(6, width / 10), 30));
            } else {
                columns.add(column);
            }
        }
        Stream.concat(
                        chosen.isEmpty() ? context.preferences().ownColumns().stream() : Stream.empty(),
                        context.state().pinnedColumns().stream())
                .forEach(metric ->
                        columns.add(DaemonRow.metricColumn(context, metric).rank(1)));
        columns.add(Column.<DaemonRow>words(
                        "CAUSE",
                        "What is wrong, or else what the busy time mostly goes to, and who is behind it",
                        row -> row.one() == null ? "" : context.causeOf(row.one()))
                .width(Math.min(40, Math.max(17, width * 3 / 8)), 44)
                .rank(RANK_OF_CAUSE)
                .styled(row -> row.worst(context).map(Text::role).orElse(StyleRole.TEXT)));
        return columns;
    }

    private static Column<DaemonRow> trend(ViewContext context) {
        return Column.<DaemonRow>picture(
                        "TREND",
                        "The duty cycle of the latest samples, from 0 to 100%; dots are gaps",
                        6,
                        60,
                        (row, width) -> row.one() == null ? "" : sparkline(row, context, context.recent(width)),
                        row -> row.daemons()
                                .get(0)
                                .history()
                                .breakdown(context.now() - Window.MINUTE.millis(), context.now())
                                .map(Breakdown::duty)
                                .orElse(NaN))
                .rank(RANK_OF_TREND)
                .styled(row -> dutyRole(row, context));
    }

    private static String sparkline(DaemonRow row, ViewContext context, TimeAxis axis) {
        return Sparkline.of(
                context.time().series(Metrics.DUTY, row.daemons(), axis),
                context.time().earliest(row.daemons()) < axis.start());
    }

    private static StyleRole dutyRole(DaemonRow row, ViewContext context) {
        return row.one() == null || row.role(context) == StyleRole.DIM
                ? row.role(context)
                : Text.dutyRole(context.total(Metrics.DUTY, row.daemons()));
    }
}
