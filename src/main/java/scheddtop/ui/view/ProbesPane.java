package scheddtop.ui.view;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import scheddtop.stats.Daemon;
import scheddtop.stats.Probe;
import scheddtop.stats.ProbeRow;
import scheddtop.stats.ProbeRow.Figure;
import scheddtop.stats.ProbeSelection;
import scheddtop.stats.Unit;
import scheddtop.stats.Window;
import scheddtop.terminal.Canvas;
import scheddtop.terminal.Ink;
import scheddtop.ui.Action;
import scheddtop.ui.Pane;
import scheddtop.ui.Scene;
import scheddtop.ui.widget.Column;
import scheddtop.ui.widget.Table;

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
    public String draw(Canvas canvas, Scene scene) {
        List<Line> lines = scene.subjects().stream()
                .flatMap(daemon -> scene.interval(daemon, window).stream()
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
                                scene,
                                List.of(line.daemon()),
                                width,
                                Trend.NOTABLE_SHARE,
                                (daemon, axis) ->
                                        daemon.baselines().speeds(line.probe().attribute() + "Runtime", axis)),
                        line -> line.probe().get(Figure.InstRt))
                .rank(RANK_OF_TREND)
                .inked(line -> Ink.SERIES1));
        if (scene.subjects().size() > 1) {
            columns.add(Column.words(
                    "NAME", "The daemon", line -> scene.name(line.daemon().id())));
        }
        columns.add(Column.<Line>words(
                        ProbeRow.ITEM,
                        "The probe, without its prefix DC",
                        line -> line.probe().item())
                .width(30, 0));
        table.draw(canvas, columns, lines, emptiness(scene));
        String length = scene.selected()
                .flatMap(daemon -> scene.interval(daemon, window))
                .map(interval -> ", over " + Unit.SECONDS.format(interval.seconds()))
                .orElse("");
        return "Probes: " + scene.subjectName() + scene.when() + length;
    }

    private static String emptiness(Scene scene) {
        if (scene.subjects().stream().anyMatch(scene::isPast)) {
            return "Single probes reach back a quarter of an hour, and not past a restart. "
                    + scene.preferences().keys().hint(Action.GROUP) + " shows the hot spots of this moment.";
        }
        return scene.lack().isEmpty() ? "No probe ran in this time." : scene.lack();
    }

    @Override
    public Optional<Table<?>> table() {
        return Optional.of(table);
    }
}
