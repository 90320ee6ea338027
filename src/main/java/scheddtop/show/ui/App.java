package scheddtop.show.ui;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import scheddtop.feed.Feed;
import scheddtop.feed.Playback;
import scheddtop.show.terminal.Console;
import scheddtop.show.terminal.Event;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.Preferences;
import scheddtop.show.ui.model.Route;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Table;
import scheddtop.text.SettingException;

/** The event loop. Its thread alone owns the state of the screen: it takes keys and the latest status in turn. */
public final class App {
    private static final long TICK_MILLIS = 100;

    /** At the start someone is waiting for the first figures. */
    private static final long STARTING_NANOS = 3_000_000_000L;

    private static final long STARTING_TICK_MILLIS = 10;

    private final Console console;
    private final Feed feed;
    private final Preferences preferences;
    private final Views views;
    private final Workspace workspace;
    private final Controller controller;
    private @Nullable Prompt prompt;
    private boolean paused;
    private boolean mouse;
    private boolean running = true;

    public App(Console console, Feed feed, Preferences preferences) {
        this.console = console;
        this.feed = feed;
        this.preferences = preferences;
        this.views = new Views(preferences);
        this.workspace = new Workspace(views, () -> console.display().area());
        this.controller = new Controller(feed, preferences, console::copy);
        this.mouse = preferences.mouse();
        if (preferences.user() != null) {
            controller.select(null);
            controller.open(new Route.Tab(Action.USERS));
        } else if (preferences.openProbes()) {
            controller.open(new Route.Tab(Action.HOT_SPOTS));
        }
    }

    /** Runs until the user quits or the terminal goes. Returns why there was nothing to watch, if that ended it. */
    public Optional<String> run() throws IOException, InterruptedException {
        console.setMouse(mouse);
        draw();
        long started = System.nanoTime();
        while (running && feed.startupError().isEmpty()) {
            Event event =
                    console.next(System.nanoTime() - started < STARTING_NANOS ? STARTING_TICK_MILLIS : TICK_MILLIS);
            if (event != null) {
                handle(event);
            }
            if (feed.advance() && !paused) {
                refresh();
            }
        }
        return feed.startupError();
    }

    /** Shows the feed as it is now. */
    void refresh() throws IOException {
        if (!paused) {
            controller.show(feed.poolStatus());
        }
        draw();
    }

    void handle(Event event) throws IOException {
        running &= event != Event.Signal.CLOSED;
        Route before = controller.state().route();
        if (event instanceof Event.Click click) {
            workspace.click(click.x(), click.y(), controller.context(), controller);
        } else if (event instanceof Event.Key key) {
            press(key.name());
        }
        if (!before.equals(controller.state().route())) {
            workspace.setZoomed(null);
        }
        if (running) {
            // A key may have moved a replay.
            if (feed.playback().isPresent()) {
                controller.show(feed.poolStatus());
            }
            feed.showSlots(controller.state().shows(Action.POOL));
            draw();
        }
    }

    private void press(String key) throws IOException {
        controller.say("");
        Optional<Action> action = preferences.keys().actionOf(key);
        if (prompt != null && Prompt.takes(key)) {
            prompt = prompt.type(key) ? prompt : null;
        } else if (action.isPresent() && views.tabs().contains(action.get())) {
            controller.open(new Route.Tab(action.get()));
        } else if (action.isPresent()) {
            perform(action.get(), controller.context());
        }
    }

    private void perform(Action action, ViewContext context) throws IOException {
        switch (action) {
            case QUIT -> running = false;
            case HELP -> toggleHelp(context);
            case BACK -> back(context);
            case NEXT_PANE -> workspace.moveFocus(1, context);
            case PREVIOUS_PANE -> workspace.moveFocus(-1, context);
            case ZOOM ->
                workspace.setZoomed(
                        workspace.isZoomed(context) ? null : context.state().route());
            case FILTER -> workspace.tablePane(context).ifPresent(this::askForFilter);
            case JUMP -> prompt = new Prompt("Go to (14:02, -20m):", "", typed -> {}, controller::jump);
            case PAUSE -> pause();
            case MORE -> feed.adjust(1);
            case LESS -> feed.adjust(-1);
            case SAVE -> controller.say(feed.save());
            case THEME -> nextTheme();
            case MOUSE -> toggleMouse();
            case REDRAW -> console.display().invalidate();
            case SUSPEND -> console.suspend();
            default -> offer(action, context);
        }
    }

    private void offer(Action action, ViewContext context) {
        for (Pane pane : workspace.listeners(context)) {
            if (pane.handle(action, context, controller)) {
                return;
            }
            if (pane.table().filter(table -> table.handle(action)).isPresent()) {
                pane.selectionMoved(controller);
                return;
            }
        }
        if (!controller.navigate(action, workspace.timeColumns(context))) {
            controller.say(
                    "That key does nothing in this view; " + context.keys().hint(Action.HELP) + " lists the keys.");
        }
    }

    private void askForFilter(Pane pane) {
        Table<?> table = pane.table().orElseThrow();
        prompt = new Prompt(
                "Filter:",
                table.filter(),
                typed -> {
                    table.setFilter(typed);
                    pane.selectionMoved(controller);
                },
                typed -> {});
    }

    private void toggleHelp(ViewContext context) {
        if (context.state().route() instanceof Route.Help) {
            controller.back();
        } else {
            controller.open(new Route.Help(workspace.listeners(context).stream()
                    .flatMap(pane -> pane.table().stream())
                    .flatMap(table -> table.meanings().stream())
                    .distinct()
                    .toList()));
        }
    }

    /** Undoes the most local thing that the user has set. */
    private void back(ViewContext context) {
        Optional<Table<?>> filtered = workspace
                .tablePane(context)
                .flatMap(Pane::table)
                .filter(table -> !table.filter().isEmpty());
        if (filtered.isPresent()) {
            filtered.get().setFilter("");
        } else if (workspace.isZoomed(context)) {
            workspace.setZoomed(null);
        } else if (context.state().route() instanceof Route.Tab
                && context.state().cursor().time().isPresent()) {
            controller.releaseCursor();
        } else {
            controller.back();
        }
    }

    private void pause() {
        Optional<Playback> playback = feed.playback();
        if (playback.isPresent()) {
            playback.get().setPlaying(!playback.get().isPlaying());
            controller.releaseCursor();
        } else {
            paused = !paused;
            if (!paused) {
                controller.show(feed.poolStatus());
            }
        }
    }

    private void toggleMouse() throws IOException {
        mouse = !mouse;
        console.setMouse(mouse);
        controller.say(mouse ? "The mouse is on; hold Shift to select text." : "The mouse is off.");
    }

    /** A theme with a mistake is reported and passed over. */
    private void nextTheme() throws IOException {
        List<String> names = preferences.themes().names();
        int current = names.indexOf(console.display().theme().name());
        String mistake = "";
        for (int ahead = 1; ahead <= names.size(); ahead++) {
            try {
                console.display().setTheme(preferences.themes().load(names.get((current + ahead) % names.size())));
                break;
            } catch (SettingException e) {
                mistake = " Skipped " + e.getMessage();
            }
        }
        controller.say("Theme: " + console.display().theme().name() + "." + mistake);
    }

    private void draw() throws IOException {
        ViewContext context = controller.context();
        console.display().draw(canvas -> workspace.draw(canvas, context, paused, prompt));
    }
}
