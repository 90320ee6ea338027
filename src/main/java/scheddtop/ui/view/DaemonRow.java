package scheddtop.ui.view;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import scheddtop.diagnosis.Finding;
import scheddtop.stats.Daemon;
import scheddtop.stats.Metric;
import scheddtop.stats.Unit;
import scheddtop.terminal.Canvas;
import scheddtop.terminal.Ink;
import scheddtop.ui.Scene;
import scheddtop.ui.widget.Column;
import scheddtop.ui.widget.Table;
import scheddtop.ui.widget.Text;

/** A row of a table of daemons: one of them, or all of them together. */
record DaemonRow(@Nullable Daemon one, List<Daemon> daemons) {
    private static final Object ALL = "all";

    static DaemonRow of(Daemon daemon) {
        return new DaemonRow(daemon, List.of(daemon));
    }

    static Table<DaemonRow> newTable() {
        return new Table<>(row -> row.one == null ? ALL : row.one.id());
    }

    /** Draws the daemons, troubled ones first, above their total. The selection is the one that all views share. */
    static void draw(Table<DaemonRow> table, Canvas canvas, Scene scene, List<Column<DaemonRow>> columns) {
        table.select(scene.outlook().selected().map(Object.class::cast).orElse(ALL));
        table.onSelect(row -> scene.outlook().select(row.one == null ? null : row.one.id()));
        List<DaemonRow> rows = scene.daemons().stream()
                .sorted(scene.assessment().byTrouble())
                .map(DaemonRow::of)
                .toList();
        table.draw(
                canvas,
                columns,
                rows,
                rows.size() > 1 ? List.of(new DaemonRow(null, scene.daemons())) : List.of(),
                scene.emptiness());
    }

    /** The rows that such a table wants, with its heading and frame. */
    static int height(Scene scene) {
        int count = scene.daemons().size();
        return 3 + Math.max(1, count) + (count > 1 ? 1 : 0);
    }

    static Column<DaemonRow> nameColumn(Scene scene) {
        return Column.<DaemonRow>words(
                        "NAME",
                        "The daemon: ! warning, !! critical, ~ easing, * marked for comparing",
                        row -> row.one == null
                                ? "all"
                                : scene.name(row.one.id())
                                        + (scene.outlook().marked().contains(row.one.id()) ? " *" : ""))
                .width(24, 0)
                .inked(row -> row.one == null
                        ? Ink.TITLE
                        : row.worst(scene).map(Text::ink).orElse(Ink.TEXT));
    }

    static Column<DaemonRow> metricColumn(Scene scene, Metric metric) {
        return Column.<DaemonRow>number(
                        metric.title(), metric.description(), metric.unit(), row -> scene.total(metric, row.daemons))
                .written(row -> row.one == null && metric.total() != Metric.Total.SUM
                        ? ""
                        : metric.unit().format(scene.total(metric, row.daemons)))
                .width(metric.unit() == Unit.AGE ? 3 : 4, 0)
                .inked(row -> row.ink(scene));
    }

    Optional<Finding> worst(Scene scene) {
        return one == null || scene.isPast(one)
                ? Optional.empty()
                : scene.assessment().findingsOf(one).stream().findFirst();
    }

    /** Figures that are no longer current are dimmed. */
    Ink ink(Scene scene) {
        return one == null ? Ink.TITLE : scene.isStale(one) ? Ink.DIM : Ink.TEXT;
    }
}
