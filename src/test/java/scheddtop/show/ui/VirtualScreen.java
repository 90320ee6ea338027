package scheddtop.show.ui;

import static java.lang.Double.NaN;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.googlecode.lanterna.TerminalSize;
import com.googlecode.lanterna.TextCharacter;
import com.googlecode.lanterna.terminal.virtual.DefaultVirtualTerminal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.Monitor;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.feed.Feed;
import scheddtop.feed.Replay;
import scheddtop.measure.accounting.ProbeRow;
import scheddtop.measure.accounting.ProbeSelection;
import scheddtop.measure.stats.Metric;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;
import scheddtop.sample.Source;
import scheddtop.sample.State;
import scheddtop.show.terminal.Capabilities;
import scheddtop.show.terminal.Console;
import scheddtop.show.terminal.Display;
import scheddtop.show.terminal.Event;
import scheddtop.show.terminal.Themes;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.keys.KeyMap;
import scheddtop.show.ui.model.Preferences;
import scheddtop.store.recording.Archive;
import scheddtop.store.recording.Archives;
import scheddtop.support.Captures;
import scheddtop.support.Eventually;
import scheddtop.text.SettingException;

/** The whole user interface on a virtual terminal, over an incident made from captured ads. */
final class VirtualScreen implements Console, Feed {
    static final Themes THEMES = new Themes(Path.of("/nonexistent"));

    private final DefaultVirtualTerminal terminal;
    private final Display display;
    private final Monitor monitor = new Monitor(Captures.criteria());
    private final Feed feed;
    private final App app;
    private long now;
    final List<DaemonId> asked = new ArrayList<>();
    String clipboard = "";

    VirtualScreen(int width, int height) throws IOException, SettingException {
        this(width, height, new Capabilities(Capabilities.Depth.TRUECOLOR, false), Map.of());
    }

    VirtualScreen(int width, int height, Capabilities capabilities, Map<Action, List<String>> keys)
            throws IOException, SettingException {
        this(width, height, capabilities, keys, null);
    }

    /** The bundled demo, paused at its end. */
    static VirtualScreen ofDemo(int width, int height) throws Exception {
        return of(Archives.demo(), width, height);
    }

    static VirtualScreen ofRecording(Path file, int width, int height) throws Exception {
        return of(
                Archives.open(List.of(file.toString()), InputStream.nullInputStream(), Optional.empty()),
                width,
                height);
    }

    private static VirtualScreen of(Archive archive, int width, int height) throws Exception {
        return new VirtualScreen(
                width,
                height,
                new Capabilities(Capabilities.Depth.TRUECOLOR, false),
                Map.of(),
                new Replay(archive, Captures.criteria(), archive.end()));
    }

    private VirtualScreen(int width, int height, Capabilities capabilities, Map<Action, List<String>> keys, Feed other)
            throws IOException, SettingException {
        terminal = new DefaultVirtualTerminal(new TerminalSize(width, height));
        display = new Display(terminal, capabilities, THEMES.load(Themes.DEFAULT));
        if (other == null) {
            incident().forEach(this::accept);
        } else {
            Eventually.check(() ->
                    assertThat(other.advance() || other.notice().isEmpty()).isTrue());
        }
        feed = other == null ? this : other;
        app = new App(
                this,
                feed,
                new Preferences(
                        new KeyMap(keys),
                        THEMES,
                        List.of(),
                        List.of(),
                        new ProbeSelection(
                                ProbeSelection.ColumnSet.DEFAULT.figures(), ProbeRow.Figure.InstRt, List.of()),
                        false,
                        false,
                        null));
        app.refresh();
    }

    /** Goes to so many seconds after the start of a replay. */
    String after(int seconds) throws IOException {
        return press("t s t a r t Enter t + "
                + String.join(" ", Integer.toString(seconds).split("")) + " s Enter");
    }

    /** For five minutes ap1 takes submits and ap2 runs short jobs, with a spike of queries; ap3 freezes near the end. */
    private static List<Sample> incident() {
        List<Sample> samples = new ArrayList<>();
        for (int i = 0; i <= 50; i++) {
            samples.add(reading("ap1", "25-submit-storm", i, i));
            samples.add(i <= 20 ? reading("ap2", "23-query-storm", i, i) : reading("ap2", "25-job-churn", i, i));
            samples.add(
                    i <= 43
                            ? reading("ap3", "23-idle", i, i)
                            : new Sample.Failure(
                                    Captures.at(6.0 * i),
                                    Captures.schedd("ap3@lab.test"),
                                    State.UNRESPONSIVE,
                                    Captures.at(6 * 43 + 1),
                                    "silent"));
        }
        return samples;
    }

    static Sample reading(String name, String capture, int repeats, int step) {
        Ad before = Captures.ad(capture + "/before.ad");
        Ad ad = Captures.with(
                Captures.repeated(before, Captures.ad(capture + "/after.ad"), repeats),
                "Name = \"" + name + "@lab.test\"");
        return new Sample.Reading(
                Captures.at(6.0 * step),
                Captures.schedd(name + "@lab.test"),
                Source.DIRECT,
                ad,
                List.of(),
                new Poll(0.004, "unauthenticated@unmapped", NaN, 40, 0));
    }

    void accept(Sample sample) {
        monitor.accept(sample);
        now = sample.time();
    }

    void deliver(Sample... samples) throws IOException {
        Arrays.stream(samples).forEach(this::accept);
        app.refresh();
    }

    /** Presses keys, given by name and separated by spaces, and returns the screen. */
    String press(String keys) throws IOException {
        for (String key : keys.split(" ")) {
            app.handle(new Event.Key(key));
            while (!feed.notice().isEmpty()) {
                feed.advance();
                app.refresh();
            }
        }
        return text();
    }

    String click(int x, int y) throws IOException {
        app.handle(new Event.Click(x, y));
        return text();
    }

    void resize(int width, int height) throws IOException {
        terminal.setTerminalSize(new TerminalSize(width, height));
        display.invalidate();
        app.refresh();
    }

    TextCharacter cell(int x, int y) {
        return terminal.getCharacter(x, y);
    }

    String text() {
        TerminalSize size = terminal.getTerminalSize();
        return IntStream.range(0, size.getRows())
                .mapToObj(y -> IntStream.range(0, size.getColumns())
                        .mapToObj(x -> cell(x, y).getCharacterString())
                        .collect(joining())
                        .stripTrailing())
                .collect(joining("\n", "", "\n"));
    }

    @Override
    public Display display() {
        return display;
    }

    @Override
    public Event next(long timeoutMillis) {
        return Event.Signal.CLOSED;
    }

    @Override
    public void suspend() {}

    @Override
    public void copy(String text) {
        clipboard = text;
    }

    @Override
    public void ask(DaemonId daemon) {
        asked.add(daemon);
    }

    @Override
    public void setMouse(boolean wanted) {}

    @Override
    public boolean advance() {
        return false;
    }

    @Override
    public PoolStatus poolStatus() {
        return monitor.poolStatus(now);
    }

    @Override
    public String title() {
        return "cm.example.org";
    }

    @Override
    public String pace() {
        return "every 6 s";
    }

    @Override
    public void adjust(int direction) {}

    @Override
    public String notice() {
        return "";
    }

    @Override
    public void chart(Metric metric) {
        monitor.chart(metric);
    }

    @Override
    public String save() {
        return "Saved.";
    }
}
