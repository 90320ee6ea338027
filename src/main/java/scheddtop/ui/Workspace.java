package scheddtop.ui;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.terminal.Area;
import scheddtop.terminal.Canvas;
import scheddtop.terminal.StyleRole;
import scheddtop.ui.View.Placed;
import scheddtop.ui.view.AdView;
import scheddtop.ui.view.CompareView;
import scheddtop.ui.view.FindingsView;
import scheddtop.ui.view.HelpView;
import scheddtop.ui.view.HotSpotsView;
import scheddtop.ui.view.OverviewView;
import scheddtop.ui.view.PoolView;
import scheddtop.ui.view.TrendsView;
import scheddtop.ui.widget.Frame;
import scheddtop.ui.widget.Table;
import scheddtop.ui.widget.Text;

/** Lays out the open view, and keeps track of which of its panes has the keys. */
final class Workspace {
    private static final int MIN_WIDTH = 30;
    private static final int MIN_HEIGHT = 8;
    private static final int WIDE = 150;

    /** A view is made when it is first opened, which spares the first frame the classes of all the others. */
    private final Map<Action, Supplier<View>> makers = new EnumMap<>(Action.class);

    private final Map<Action, View> views = new EnumMap<>(Action.class);
    private List<Table.Meaning> meanings = List.of();
    private final Map<Action, Integer> focus = new EnumMap<>(Action.class);
    private List<Placed> panes = List.of();
    private Map<Action, Area> tabs = Map.of();
    private Action drawn = Action.OVERVIEW;
    private Action beforeHelp = Action.OVERVIEW;
    private boolean zoomed;

    Workspace(Preferences preferences) {
        makers.put(Action.OVERVIEW, OverviewView::new);
        makers.put(Action.HOT_SPOTS, () -> new HotSpotsView(preferences));
        makers.put(Action.TRENDS, TrendsView::new);
        makers.put(Action.COMPARE, CompareView::new);
        makers.put(Action.POOL, PoolView::new);
        makers.put(Action.FINDINGS, FindingsView::new);
        makers.put(Action.AD, AdView::new);
    }

    boolean isView(Action action) {
        return makers.containsKey(action);
    }

    void draw(Canvas canvas, ViewContext context, boolean paused, @Nullable Prompt prompt) {
        if (canvas.width() < MIN_WIDTH || canvas.height() < MIN_HEIGHT) {
            Text.paragraph(
                    canvas,
                    0,
                    "Too small: " + MIN_WIDTH + "x" + MIN_HEIGHT + " is the least. "
                            + context.assessment().summary() + ".",
                    StyleRole.WARNING);
            return;
        }
        zoomed &= drawn == context.state().view();
        drawn = context.state().view();
        View view = views.computeIfAbsent(
                drawn,
                action -> makers.getOrDefault(action, () -> new HelpView(() -> meanings))
                        .get());
        Area all = canvas.area();
        int statusRows = drawn == Action.OVERVIEW && canvas.width() < WIDE && canvas.height() >= 20 ? 2 : 1;
        Area body = all.belowTop(2).top(canvas.height() - 3 - statusRows);
        panes = view.layout(body, context);
        Pane focused = focused().orElseThrow();
        for (Placed placed : zoomed ? List.of(new Placed(focused, body)) : panes) {
            Canvas frame = canvas.part(placed.area());
            placed.pane()
                    .table()
                    .ifPresent(table -> table.setFocused(placed.pane().equals(focused)));
            String title = placed.pane().draw(frame.part(frame.area().inside()), context);
            Frame.draw(frame, title, placed.pane().remark(), placed.pane().equals(focused));
        }
        Chrome.header(canvas.part(all.top(1)), context, paused);
        tabs = Chrome.tabs(canvas.part(all.belowTop(1).top(1)), context, makers.keySet());
        Chrome.status(canvas.part(all.belowTop(body.y() + body.height()).top(statusRows)), context);
        Canvas lastLine = canvas.part(all.belowTop(canvas.height() - 1));
        if (prompt != null) {
            prompt.draw(lastLine);
        } else {
            List<Action> timeHints = context.feed().playback().isPresent()
                    ? List.of(Action.STEP_BACK, Action.STEP, Action.NEXT_FINDING, Action.JUMP)
                    : List.of(Action.SAVE);
            Chrome.footer(
                    lastLine,
                    context.preferences().keys(),
                    Stream.of(view.hints(), List.of(Action.PAUSE), timeHints, List.of(Action.ZOOM, Action.THEME))
                            .flatMap(List::stream)
                            .toList());
        }
    }

    Optional<Pane> focused() {
        return panes.isEmpty()
                ? Optional.empty()
                : Optional.of(panes.get(Math.floorMod(focus.getOrDefault(drawn, 0), panes.size()))
                        .pane());
    }

    /** The panes in the order in which they are offered a key. */
    List<Pane> listeners() {
        return Stream.concat(focused().stream(), panes.stream().map(Placed::pane))
                .distinct()
                .toList();
    }

    /** The focused table, or failing that the view's first. */
    Optional<Table<?>> table() {
        return listeners().stream().flatMap(pane -> pane.table().stream()).findFirst();
    }

    void moveFocus(int direction) {
        focus.merge(drawn, direction, Integer::sum);
    }

    void toggleZoom() {
        zoomed = !zoomed;
    }

    void toggleHelp(UiState state) {
        if (state.view() == Action.HELP) {
            state.open(beforeHelp);
        } else {
            beforeHelp = state.view();
            meanings = panes.stream()
                    .flatMap(placed -> placed.pane().table().stream())
                    .flatMap(table -> table.meanings().stream())
                    .distinct()
                    .toList();
            state.open(Action.HELP);
        }
    }

    /** Undoes the most local thing that the user has set. */
    void back(UiState state) {
        Optional<Table<?>> filtered = table().filter(table -> !table.filter().isEmpty());
        if (filtered.isPresent()) {
            filtered.get().setFilter("");
        } else if (state.view() == Action.HELP) {
            toggleHelp(state);
        } else if (zoomed) {
            zoomed = false;
        } else if (state.cursor().time().isPresent()) {
            state.cursor().clear();
        } else {
            state.open(Action.OVERVIEW);
        }
    }

    void click(int x, int y, ViewContext context) {
        tabs.forEach((action, area) -> {
            if (area.contains(x, y)) {
                context.state().open(action);
            }
        });
        if (zoomed) {
            focused().ifPresent(pane -> pane.click(x - 1, y - 3, context));
            return;
        }
        for (int i = 0; i < panes.size(); i++) {
            Area inside = panes.get(i).area().inside();
            if (inside.contains(x, y)) {
                focus.put(drawn, i);
                panes.get(i).pane().click(x - inside.x(), y - inside.y(), context);
            }
        }
    }
}
