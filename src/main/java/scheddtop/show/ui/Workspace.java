package scheddtop.show.ui;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.show.terminal.Area;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.model.Commands;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.Route;
import scheddtop.show.ui.model.View.Placed;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Frame;
import scheddtop.show.ui.widget.Text;

/** Lays out the open view in a window of some size, and keeps track of which of its panes has the keys. */
final class Workspace {
    private static final int MIN_WIDTH = 30;
    private static final int MIN_HEIGHT = 8;

    private static final int USUAL_TIME_COLUMNS = 60;

    private final Views views;
    private final Supplier<Area> window;
    private final Map<Route, Integer> focus = new HashMap<>();
    private @Nullable Route zoomed;

    Workspace(Views views, Supplier<Area> window) {
        this.views = views;
        this.window = window;
    }

    void draw(Canvas canvas, ViewContext context, boolean paused, @Nullable Prompt prompt) {
        if (canvas.width() < MIN_WIDTH || canvas.height() < MIN_HEIGHT) {
            Text.paragraph(
                    canvas,
                    0,
                    "Too small: " + MIN_WIDTH + "x" + MIN_HEIGHT + " is the least. "
                            + context.poolStatus().summary() + ".",
                    StyleRole.WARNING);
            return;
        }
        List<Placed> panes = inSight(context);
        for (int i = 0; i < panes.size(); i++) {
            Pane pane = panes.get(i).pane();
            Canvas frame = canvas.part(panes.get(i).area());
            boolean focused = i == focusAmong(panes, context);
            pane.table().ifPresent(table -> table.setFocused(focused));
            String title = pane.draw(frame.part(frame.area().inside()), context);
            Frame.draw(frame, title, pane.remark(), focused);
        }
        Area all = canvas.area();

        Chrome.header(canvas.part(all.top(1)), context, paused);
        Chrome.tabs(canvas.part(all.belowTop(1).top(1)), context, views.tabs());
        Chrome.status(
                canvas.part(all.belowTop(all.height() - 2).top(1)),
                context,
                panes.stream().anyMatch(placed -> placed.pane().showsVerdict()));
        Canvas lastLine = canvas.part(all.belowTop(canvas.height() - 1));
        if (prompt != null) {
            prompt.draw(lastLine);
        } else {
            Chrome.footer(lastLine, context.keys(), hints(context));
        }
    }

    private List<Action> hints(ViewContext context) {
        List<Action> timeHints = context.feed().saved()
                ? List.of(Action.STEP_BACK, Action.STEP, Action.NEXT_FINDING, Action.JUMP)
                : List.of(Action.SAVE);
        return Stream.of(
                        views.at(context.state().route()).hints(),
                        List.of(Action.PAUSE),
                        timeHints,
                        List.of(Action.ZOOM, Action.THEME))
                .flatMap(List::stream)
                .toList();
    }

    private Area body() {
        Area all = window.get();

        return all.belowTop(2).top(all.height() - 4);
    }

    private List<Placed> layout(ViewContext context) {
        return views.at(context.state().route()).layout(body(), context);
    }

    private List<Placed> inSight(ViewContext context) {
        List<Placed> panes = layout(context);
        return isZoomed(context) && !panes.isEmpty()
                ? List.of(new Placed(panes.get(focusAmong(panes, context)).pane(), body()))
                : panes;
    }

    private int focusAmong(List<Placed> panes, ViewContext context) {
        return Math.floorMod(focus.getOrDefault(context.state().route(), 0), Math.max(1, panes.size()));
    }

    /** The panes in the order in which they are offered a key. */
    List<Pane> listeners(ViewContext context) {
        List<Placed> panes = layout(context);
        return Stream.concat(
                        panes.stream().skip(focusAmong(panes, context)).limit(1),
                        panes.stream().filter(placed -> !placed.pane().needsFocus()))
                .map(Placed::pane)
                .distinct()
                .toList();
    }

    /** The focused pane if it has a table, or failing that the first that has. */
    Optional<Pane> tablePane(ViewContext context) {
        return listeners(context).stream()
                .filter(pane -> pane.table().isPresent())
                .findFirst();
    }

    /** The columns of the chart by which the time cursor moves: the focused one, or else the widest in sight. */
    int timeColumns(ViewContext context) {
        List<Placed> panes = inSight(context);
        Function<Placed, IntStream> columns =
                placed -> placed.pane().timeColumns(placed.area().inside().width()).stream();
        return panes.stream()
                .skip(focusAmong(panes, context))
                .limit(1)
                .flatMapToInt(columns)
                .findAny()
                .orElseGet(() -> panes.stream().flatMapToInt(columns).max().orElse(USUAL_TIME_COLUMNS));
    }

    void moveFocus(int direction, ViewContext context) {
        focus.merge(context.state().route(), direction, Integer::sum);
    }

    boolean isZoomed(ViewContext context) {
        return context.state().route().equals(zoomed);
    }

    void setZoomed(@Nullable Route route) {
        zoomed = route;
    }

    void click(int x, int y, ViewContext context, Commands commands) {
        Chrome.tabPlaces(context, views.tabs(), window.get().width()).stream()
                .filter(tab -> y == 1 && x >= tab.x() && x < tab.end())
                .forEach(tab -> commands.open(new Route.Tab(tab.view())));
        List<Placed> panes = inSight(context);
        for (int i = 0; i < panes.size(); i++) {
            Area inside = panes.get(i).area().inside();
            if (inside.contains(x, y)) {
                if (!isZoomed(context)) {
                    focus.put(context.state().route(), i);
                }
                panes.get(i).pane().click(x - inside.x(), y - inside.y(), context, commands);
                panes.get(i).pane().selectionMoved(commands);
            }
        }
    }
}
