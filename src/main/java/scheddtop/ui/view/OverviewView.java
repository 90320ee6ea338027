package scheddtop.ui.view;

import java.util.List;
import java.util.stream.Stream;
import scheddtop.terminal.Area;
import scheddtop.ui.keys.Action;
import scheddtop.ui.model.Pane;
import scheddtop.ui.model.View;
import scheddtop.ui.model.ViewContext;

/** The first screen: every daemon, and the hot spots and trend of the selected one. */
public final class OverviewView implements View {
    private static final int ROOM_FOR_NOTES = 17;
    private static final int ROOM_FOR_CAUSES = 22;
    private static final int NOTES_WRAP_BELOW = 80;

    private final DaemonsPane daemons = new DaemonsPane();
    private final SpotsPane spots = new SpotsPane();
    private final Pane notes = new ProbeNotes(spots::selectedProbe);
    private final Pane duty = ChartPane.duty();
    private final Pane causes = ChartPane.causes();

    @Override
    public List<Placed> layout(Area area, ViewContext context) {
        int tableRows = Math.min(DaemonRow.height(context), Math.max(5, area.height() * 11 / 20));
        Area below = area.belowTop(tableRows);
        if (below.height() < 4) {
            return List.of(new Placed(daemons, area));
        }
        Placed table = new Placed(daemons, area.top(tableRows));
        int split =
                area.width() < 60 ? area.width() : area.width() < 120 ? area.width() * 11 / 20 + 1 : area.width() / 2;
        Area left = below.left(split);
        Area right = below.afterLeft(split);
        if (right.width() == 0) {
            return List.of(table, new Placed(spots, left));
        }
        int spare = below.height() - ROOM_FOR_NOTES;
        int wrappedRows = left.width() < NOTES_WRAP_BELOW ? Math.min(2, spare) : 0;
        int spotRows = below.height() - (spare < 0 ? 0 : ProbeNotes.HEIGHT + wrappedRows);
        int charts = below.height() < ROOM_FOR_CAUSES ? 1 : 2;
        return Stream.of(
                        table,
                        new Placed(spots, left.top(spotRows)),
                        new Placed(duty, right.row(0, charts)),
                        new Placed(causes, right.row(1, charts)),
                        new Placed(notes, left.belowTop(spotRows)))
                .filter(Placed::isVisible)
                .toList();
    }

    @Override
    public List<Action> hints() {
        return List.of(
                Action.WHY,
                Action.OPEN,
                Action.NEXT_PANE,
                Action.SORT_PREVIOUS,
                Action.SORT_NEXT,
                Action.FILTER,
                Action.PAUSE,
                Action.MARK,
                Action.EARLIER,
                Action.LATER);
    }
}
