package scheddtop.show.ui.view;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.measure.stats.Comparison;
import scheddtop.measure.stats.Comparison.Line;
import scheddtop.measure.stats.Daemon;
import scheddtop.show.terminal.Area;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.View;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Column;
import scheddtop.show.ui.widget.Table;
import scheddtop.show.ui.widget.Text;
import scheddtop.text.Unit;

/** Daemons side by side: the marked ones, or else the first of the overview. */
public final class CompareView implements View {
    private static final int COLUMNS_EACH = 26;
    private static final int UNMARKED_AT_MOST = 4;

    private final Table<Line> table = new Table<>(Line::label);

    @Override
    public List<Placed> layout(Area area, ViewContext context) {
        List<Daemon> marked = context.daemons().stream()
                .filter(daemon -> context.state().marked().contains(daemon.id()))
                .toList();
        Stream<Daemon> unmarked = context.order().daemons().stream()
                .filter(daemon -> !context.state().marked().contains(daemon.id()));
        int room = Math.max(2, area.width() / COLUMNS_EACH);
        int wanted = marked.size() >= 2
                ? Math.min(marked.size(), Math.max(2, area.width() / (COLUMNS_EACH / 2) - 2))
                : Math.min(room, UNMARKED_AT_MOST);
        List<Daemon> compared = Stream.concat(marked.stream(), unmarked)
                .limit(wanted)
                .sorted(Comparator.comparing(Daemon::id))
                .toList();
        Pane figures = new Figures(table, compared, Math.max(0, marked.size() - compared.size()));

        int chartRows = area.height() < 14 || compared.isEmpty() ? 0 : Math.max(7, area.height() / 4);
        List<Placed> placed = new ArrayList<>(List.of(new Placed(figures, area.belowTop(chartRows))));
        for (int i = 0; chartRows > 0 && i < compared.size(); i++) {
            List<Daemon> one = List.of(compared.get(i));
            placed.add(new Placed(
                    ChartPane.of("", new CausePlot()).showing(any -> one).within(area.width() / compared.size() - 2),
                    area.top(chartRows).column(i, compared.size())));
        }
        return placed;
    }

    @Override
    public List<Action> hints() {
        return List.of(
                Action.SORT_PREVIOUS,
                Action.SORT_NEXT,
                Action.FILTER,
                Action.EARLIER,
                Action.LATER,
                Action.SPAN_SHORTER,
                Action.SPAN_LONGER);
    }

    /** The table of the compared daemons, with the number of marked ones that found no room. */
    private record Figures(Table<Line> rows, List<Daemon> compared, int left) implements Pane {
        @Override
        public String draw(Canvas canvas, ViewContext context) {
            List<Line> lines = Comparison.of(
                    compared,
                    context.time(),
                    daemon -> context.steady(List.of(daemon)),
                    Stream.concat(
                            context.preferences().ownColumns().stream(), context.state().pinnedColumns().stream()));
            List<String> names =
                    compared.stream().map(daemon -> context.name(daemon.id())).toList();
            List<Column<Line>> columns = new ArrayList<>();
            columns.add(Column.<Line>words(
                            "WHAT",
                            "A figure, or a hot spot as a share of all the time; ◆ marks those that differ much",
                            line -> (line.standsOut() ? "◆ " : "  ") + line.label())
                    .width(24, 40)
                    .styled(line -> line.standsOut() ? StyleRole.TITLE : StyleRole.TEXT));
            for (int i = 0; i < compared.size(); i++) {
                int at = i;
                columns.add(Column.<Line>number(
                                context.name(compared.get(at).id()),
                                "One of the daemons compared",
                                Unit.PLAIN,
                                line -> line.values()[at])
                        .written(line -> line.texts().get(at))
                        .width(7, 12)
                        .styled(line -> context.time().isStale(compared.get(at))
                                ? StyleRole.DIM
                                : line.standsOut() && line.values()[at] == line.highest()
                                        ? StyleRole.WARNING
                                        : StyleRole.TEXT));
                if (canvas.width() >= 64 + 24 * compared.size()) {
                    columns.add(Column.<Line>picture(
                                    "",
                                    "",
                                    8,
                                    24,
                                    (line, width) -> Text.bar(
                                            line.values()[at] / (line.unit() == Unit.SHARE ? 1 : line.highest()),
                                            width),
                                    line -> 0)
                            .styled(line -> StyleRole.series(at)));
                }
            }
            columns.add(Column.<Line>words(
                            "WHAT STANDS OUT",
                            "Where the figure is highest, and by how much",
                            line -> line.remark(names))
                    .width(16, 22)
                    .rank(1));
            rows.draw(canvas, columns, lines, context.whyEmpty());
            String which = context.state().marked().size() >= 2
                    ? "The marked"
                    : "The first of the overview (mark others with "
                            + context.keys().hint(Action.MARK) + " there)";
            return which + context.when() + (left > 0 ? "; " + left + " more need a wider window" : "");
        }

        @Override
        public Optional<Table<?>> table() {
            return Optional.of(rows);
        }
    }
}
