package scheddtop.ui;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import scheddtop.diagnosis.Assessment;
import scheddtop.feed.Feed;
import scheddtop.feed.Playback;
import scheddtop.terminal.Console;
import scheddtop.terminal.Event;
import scheddtop.text.SettingException;

/** The event loop. Its thread alone owns the state of the screen: it takes keys and samples in turn, then draws once. */
public final class App {
    private final Console console;
    private final Feed feed;
    private final Preferences preferences;
    private final UiState state = new UiState();
    private final Workspace workspace;
    private ViewContext context;
    private @Nullable Prompt prompt;
    private boolean paused;
    private boolean mouse;
    private boolean running = true;

    public App(Console console, Feed feed, Preferences preferences) {
        this.console = console;
        this.feed = feed;
        this.preferences = preferences;
        this.workspace = new Workspace(preferences);
        this.mouse = preferences.mouse();
        state.open(preferences.openProbes() ? Action.HOT_SPOTS : Action.OVERVIEW);
        this.context = look();
        if (feed.playback().filter(playback -> !playback.isPlaying()).isPresent()) {
            state.cursor().set(context.now());
        }
    }

    /** Runs until the user quits or the terminal goes. Returns why there was nothing to watch, if that ended it. */
    public Optional<String> run() throws IOException, InterruptedException {
        console.setMouse(mouse);
        draw();
        FramePacer pacer = new FramePacer();
        long started = System.nanoTime();
        LongSupplier elapsed = () -> TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - started);
        while (running && feed.startupError().isEmpty()) {
            Event event = console.next(pacer.timeout(elapsed.getAsLong()));
            if (event != null) {
                handle(event);
            }
            boolean arrived = feed.advance();
            if (pacer.isDue(elapsed.getAsLong(), arrived, context.daemons().size()) && !paused) {
                refresh();
            }
        }
        return feed.startupError();
    }

    /** Shows the feed as it is now. */
    void refresh() throws IOException {
        context = paused ? context : look();
        draw();
    }

    void handle(Event event) throws IOException {
        running &= event != Event.Signal.CLOSED;
        if (event instanceof Event.Click click) {
            workspace.click(click.x(), click.y(), context);
        } else if (event instanceof Event.Key key) {
            state.say("");
            if (prompt != null && Prompt.takes(key.name())) {
                prompt = prompt.type(key.name()) ? prompt : null;
            } else {
                Optional<Action> action = preferences.keys().actionOf(key.name());
                if (action.isPresent()) {
                    perform(action.get());
                }
            }
        }
        if (running) {
            // A key may have moved a replay.
            context = feed.playback().isPresent() ? look() : context;
            feed.showSlots(state.view() == Action.POOL);
            draw();
        }
    }

    private void perform(Action action) throws IOException {
        if (workspace.isView(action)) {
            state.open(action);
            return;
        }
        switch (action) {
            case QUIT -> running = false;
            case HELP -> workspace.toggleHelp(state);
            case BACK -> workspace.back(state);
            case NEXT_PANE -> workspace.moveFocus(1);
            case PREVIOUS_PANE -> workspace.moveFocus(-1);
            case ZOOM -> workspace.toggleZoom();
            case FILTER ->
                workspace
                        .table()
                        .ifPresent(table ->
                                prompt = new Prompt("Filter:", table.filter(), table::setFilter, table::setFilter));
            case JUMP ->
                prompt = new Prompt("Go to (14:02, -20m):", "", typed -> {}, typed -> Navigation.jump(context, typed));
            case PAUSE -> pause();
            case MORE -> feed.adjust(1);
            case LESS -> feed.adjust(-1);
            case SAVE -> state.say(feed.save());
            case THEME -> nextTheme();
            case MOUSE -> toggleMouse();
            case REDRAW -> console.display().invalidate();
            case SUSPEND -> console.suspend();
            default -> offer(action);
        }
    }

    private void offer(Action action) {
        boolean taken = workspace.listeners().stream()
                .anyMatch(pane -> pane.handle(action, context)
                        || pane.table().filter(table -> table.handle(action)).isPresent());
        if (!taken && !Navigation.handle(action, context)) {
            state.say(
                    "That key does nothing in this view; " + preferences.keys().hint(Action.HELP) + " lists the keys.");
        }
    }

    private void pause() {
        Optional<Playback> playback = feed.playback();
        if (playback.isPresent()) {
            playback.get().setPlaying(!playback.get().isPlaying());
            state.cursor().clear();
        } else {
            paused = !paused;
            context = paused ? context : look();
        }
    }

    private void toggleMouse() throws IOException {
        mouse = !mouse;
        console.setMouse(mouse);
        state.say(mouse ? "The mouse is on; hold Shift to select text." : "The mouse is off.");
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
        state.say("Theme: " + console.display().theme().name() + "." + mistake);
    }

    private ViewContext look() {
        Assessment assessment = feed.assessment();
        state.settle(assessment);
        return new ViewContext(assessment, assessment.shortNames(), state, preferences, feed);
    }

    private void draw() throws IOException {
        state.cursor()
                .fit(
                        context.now() - context.earliest(context.daemons()),
                        feed.playback().isPresent());
        console.display().draw(canvas -> workspace.draw(canvas, context, paused, prompt));
    }
}
