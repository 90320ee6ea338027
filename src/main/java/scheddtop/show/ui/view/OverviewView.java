package scheddtop.show.ui.view;

import java.util.List;
import java.util.stream.Stream;
import scheddtop.measure.stats.Daemon;
import scheddtop.show.terminal.Area;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.View;
import scheddtop.show.ui.model.ViewContext;

/** The first screen: which daemon, why, and what now. With only one daemon it is that daemon's dashboard. */
public final class OverviewView implements View {
    private static final int ROOM_FOR_TWO_ROWS = 14;
    private static final int ROOM_FOR_THREE_ROWS = 33;
    private static final int ROOM_FOR_TWO_COLUMNS = 26;
    private static final int VERDICT_ROWS = 13;
    private static final int WIDE = 160;

    private final Pane table = new DaemonsPane(this::toggle);
    private final Pane map = new HeatMapPane(this::toggle);
    private final UsersPane users = new UsersPane("");
    private final Pane verdict = new SummaryPane(context -> List.of());
    private final Pane verdictWithUsers = new SummaryPane(users::users);
    private final Pane spots = new SpotsPane();
    private final Pane causes = ChartPane.causes();
    private final Pane jobs = ChartPane.jobs();
    private final Pane runs = ChartPane.runs();
    private boolean mapped;

    private void toggle() {
        mapped = !mapped;
    }

    @Override
    public List<Placed> layout(Area area, ViewContext context) {
        if (context.daemons().isEmpty()) {
            return List.of(new Placed(verdict, area));
        }
        int rows = mapped
                ? HeatMapPane.height(area, context)
                : Math.min(DaemonRow.height(context), Math.max(5, area.height() / 2));
        Area below = area.belowTop(rows);
        if (below.height() < 6) {
            return List.of(new Placed(mapped ? map : table, area));
        }
        return Stream.concat(Stream.of(new Placed(mapped ? map : table, area.top(rows))), details(below, context))
                .filter(Placed::isVisible)
                .toList();
    }

    private Stream<Placed> details(Area area, ViewContext context) {
        int split =
                area.width() < 60 ? area.width() : area.width() < WIDE ? area.width() * 11 / 20 : area.width() * 2 / 5;
        if (area.height() < ROOM_FOR_TWO_ROWS) {
            return Stream.of(new Placed(verdictWithUsers, area.left(split)), new Placed(causes, area.afterLeft(split)));
        }
        boolean schedds = context.daemons().stream().allMatch(Daemon::isSchedd);
        if (schedds && area.width() >= WIDE && area.height() >= ROOM_FOR_TWO_COLUMNS) {
            return wide(area.left(split), area.afterLeft(split));
        }
        boolean third = schedds && area.height() >= ROOM_FOR_THREE_ROWS;
        Area first = area.top(third ? area.height() * 2 / 5 : (area.height() * 11 + 10) / 20);
        Area rest = area.belowTop(first.height());
        Area second = third ? rest.row(0, 2) : rest;
        Area people = second.afterLeft(schedds ? split : second.width());
        Area last = rest.belowTop(second.height());

        return Stream.of(
                new Placed(verdict, first.left(split)),
                new Placed(causes, first.afterLeft(split)),
                new Placed(spots, second.left(second.width() - people.width())),
                new Placed(users, people),
                new Placed(jobs, last.left(split)),
                new Placed(runs, last.afterLeft(split)));
    }

    /** Words and tables stand on the left, and the charts share the right, one above the other on one time axis. */
    private Stream<Placed> wide(Area words, Area charts) {
        Area first = words.top(Math.min(VERDICT_ROWS, words.height() * 2 / 5));
        Area tables = words.belowTop(first.height());
        Area busy = charts.top(charts.height() * 2 / 5);
        Area lower = charts.belowTop(busy.height());
        Area queue = lower.top(lower.height() * 5 / 8);
        return Stream.of(
                new Placed(verdict, first),
                new Placed(causes, busy),
                new Placed(spots, tables.row(0, 2)),
                new Placed(users, tables.row(1, 2)),
                new Placed(jobs, queue),
                new Placed(runs, lower.belowTop(queue.height())));
    }

    @Override
    public List<Action> hints() {
        return List.of(
                Action.WHY,
                Action.OPEN,
                Action.HEAT_MAP,
                Action.EARLIER,
                Action.LATER,
                Action.FILTER,
                Action.SORT_PREVIOUS,
                Action.SORT_NEXT,
                Action.NEXT_PANE,
                Action.MARK);
    }
}
