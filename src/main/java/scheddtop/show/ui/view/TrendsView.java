package scheddtop.show.ui.view;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import scheddtop.measure.stats.Metric;
import scheddtop.measure.stats.Metrics;
import scheddtop.show.terminal.Area;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.keys.KeyMap;
import scheddtop.show.ui.model.Commands;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.View;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.text.Unit;

/** Charts one above the other, on one time axis, with the hot spots at the cursor. */
public final class TrendsView implements View {
    private static final int SIDE_FROM = 120;
    private static final int SPOT_ROWS = 8;

    private final ChartPane causes = ChartPane.causes();
    private final List<ChartPane> usual = List.of(
            ChartPane.jobs(),
            ChartPane.runs(),
            ChartPane.of("Reply time", MetricsPlot.of(Metrics.REPLY)),
            ChartPane.of("Jobs a second", MetricsPlot.RATES),
            ChartPane.of("Transfers waiting", MetricsPlot.TRANSFERS),
            ChartPane.of("Memory, up to 4 min old", MetricsPlot.of(Metrics.MEMORY)));
    private final Map<Metric, ChartPane> pinned = new HashMap<>();
    private final Pane lead = new Lead();
    private final SpotsPane spots = new SpotsPane();
    private final Pane verdict = new SummaryPane(context -> List.of());

    /** The first of the charts that scroll, where they do not all fit. */
    private int first;

    private int count;
    private int shown;

    /** A narrow screen has room for the hot spots only while the cursor is in the past. */
    @Override
    public List<Placed> layout(Area area, ViewContext context) {
        Area side = area.afterLeft(
                area.width() < SIDE_FROM ? area.width() : area.width() - Math.min(72, area.width() * 2 / 5));
        Area all = area.left(area.width() - side.width());
        Area charts = all.top(all.height()
                - (side.width() == 0 && context.time().isLookingBack() ? Math.min(SPOT_ROWS, all.height() / 2) : 0));
        List<Placed> placed = stack(charts, context);
        int verdictRows = Math.min(12, side.height() / 3);
        Stream.of(
                        new Placed(
                                spots, side.width() == 0 ? all.belowTop(charts.height()) : side.belowTop(verdictRows)),
                        new Placed(verdict, side.top(verdictRows)))
                .filter(Placed::isVisible)
                .forEach(placed::add);
        return placed;
    }

    /** The causes lead. As many of the others follow as fit, and they all share what is left over. */
    private List<Placed> stack(Area area, ViewContext context) {
        Map<ChartPane, Integer> wanted = new LinkedHashMap<>();
        context.state()
                .pinnedCharts()
                .forEach(metric -> wanted.put(
                        pinned.computeIfAbsent(metric, own -> ChartPane.of(own.title(), MetricsPlot.of(own))), 5));
        usual.forEach(chart -> wanted.put(chart, chart.rowsWanted(context)));
        wanted.values().removeIf(rows -> rows == 0);
        count = wanted.size();
        int spare = area.height() - Math.max(8, area.height() * 3 / 10);
        List<Map.Entry<ChartPane, Integer>> fitting = new ArrayList<>();
        for (Map.Entry<ChartPane, Integer> chart : wanted.entrySet().stream()
                .skip(Math.max(0, Math.min(first, count - 1)))
                .toList()) {
            if (chart.getValue() > spare) {
                break;
            }
            fitting.add(chart);
            spare -= chart.getValue();
        }
        shown = fitting.size();
        int extra = Math.max(0, spare) / (shown + 1);
        Area rest = area.belowTop(area.height()
                - fitting.stream().mapToInt(chart -> chart.getValue() + extra).sum());
        List<Placed> placed = new ArrayList<>(List.of(new Placed(lead, area.top(area.height() - rest.height()))));
        for (Map.Entry<ChartPane, Integer> chart : fitting) {
            placed.add(new Placed(chart.getKey(), rest.top(chart.getValue() + extra)));
            rest = rest.belowTop(chart.getValue() + extra);
        }
        return placed;
    }

    @Override
    public List<Action> hints() {
        return List.of(
                Action.EARLIER,
                Action.LATER,
                Action.SPAN_SHORTER,
                Action.SPAN_LONGER,
                Action.WHY,
                Action.PREVIOUS_DAEMON,
                Action.NEXT_DAEMON,
                Action.MARK_MOMENT,
                Action.JUMP,
                Action.NEXT_PANE);
    }

    /** The chart of causes, which also takes the keys that scroll the others. */
    private final class Lead implements Pane {
        @Override
        public String draw(Canvas canvas, ViewContext context) {
            KeyMap keys = context.keys();
            return causes.draw(canvas, context)
                    + (shown == count || shown == 0
                            ? ""
                            : " (" + keys.hint(Action.UP) + " " + keys.hint(Action.DOWN) + " for "
                                    + Unit.count(count - shown, "more chart") + ")");
        }

        @Override
        public boolean handle(Action action, ViewContext context, Commands commands) {
            int step = switch (action) {
                case UP, PAGE_UP -> -1;
                case DOWN, PAGE_DOWN -> 1;
                default -> 0;
            };
            int stride = action == Action.PAGE_UP || action == Action.PAGE_DOWN ? Math.max(1, shown) : 1;
            first = Math.max(0, Math.min(Math.min(first, count - shown) + step * stride, count - Math.max(1, shown)));
            return step != 0;
        }

        @Override
        public void click(int x, int y, ViewContext context, Commands commands) {
            causes.click(x, y, context, commands);
        }

        @Override
        public OptionalInt timeColumns(int width) {
            return causes.timeColumns(width);
        }
    }
}
