package scheddtop.show.ui.view;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.measure.history.Aggregate;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metric;
import scheddtop.measure.stats.Metrics;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.model.Commands;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Column;
import scheddtop.show.ui.widget.Table;
import scheddtop.show.ui.widget.Text;
import scheddtop.text.Unit;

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
    static void draw(Table<DaemonRow> table, Canvas canvas, ViewContext context, List<Column<DaemonRow>> columns) {
        table.select(context.state().selected().map(Object.class::cast).orElse(ALL));

        List<DaemonRow> rows =
                context.order().daemons().stream().map(DaemonRow::of).toList();
        table.draw(
                canvas,
                columns,
                rows,
                rows.size() > 1 ? List.of(new DaemonRow(null, context.daemons())) : List.of(),
                context.whyEmpty());
    }

    /** The rows that such a table wants, with its heading and frame. */
    static int height(ViewContext context) {
        int count = context.daemons().size();
        return 3 + Math.max(1, count) + (count > 1 ? 1 : 0);
    }

    static Column<DaemonRow> nameColumn(ViewContext context) {
        return Column.<DaemonRow>words(
                        "NAME",
                        "The daemon: ! warning, !! critical, ~ easing, * marked for comparing",
                        row -> row.one == null
                                ? "all"
                                : context.name(row.one.id())
                                        + (context.state().marked().contains(row.one.id()) ? " *" : ""))
                .width(24, 0)
                .styled(row -> row.one == null
                        ? StyleRole.TITLE
                        : row.worst(context).map(Text::role).orElse(StyleRole.TEXT));
    }

    static Column<DaemonRow> metricColumn(ViewContext context, Metric metric) {
        return Column.<DaemonRow>number(
                        metric.title(),
                        metric.equals(Metrics.DUTY)
                                ? "Share of the last 20 s in which the daemon was busy"
                                : metric.description(),
                        metric.unit(),
                        row -> context.total(metric, row.daemons))
                .written(row -> row.one == null && metric.total() != Aggregate.SUM
                        ? ""
                        : metric.unit().format(context.total(metric, row.daemons)))
                .width(metric.unit() == Unit.COUNT ? 6 : metric.unit() == Unit.AGE ? 3 : 4, 0)
                .styled(row -> row.role(context));
    }

    Optional<Finding> worst(ViewContext context) {
        return one == null ? Optional.empty() : context.findingsOf(one).stream().findFirst();
    }

    /** Figures that are no longer current are dimmed. */
    StyleRole role(ViewContext context) {
        return one == null ? StyleRole.TITLE : context.time().isStale(one) ? StyleRole.DIM : StyleRole.TEXT;
    }

    /** Makes a table's selected row the selection that all views share. */
    static void share(Table<DaemonRow> table, Commands commands) {
        table.selected().ifPresent(row -> commands.select(row.one == null ? null : row.one.id()));
    }
}
