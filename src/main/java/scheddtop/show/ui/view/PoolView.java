package scheddtop.show.ui.view;

import static java.lang.Double.NaN;
import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.measure.history.Aggregate;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metric;
import scheddtop.measure.stats.Metrics;
import scheddtop.measure.stats.PoolSide;
import scheddtop.sample.DaemonId;
import scheddtop.show.terminal.Area;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.View;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Column;
import scheddtop.show.ui.widget.Table;
import scheddtop.text.Unit;

/** The pool's side: what each access point has claimed, who submits there, and how full the machines are. */
public final class PoolView implements View {
    private static final int CAPACITY_ROWS = 4;
    private static final int LOWER_ROWS = 9;

    private static final int WIDE = 140;

    private final Pane claims = new TablePane<>(DaemonRow.newTable(), PoolView::drawClaims, DaemonRow::share);
    private final Pane submitters = new SubmittersPane();
    private final Pane jobs = ChartPane.jobs();
    private final Pane capacity = CapacityPanes::drawCapacity;
    private final Pane fill = new TablePane<>(new Table<Integer>(row -> row), CapacityPanes::drawFill);
    private final Pane free = new TablePane<>(new Table<Integer>(row -> row), CapacityPanes::drawFree);

    @Override
    public List<Placed> layout(Area area, ViewContext context) {
        int tableRows = Math.min(DaemonRow.height(context), Math.max(7, (area.height() - CAPACITY_ROWS) / 2));
        Placed top = new Placed(claims, area.top(tableRows));
        Area rest = area.belowTop(tableRows);
        if (rest.height() >= CAPACITY_ROWS + 2 * LOWER_ROWS - 2) {
            Area people = rest.top(rest.height() - CAPACITY_ROWS - LOWER_ROWS);
            Area tables = rest.belowTop(people.height() + CAPACITY_ROWS);
            int across = area.width() >= WIDE ? 2 : 1;
            return Stream.of(
                            top,
                            new Placed(submitters, people.column(0, across)),
                            new Placed(jobs, people.column(1, across)),
                            new Placed(capacity, rest.belowTop(people.height()).top(CAPACITY_ROWS)),
                            new Placed(fill, tables.column(0, 2)),
                            new Placed(free, tables.column(1, 2)))
                    .filter(Placed::isVisible)
                    .toList();
        }
        Area tables = rest.belowTop(CAPACITY_ROWS);
        Area slots = tables.afterLeft(tables.width() * 2 / 5);
        return List.of(
                top,
                new Placed(capacity, rest.top(CAPACITY_ROWS)),
                new Placed(submitters, tables.left(tables.width() * 2 / 5)),
                new Placed(fill, slots.left(slots.width() * 9 / 20)),
                new Placed(free, slots.afterLeft(slots.width() * 9 / 20)));
    }

    @Override
    public List<Action> hints() {
        return List.of(Action.NEXT_PANE, Action.ZOOM, Action.SORT_PREVIOUS, Action.SORT_NEXT, Action.FILTER);
    }

    private static String drawClaims(Table<DaemonRow> table, Canvas canvas, ViewContext context) {
        Map<DaemonId, PoolSide> sides = context.daemons().stream()
                .collect(Collectors.toMap(
                        Daemon::id,
                        daemon -> PoolSide.of(daemon, context.poolStatus().pools(), context.now())));
        Function<Daemon, PoolSide> side = daemon -> requireNonNull(sides.get(daemon.id()));
        double cores = CapacityPanes.capacityOf(context)
                .map(all -> (double) all.cores())
                .orElse(NaN);
        Function<Metric, Column<DaemonRow>> own =
                metric -> sum(metric.title(), metric.description(), daemon -> metric.read(daemon, context.now()))
                        .styled(row -> row.role(context));
        DaemonRow.draw(
                table,
                canvas,
                context,
                List.of(
                        DaemonRow.nameColumn(context),
                        own.apply(Metrics.RUNNING).rank(2),
                        own.apply(Metrics.SHADOWS),
                        sum(
                                "SLOTS",
                                "Slots that the collector shows claimed by it",
                                daemon -> side.apply(daemon).slots()),
                        sum(
                                        "CORES",
                                        "The cores of those slots",
                                        daemon -> side.apply(daemon).cores())
                                .rank(4),
                        sum(
                                "NOT-BUSY",
                                "Those of them that run no job; brief spells between jobs are normal",
                                daemon -> side.apply(daemon).notBusy()),
                        highest(
                                        "FOR",
                                        "How long the one that has waited longest has not been busy",
                                        daemon -> side.apply(daemon).longestIdleSeconds())
                                .rank(1),
                        highest(
                                        "AD-AGE",
                                        "Age of the collector's copy of its ad; up to five minutes is normal",
                                        daemon -> side.apply(daemon).adAgeSeconds())
                                .rank(3),
                        sum(
                                        "LOST",
                                        "Updates that never reached the collector",
                                        daemon -> side.apply(daemon).updatesLost())
                                .rank(5),
                        Column.<DaemonRow>words(
                                        "VERDICT",
                                        "Shadows against busy slots. The collector lags, so only a lasting gap is a finding",
                                        row -> row.daemons().size() > 1
                                                ? ""
                                                : side.apply(row.daemons().get(0))
                                                        .agreement())
                                .width(14, 40)
                                .rank(6),
                        Column.<DaemonRow>bar(
                                        "SHARE",
                                        "Its part of all the pool's cores",
                                        row -> row.daemons().stream()
                                                        .mapToDouble(daemon -> side.apply(daemon)
                                                                .cores())
                                                        .sum()
                                                / cores)
                                .rank(7)));
        return context.presentTitle("Do schedd and collector agree?");
    }

    private static Column<DaemonRow> sum(String title, String meaning, ToDoubleFunction<Daemon> value) {
        return Column.number(
                title,
                meaning,
                Unit.COUNT,
                row -> row.daemons().stream().mapToDouble(value).reduce(NaN, Aggregate.SUM::of));
    }

    private static Column<DaemonRow> highest(String title, String meaning, ToDoubleFunction<Daemon> value) {
        return Column.number(
                title,
                meaning,
                Unit.AGE,
                row -> row.daemons().stream().mapToDouble(value).reduce(NaN, Aggregate.HIGHEST::of));
    }
}
