package scheddtop.ui.view;

import static java.lang.Double.NaN;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.diagnosis.Cause;
import scheddtop.sample.DaemonType;
import scheddtop.stats.Breakdown;
import scheddtop.stats.Daemon;
import scheddtop.stats.Metric;
import scheddtop.stats.Metrics;
import scheddtop.stats.TimeAxis;
import scheddtop.stats.Window;
import scheddtop.terminal.Canvas;
import scheddtop.terminal.Ink;
import scheddtop.ui.Action;
import scheddtop.ui.Pane;
import scheddtop.ui.Scene;
import scheddtop.ui.widget.Column;
import scheddtop.ui.widget.Table;
import scheddtop.ui.widget.Text;

/** The table of all daemons, with their load and their job totals. */
final class DaemonsPane implements Pane {
    /** Left to right. */
    private static final List<Metric> SCHEDD_METRICS = List.of(
            Metrics.DUTY,
            Metrics.RECENT_DUTY,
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
            Metrics.UNMATERIALIZED,
            Metrics.START_RATE,
            Metrics.SUBMIT_RATE,
            Metrics.EXIT_RATE,
            Metrics.RECENT_DUTY,
            Metrics.QUEUED,
            Metrics.DISK,
            Metrics.MEMORY);

    private static final int RANK_OF_CAUSE = 2;
    private static final int RANK_OF_TREND = 6;

    private final Table<DaemonRow> table = DaemonRow.newTable();

    @Override
    public String draw(Canvas canvas, Scene scene) {
        DaemonRow.draw(table, canvas, scene, columns(scene, canvas.width()));
        String noun = scene.daemons().isEmpty()
                ? DaemonType.SCHEDD.noun()
                : scene.daemons().get(0).id().type().noun();
        return Character.toUpperCase(noun.charAt(0)) + noun.substring(1) + "s" + scene.when();
    }

    @Override
    public Optional<Table<?>> table() {
        return Optional.of(table);
    }

    @Override
    public boolean handle(Action action, Scene scene) {
        if (action == Action.OPEN) {
            scene.outlook().open(Action.HOT_SPOTS);
        }
        return action == Action.OPEN;
    }

    private static List<Column<DaemonRow>> columns(Scene scene, int width) {
        List<Metric> chosen = scene.preferences().columns();
        List<Metric> usual = scene.daemons().stream().allMatch(Daemon::isSchedd) ? SCHEDD_METRICS : OTHER_METRICS;
        List<Column<DaemonRow>> columns = new ArrayList<>();
        columns.add(Column.<DaemonRow>words(
                        "", "", row -> row.worst(scene).map(Text::badge).orElse(""))
                .inked(row -> row.worst(scene).map(Text::ink).orElse(Ink.TEXT))
                .width(2, 2));
        columns.add(DaemonRow.nameColumn(scene));
        for (Metric metric : chosen.isEmpty() ? usual : chosen) {
            int importance = !chosen.isEmpty()
                    ? chosen.indexOf(metric)
                    : KEPT_LONGEST.contains(metric) ? KEPT_LONGEST.indexOf(metric) : KEPT_LONGEST.size();
            Column<DaemonRow> column = DaemonRow.metricColumn(scene, metric).rank(importance + 1);
            if (metric.equals(Metrics.DUTY)) {
                columns.add(column.inked(row -> dutyInk(row, scene)));
                columns.add(trend(scene).width(Math.max(6, width / 10), 60));
            } else {
                columns.add(column);
            }
        }
        Stream.concat(
                        chosen.isEmpty() ? scene.preferences().ownColumns().stream() : Stream.empty(),
                        scene.outlook().pinnedColumns().stream())
                .forEach(metric ->
                        columns.add(DaemonRow.metricColumn(scene, metric).rank(1)));
        columns.add(Column.<DaemonRow>words(
                        "CAUSE",
                        "What the busy time mostly goes to, and who is behind it; or why there is no answer",
                        row -> cause(row, scene))
                .width(Math.max(17, width / 7), 34)
                .rank(RANK_OF_CAUSE)
                .inked(row -> row.daemons().stream().allMatch(scene::isStale) ? Ink.CRITICAL : Ink.TEXT));
        return columns;
    }

    private static Column<DaemonRow> trend(Scene scene) {
        return Column.<DaemonRow>picture(
                        "TREND",
                        "The duty cycle of the latest samples, from 0 to 100%; dots are gaps",
                        6,
                        60,
                        (row, width) -> row.one() == null ? "" : sparkline(row, scene, scene.recent(width)),
                        row -> row.daemons()
                                .get(0)
                                .history()
                                .breakdown(scene.now() - Window.MINUTE.millis(), scene.now())
                                .map(Breakdown::duty)
                                .orElse(NaN))
                .rank(RANK_OF_TREND)
                .inked(row -> dutyInk(row, scene));
    }

    private static String sparkline(DaemonRow row, Scene scene, TimeAxis axis) {
        return Text.sparkline(
                scene.series(Metrics.DUTY, row.daemons(), axis), scene.earliest(row.daemons()) < axis.start());
    }

    private static Ink dutyInk(DaemonRow row, Scene scene) {
        return row.one() == null || row.ink(scene) == Ink.DIM
                ? row.ink(scene)
                : Text.dutyInk(scene.total(Metrics.DUTY, row.daemons()));
    }

    private static String cause(DaemonRow row, Scene scene) {
        Daemon daemon = row.one();
        if (daemon == null) {
            return "";
        }
        return scene.isPast(daemon)
                ? scene.breakdown(daemon, Window.LAST)
                        .map(Cause::of)
                        .map(Cause::label)
                        .orElse("no sample")
                : Cause.inBrief(daemon, scene.now());
    }
}
