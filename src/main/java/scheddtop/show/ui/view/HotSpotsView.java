package scheddtop.show.ui.view;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.measure.accounting.Probe;
import scheddtop.measure.history.Window;
import scheddtop.show.terminal.Area;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.model.Commands;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.Preferences;
import scheddtop.show.ui.model.View;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Table;

/** The breakdown in depth: as a tree by activity or by user, or as the flat probe table, over a chosen window. */
public final class HotSpotsView implements View {
    private static final int TALL = 26;

    private enum Grouping {
        BY_ACTIVITY,
        BY_USER,
        FLAT
    }

    private final SpotsPane tree = new SpotsPane();
    private final ProbesPane flat;
    private final Pane main = new Main();
    private final Pane notes = new ProbeNotes(this::selectedProbe);
    private final Pane causes = ChartPane.causes();
    private Grouping grouping;
    private Window window = Window.STEADY;
    private boolean idleRows;

    public HotSpotsView(Preferences preferences) {
        this.flat = new ProbesPane(preferences.probes());
        this.grouping = preferences.openProbes() ? Grouping.FLAT : Grouping.BY_ACTIVITY;
        arrange();
    }

    private void arrange() {
        tree.show(grouping == Grouping.BY_USER ? SpotNode::byUser : SpotNode::byActivity, window, idleRows);
        flat.show(window, idleRows);
    }

    @Override
    public List<Placed> layout(Area area, ViewContext context) {
        if (area.height() < 2 * ProbeNotes.height(area.width())) {
            return List.of(new Placed(main, area));
        }
        int noteRows = ProbeNotes.height(area.width());
        int chartRows = area.height() < TALL ? 0 : (area.height() - noteRows) * 9 / 20;
        int mainRows = area.height() - noteRows - chartRows;
        Stream<Placed> chart =
                chartRows == 0 ? Stream.empty() : Stream.of(new Placed(causes, area.belowTop(mainRows + noteRows)));
        return Stream.concat(
                        Stream.of(
                                new Placed(main, area.top(mainRows)),
                                new Placed(notes, area.belowTop(mainRows).top(noteRows))),
                        chart)
                .toList();
    }

    @Override
    public List<Action> hints() {
        return List.of(
                Action.WHY,
                Action.GROUP,
                Action.WINDOW,
                Action.PREVIOUS_DAEMON,
                Action.NEXT_DAEMON,
                Action.IDLE_ROWS,
                Action.EARLIER,
                Action.LATER,
                Action.FILTER,
                Action.SORT_PREVIOUS,
                Action.SORT_NEXT);
    }

    private Optional<Probe> selectedProbe() {
        return grouping == Grouping.FLAT ? flat.selectedProbe() : tree.selectedProbe();
    }

    private static <E extends Enum<E>> E next(E current) {
        E[] all = current.getDeclaringClass().getEnumConstants();
        return all[(current.ordinal() + 1) % all.length];
    }

    /** The tree or the flat table, whichever the user has chosen. */
    private final class Main implements Pane {
        @Override
        public String draw(Canvas canvas, ViewContext context) {

            String how = grouping == Grouping.FLAT ? "" : grouping == Grouping.BY_USER ? "by user, " : "by activity, ";
            return current().draw(canvas, context) + " (" + how + window.label() + ")";
        }

        @Override
        public Optional<Table<?>> table() {
            return current().table();
        }

        @Override
        public boolean handle(Action action, ViewContext context, Commands commands) {
            switch (action) {
                case GROUP -> grouping = next(grouping);
                case WINDOW -> window = next(window);
                case IDLE_ROWS -> idleRows = !idleRows;
                default -> {
                    return false;
                }
            }
            arrange();
            return true;
        }

        private Pane current() {
            return grouping == Grouping.FLAT ? flat : tree;
        }
    }
}
