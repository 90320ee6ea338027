package scheddtop.ui.view;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import scheddtop.stats.Daemon;
import scheddtop.stats.Metric;
import scheddtop.stats.Metrics;
import scheddtop.terminal.Area;
import scheddtop.terminal.Canvas;
import scheddtop.text.Unit;
import scheddtop.ui.keys.Action;
import scheddtop.ui.keys.KeyMap;
import scheddtop.ui.model.Commands;
import scheddtop.ui.model.Pane;
import scheddtop.ui.model.View;
import scheddtop.ui.model.ViewContext;

/** Charts on one time axis, beside the hot spots at the cursor. */
public final class TrendsView implements View {
    private static final int CHART_ROWS = 10;
    private static final int CHART_COLUMNS = 60;

    private final Pane duty = ChartPane.duty();
    private final Pane causes = ChartPane.causes();
    private final Pane reply = ChartPane.of("Reply time", new AreaPlot(Metrics.REPLY));
    private final Pane jobs = ChartPane.jobs();
    private final Pane rates = ChartPane.of("Jobs a second", LinesPlot.RATES);
    private final Pane runs = ChartPane.runs();
    private final Pane transfers = ChartPane.of("Transfer queue", LinesPlot.TRANSFERS);
    private final Pane memory = ChartPane.of("Memory, up to 4 min old", new AreaPlot(Metrics.MEMORY));
    private final Map<Metric, Pane> pinned = new HashMap<>();
    private final Pane lead = new Lead();
    private final SpotsPane spots = new SpotsPane();
    /** The first of the charts that scroll, where they do not all fit. */
    private int first;

    private int hidden;
    private int shown = 1;

    /** The duty cycle leads across the top. The hot spots take the first cell below it, and charts the others. */
    @Override
    public List<Placed> layout(Area area, ViewContext context) {
        List<Pane> charts = new ArrayList<>();
        context.state()
                .pinnedCharts()
                .forEach(metric -> charts.add(
                        pinned.computeIfAbsent(metric, own -> ChartPane.of(own.title(), new AreaPlot(own)))));
        charts.addAll(
                context.daemons().stream().allMatch(Daemon::isSchedd)
                        ? List.of(causes, jobs, rates, runs, reply, transfers, memory)
                        : List.of(causes, reply, memory));
        int across = Math.max(2, Math.min(3, area.width() / CHART_COLUMNS));
        int down = Math.max(1, Math.min(area.height() / CHART_ROWS - 1, (charts.size() + across) / across));
        shown = Math.min(charts.size(), across * down - 1);
        hidden = charts.size() - shown;

        List<Pane> cells = Stream.concat(
                        Stream.of(spots),
                        charts.stream().skip(Math.min(first, hidden)).limit(shown))
                .toList();
        List<Placed> placed = new ArrayList<>(List.of(new Placed(lead, area.row(0, down + 1))));
        for (int row = 0, next = 0; row < down; row++) {
            int count = (cells.size() - next + down - row - 1) / (down - row);
            for (int i = 0; i < count; i++) {
                placed.add(new Placed(
                        cells.get(next++), area.row(row + 1, down + 1).column(i, count)));
            }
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
                Action.PREVIOUS_DAEMON,
                Action.NEXT_DAEMON,
                Action.NEXT_PANE,
                Action.ZOOM,
                Action.JUMP);
    }

    /** The duty cycle, which also takes the keys that scroll the other charts. */
    private final class Lead implements Pane {
        @Override
        public String draw(Canvas canvas, ViewContext context) {
            KeyMap keys = context.keys();
            String more = hidden == 0
                    ? ""
                    : " (" + keys.hint(Action.UP) + " " + keys.hint(Action.DOWN) + " for "
                            + Unit.count(hidden, "more chart") + ")";
            return duty.draw(canvas, context) + more;
        }

        @Override
        public boolean handle(Action action, ViewContext context, Commands commands) {
            int step = switch (action) {
                case UP -> -1;
                case DOWN -> 1;
                case PAGE_UP -> -shown;
                case PAGE_DOWN -> shown;
                default -> 0;
            };
            first = Math.max(0, Math.min(Math.min(first, hidden) + step, hidden));
            return step != 0;
        }

        @Override
        public void click(int x, int y, ViewContext context, Commands commands) {
            duty.click(x, y, context, commands);
        }

        @Override
        public OptionalInt timeColumns(int width) {
            return duty.timeColumns(width);
        }
    }
}
