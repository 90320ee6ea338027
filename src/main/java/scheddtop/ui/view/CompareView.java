package scheddtop.ui.view;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import scheddtop.accounting.Breakdown;
import scheddtop.accounting.HotSpot;
import scheddtop.history.Aggregate;
import scheddtop.history.Window;
import scheddtop.stats.Daemon;
import scheddtop.stats.Metric;
import scheddtop.stats.Metrics;
import scheddtop.terminal.Area;
import scheddtop.terminal.Canvas;
import scheddtop.terminal.StyleRole;
import scheddtop.text.Unit;
import scheddtop.ui.Action;
import scheddtop.ui.Pane;
import scheddtop.ui.View;
import scheddtop.ui.ViewContext;
import scheddtop.ui.widget.Column;
import scheddtop.ui.widget.Table;
import scheddtop.ui.widget.Text;

/** Daemons side by side: the marked ones, or else the busiest. */
public final class CompareView implements View {
    private static final int COLUMNS_EACH = 26;
    private static final int BUSIEST_AT_MOST = 4;
    private static final int DIFFERENCES_MARKED = 6;
    private static final double SMALLEST_SHARE = 0.005;
    /** Another version or state is as remarkable as the largest differences in figures. */
    private static final double DIFFERENT_WORDS = 1;

    /**
     * One figure of each daemon.
     *
     * @param scale a difference that would be remarkable even between small values
     */
    private record Line(String label, Unit unit, double[] values, List<String> texts, double scale) {
        static Line of(String label, Unit unit, DoubleStream values, double scale) {
            double[] each = values.toArray();
            return new Line(
                    label,
                    unit,
                    each,
                    Arrays.stream(each).mapToObj(unit::format).toList(),
                    scale);
        }

        double highest() {
            return Arrays.stream(values).filter(Double::isFinite).max().orElse(NaN);
        }

        /** From 0 for equal values toward 1 for values far apart, both relatively and absolutely. */
        double difference() {
            if (isNaN(highest())) {
                return texts.stream().distinct().count() > 1 ? DIFFERENT_WORDS : 0;
            }
            double spread = highest()
                    - Arrays.stream(values).filter(Double::isFinite).min().orElse(NaN);
            return spread > 0 ? spread / (highest() + scale) : 0;
        }
    }

    private final Table<Line> table = new Table<>(Line::label);
    private final Pane figures = new Figures();
    private List<Daemon> compared = List.of();
    private int left;

    @Override
    public List<Placed> layout(Area area, ViewContext context) {
        List<Daemon> marked = context.daemons().stream()
                .filter(daemon -> context.state().marked().contains(daemon.id()))
                .toList();
        Stream<Daemon> busiest = context.daemons().stream()
                .filter(daemon -> !context.state().marked().contains(daemon.id()))
                .sorted(Comparator.comparingDouble(
                        daemon -> -Aggregate.HIGHEST.of(Metrics.DUTY.read(daemon, context.now()), -1)));
        int room = Math.max(2, area.width() / COLUMNS_EACH);
        int wanted = marked.size() >= 2
                ? Math.min(marked.size(), Math.max(2, area.width() / (COLUMNS_EACH / 2) - 2))
                : Math.min(room, BUSIEST_AT_MOST);
        compared = Stream.concat(marked.stream(), busiest)
                .limit(wanted)
                .sorted(Comparator.comparing(Daemon::id))
                .toList();
        left = Math.max(0, marked.size() - compared.size());

        int chartRows = area.height() < 14 || compared.isEmpty() ? 0 : Math.max(7, area.height() / 4);
        List<Placed> placed = new ArrayList<>(List.of(new Placed(figures, area.belowTop(chartRows))));
        for (int i = 0; chartRows > 0 && i < compared.size(); i++) {
            List<Daemon> one = List.of(compared.get(i));
            placed.add(new Placed(
                    ChartPane.of("Duty", new AreaPlot(Metrics.DUTY))
                            .showing(any -> one)
                            .within(area.width() / compared.size() - 2),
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

    private final class Figures implements Pane {
        @Override
        public String draw(Canvas canvas, ViewContext context) {
            List<Line> lines = compared.isEmpty() ? List.of() : lines(context);
            List<String> standingOut = lines.stream()
                    .filter(line -> line.difference() >= 0.25)
                    .sorted(Comparator.comparingDouble(Line::difference).reversed())
                    .limit(DIFFERENCES_MARKED)
                    .map(Line::label)
                    .toList();
            List<Column<Line>> columns = new ArrayList<>();
            columns.add(Column.<Line>words(
                            "WHAT",
                            "A figure, or a hot spot as a share of all the time; ◆ marks the largest differences",
                            line -> (standingOut.contains(line.label()) ? "◆ " : "  ") + line.label())
                    .width(24, 48)
                    .styled(line -> standingOut.contains(line.label()) ? StyleRole.WARNING : StyleRole.TEXT));
            for (int i = 0; i < compared.size(); i++) {
                int at = i;
                columns.add(Column.<Line>number(
                                context.name(compared.get(at).id()),
                                "One of the daemons compared",
                                Unit.PLAIN,
                                line -> line.values()[at])
                        .written(line -> line.texts().get(at))
                        .width(8, 14)
                        .styled(line -> context.isStale(compared.get(at))
                                ? StyleRole.DIM
                                : standingOut.contains(line.label()) && line.values()[at] == line.highest()
                                        ? StyleRole.WARNING
                                        : StyleRole.TEXT));
                if (canvas.width() >= 60 + 30 * compared.size()) {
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
            columns.add(Column.number(
                            "DIFFER",
                            "How far apart the values are; sort by it to bring the differences up",
                            Unit.SHARE,
                            Line::difference)
                    .written(line -> line.difference() < SMALLEST_SHARE ? "" : Unit.SHARE.format(line.difference()))
                    .rank(1)
                    .styled(line -> StyleRole.DIM));
            table.draw(canvas, columns, lines, context.whyEmpty());
            String which = context.state().marked().size() >= 2
                    ? "The marked"
                    : "The busiest (mark others with "
                            + context.preferences().keys().hint(Action.MARK) + " in view 1)";
            return which + context.when() + (left > 0 ? "; " + left + " more need a wider window" : "");
        }

        @Override
        public Optional<Table<?>> table() {
            return Optional.of(table);
        }

        private List<Line> lines(ViewContext context) {
            List<Line> lines = new ArrayList<>(List.of(metric(Metrics.DUTY, context)));
            lines.addAll(hotSpots(context));
            Stream.of(
                            Metrics.ALL,
                            context.preferences().ownColumns(),
                            context.state().pinnedColumns())
                    .flatMap(Collection::stream)
                    .skip(1)
                    .distinct()
                    .map(metric -> metric(metric, context))
                    .filter(line -> !isNaN(line.highest()))
                    .forEach(lines::add);
            lines.add(words("Version", Daemon::version));
            lines.add(words("State", daemon -> daemon.state().toString()));
            return lines;
        }

        private Line metric(Metric metric, ViewContext context) {
            double scale = switch (metric.unit()) {
                case SHARE -> 0.05;
                case SECONDS -> 0.5;
                case PER_SECOND -> 100;
                case BYTES -> 1 << 30;
                case COUNT, PLAIN -> 2000;
                case AGE -> Double.POSITIVE_INFINITY;
            };
            return Line.of(
                    metric.label(),
                    metric.unit(),
                    compared.stream().mapToDouble(daemon -> context.value(metric, daemon)),
                    scale);
        }

        private Line words(String label, Function<Daemon, String> text) {
            return new Line(
                    label,
                    Unit.PLAIN,
                    compared.stream().mapToDouble(daemon -> NaN).toArray(),
                    compared.stream().map(text).toList(),
                    0);
        }

        /** By title alone, so that the rows line up whoever the users are. */
        private List<Line> hotSpots(ViewContext context) {
            List<Optional<Breakdown>> parts = compared.stream()
                    .map(daemon -> context.breakdown(daemon, Window.LAST))
                    .toList();
            return parts.stream()
                    .flatMap(Optional::stream)
                    .flatMap(part -> part.spots().stream())
                    .map(spot -> spot.probe().title())
                    .distinct()
                    .map(title -> Line.of(
                            "  " + title,
                            Unit.SHARE,
                            parts.stream()
                                    .mapToDouble(part -> part.map(breakdown -> shareOfTime(breakdown, title))
                                            .orElse(NaN)),
                            0.05))
                    .filter(line -> line.highest() >= SMALLEST_SHARE)
                    .sorted(Comparator.comparingDouble(Line::highest).reversed())
                    .toList();
        }

        private static double shareOfTime(Breakdown breakdown, String title) {
            return breakdown.spots().stream()
                            .filter(spot -> spot.probe().title().equals(title))
                            .mapToDouble(HotSpot::seconds)
                            .sum()
                    / breakdown.seconds();
        }
    }
}
