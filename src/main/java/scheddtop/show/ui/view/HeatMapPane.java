package scheddtop.show.ui.view;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import scheddtop.classad.Known;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.measure.history.TimeAxis;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metrics;
import scheddtop.sample.DaemonId;
import scheddtop.show.terminal.Area;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.model.Commands;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.Route;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Text;
import scheddtop.show.ui.widget.TimeRuler;
import scheddtop.text.Unit;
import scheddtop.text.Wrapping;

/** Every daemon against time, in order of name and in as many blocks side by side as it takes. */
final class HeatMapPane implements Pane {
    private static final String SHADES = "·░▒▓█";
    private static final double[] SHADE_FROM = {0, 0.05, 0.3, 0.6, 0.85};
    private static final int FEWEST_COLUMNS = 6;
    private static final int LONGEST_NAME = 14;

    /** The frame and the times. */
    private static final int OTHER_ROWS = 3;

    /** How the daemons are laid out. Those before {@code skipped} are on earlier pages. */
    private record Grid(int rows, int blocks, int nameWidth, int blockWidth, int skipped) {
        int columns() {
            return Math.max(1, blockWidth - nameWidth - 2);
        }
    }

    private final Runnable showTable;
    private Grid grid = new Grid(1, 1, 0, 1, 0);

    HeatMapPane(Runnable showTable) {
        this.showTable = showTable;
    }

    /** The rows that it wants. It takes them all before it breaks into blocks. */
    static int height(Area area, ViewContext context) {
        int rows = Math.max(1, area.height() - OTHER_ROWS);
        int count = Math.max(1, context.daemons().size());
        return OTHER_ROWS + ceilingOf(count, ceilingOf(count, rows));
    }

    private static int ceilingOf(int dividend, int divisor) {
        return (dividend + divisor - 1) / divisor;
    }

    private static Grid gridFor(Canvas canvas, ViewContext context) {
        int rows = Math.max(1, canvas.height() - 1);
        int count = Math.max(1, context.daemons().size());
        int nameWidth = Math.min(
                LONGEST_NAME,
                context.names().values().stream().mapToInt(String::length).max().orElse(0));
        int blocks = Math.max(1, Math.min(ceilingOf(count, rows), canvas.width() / (nameWidth + 2 + FEWEST_COLUMNS)));
        int page = rows * blocks;
        int selected = context.selected().map(context.daemons()::indexOf).orElse(0);
        return new Grid(
                Math.min(rows, ceilingOf(count, blocks)),
                blocks,
                nameWidth,
                canvas.width() / blocks,
                selected / page * page);
    }

    @Override
    public String draw(Canvas canvas, ViewContext context) {
        grid = gridFor(canvas, context);
        TimeAxis axis = context.axis(grid.columns());
        Map<DaemonId, List<Finding>> findings =
                context.poolStatus().timeline().stream().collect(Collectors.groupingBy(Finding::daemon));
        List<Daemon> page = context.daemons().stream()
                .skip(grid.skipped())
                .limit((long) grid.rows() * grid.blocks())
                .toList();
        for (int i = 0; i < page.size(); i++) {
            Area row = new Area(i / grid.rows() * grid.blockWidth(), i % grid.rows(), grid.blockWidth(), 1);
            drawRow(
                    canvas.part(row),
                    page.get(i),
                    findings.getOrDefault(page.get(i).id(), List.of()),
                    axis,
                    context);
        }
        for (int block = 0; block < grid.blocks(); block++) {
            TimeRuler.draw(
                    canvas.part(new Area(block * grid.blockWidth(), grid.rows(), grid.blockWidth(), 1)),
                    grid.nameWidth() + 2,
                    axis,
                    context.state().cursor().time());
        }

        return "Busy time, " + Unit.AGE.format(context.span() / 1000.0) + context.when()
                + (page.size() < context.daemons().size()
                        ? ", " + (grid.skipped() + 1) + "-" + (grid.skipped() + page.size()) + " of "
                                + context.daemons().size()
                        : "");
    }

    private void drawRow(Canvas row, Daemon daemon, List<Finding> findings, TimeAxis axis, ViewContext context) {
        boolean selected = context.state().selected().equals(Optional.of(daemon.id()));
        row.put(0, 0, selected ? '›' : ' ', StyleRole.ACCENT);
        row.put(
                1,
                0,
                Wrapping.cut(context.name(daemon.id()), grid.nameWidth()),
                selected
                        ? StyleRole.SELECTED
                        : context.findingsOf(daemon).stream()
                                .findFirst()
                                .map(Text::role)
                                .orElse(StyleRole.TEXT));
        Canvas cells = row.part(row.area().afterLeft(grid.nameWidth() + 2));
        double[] duty = context.time().series(Metrics.DUTY, List.of(daemon), axis);
        for (int x = 0; x < duty.length; x++) {
            int shade = SHADES.length() - 1;
            while (shade >= 0 && Known.fallsShort(duty[x], SHADE_FROM[shade])) {
                shade--;
            }
            cells.put(x, 0, shade < 0 ? ' ' : SHADES.charAt(shade), Text.dutyRole(duty[x]));
        }
        // A load shows by itself. A trouble that leaves a daemon idle or silent would not.
        for (Finding finding : findings) {
            boolean silent = finding.has(Effect.STOPS_ANSWERS);
            for (int x = Math.max(0, axis.columnOf(finding.since() + 1));
                    x <= Math.min(duty.length - 1, axis.columnOf(finding.lastSeen()));
                    x++) {
                if (silent || (Known.fallsShort(duty[x], SHADE_FROM[3]) && !cells.shows(x, 0, 'x'))) {
                    cells.put(x, 0, silent ? 'x' : '!', Text.role(finding.severity()));
                }
            }
        }
        context.state().cursor().time().stream()
                .mapToInt(axis::columnOf)
                .filter(x -> x < duty.length)
                .forEach(x -> cells.tint(x, 0, StyleRole.SELECTED));
    }

    @Override
    public String remark() {
        return IntStream.range(1, SHADES.length())
                .mapToObj(shade -> SHADES.charAt(shade) + " " + Unit.SHARE.format(SHADE_FROM[shade]) + "+")
                .collect(Collectors.joining("  ", SHADES.charAt(0) + " idle  ", "  ! a finding  x no answer"));
    }

    @Override
    public boolean handle(Action action, ViewContext context, Commands commands) {
        switch (action) {
            case HEAT_MAP -> showTable.run();
            case OPEN -> commands.open(new Route.Tab(Action.HOT_SPOTS));
            case UP -> move(-1, context, commands);
            case DOWN -> move(1, context, commands);
            case PAGE_UP -> move(-grid.rows(), context, commands);
            case PAGE_DOWN -> move(grid.rows(), context, commands);
            default -> {
                return false;
            }
        }
        return true;
    }

    private static void move(int rows, ViewContext context, Commands commands) {
        select(
                context.selected()
                        .map(daemon -> context.daemons().indexOf(daemon) + rows)
                        .orElse(0),
                context,
                commands);
    }

    private static void select(int index, ViewContext context, Commands commands) {
        if (!context.daemons().isEmpty()) {
            commands.select(context.daemons()
                    .get(Math.max(0, Math.min(index, context.daemons().size() - 1)))
                    .id());
        }
    }

    @Override
    public void click(int x, int y, ViewContext context, Commands commands) {
        select(grid.skipped() + x / grid.blockWidth() * grid.rows() + Math.min(y, grid.rows() - 1), context, commands);
        int column = x % grid.blockWidth() - grid.nameWidth() - 2;
        if (column >= 0) {
            commands.goTo(Math.min(context.now(), context.axis(grid.columns()).startOf(column + 1)));
        }
    }

    @Override
    public OptionalInt timeColumns(int width) {
        return OptionalInt.of(grid.columns());
    }
}
