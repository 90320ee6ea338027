package scheddtop.show.ui.view;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import scheddtop.measure.accounting.Probe;
import scheddtop.measure.accounting.ProbeRow;
import scheddtop.measure.accounting.ProbeRow.Figure;
import scheddtop.measure.accounting.ProbeSelection;
import scheddtop.measure.history.Window;
import scheddtop.measure.stats.Daemon;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Column;
import scheddtop.show.ui.widget.Table;
import scheddtop.text.Unit;

/** The flat probe table, with all the columns of {@code condor_top}. Its rows overlap, so they do not add up. */
final class ProbesPane implements Pane {
    private static final int RANK_OF_TREND = 4;

    private record Line(Daemon daemon, ProbeRow probe) {}

    private final Table<Line> table =
            new Table<>(line -> List.of(line.daemon().id(), line.probe().attribute()));
    private final ProbeSelection selection;
    private Window window = Window.LAST;
    private boolean idleRows;

    ProbesPane(ProbeSelection selection) {
        this.selection = selection;
        Figure sort = selection.sort();
        table.sortBy(sort == null ? ProbeRow.ITEM : sort.name());
    }

    void show(Window over, boolean withIdleRows) {
        window = over;
        idleRows = withIdleRows;
    }

    Optional<Probe> selectedProbe() {
        return table.selected().flatMap(line -> Probe.named(line.probe().attribute()));
    }

    @Override
    public String draw(Canvas canvas, ViewContext context) {
        List<Line> lines = context.subjects().stream()
                .flatMap(daemon -> context.time().interval(daemon, window).stream()
                        .flatMap(interval -> ProbeRow.of(interval, selection.attributes()).stream())
                        .map(row -> new Line(daemon, row)))
                .filter(line -> idleRows
                        || !line.probe().isIdle()
                        || selection.attributes().stream().anyMatch(line.probe().attribute()::equalsIgnoreCase))
                .toList();
        List<Column<Line>> columns = new ArrayList<>();
        for (Figure figure : Figure.values()) {
            int rank = selection.figures().contains(figure)
                    ? 1 + selection.figures().indexOf(figure)
                    : Figure.values().length + 1;
            columns.add(Column.<Line>number(
                            figure.name(),
                            figure.description(),
                            Unit.PLAIN,
                            line -> line.probe().get(figure))
                    .rank(rank));
        }
        columns.add(Column.<Line>picture(
                        "TREND",
                        "The probe's time in the latest samples, scaled to its own peak or to 10%",
                        6,
                        30,
                        (line, width) -> Trend.of(
                                context,
                                List.of(line.daemon()),
                                width,
                                Trend.NOTABLE_SHARE,
                                (daemon, axis) ->
                                        daemon.baselines().speeds(line.probe().attribute() + "Runtime", axis)),
                        line -> line.probe().get(Figure.InstRt))
                .rank(RANK_OF_TREND)
                .styled(line -> StyleRole.SERIES1));
        if (context.subjects().size() > 1) {
            columns.add(Column.words(
                    "NAME", "The daemon", line -> context.name(line.daemon().id())));
        }
        columns.add(Column.<Line>words(
                        ProbeRow.ITEM,
                        "The probe, without its prefix DC",
                        line -> line.probe().item())
                .width(30, 0));
        table.draw(canvas, columns, lines, whyEmpty(context));
        String length = context.selected()
                .flatMap(daemon -> context.time().interval(daemon, window))
                .map(interval -> ", over " + Unit.SECONDS.format(interval.seconds()))
                .orElse("");
        return "Probes: " + context.subjectName() + context.when() + length;
    }

    private static String whyEmpty(ViewContext context) {
        if (context.subjects().stream().anyMatch(context.time()::isPast)) {
            return "Single probes reach back a quarter of an hour, and not past a restart. "
                    + context.keys().hint(Action.GROUP) + " shows the hot spots of this moment.";
        }
        return context.whyNoBreakdown().isEmpty() ? "No probe ran in this time." : context.whyNoBreakdown();
    }

    @Override
    public Optional<Table<?>> table() {
        return Optional.of(table);
    }
}
