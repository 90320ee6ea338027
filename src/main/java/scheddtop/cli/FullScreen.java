package scheddtop.cli;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import scheddtop.terminal.Abilities;
import scheddtop.terminal.Theme;
import scheddtop.terminal.Themes;
import scheddtop.terminal.TtyConsole;
import scheddtop.text.FileProblem;
import scheddtop.text.SettingException;
import scheddtop.ui.App;
import scheddtop.ui.Feed;
import scheddtop.ui.KeyMap;
import scheddtop.ui.Preferences;

/** Takes over the terminal for a feed, and gives it back before anything is printed. */
record FullScreen(Abilities abilities, Theme theme, Preferences preferences) {
    /** A theme that is asked for by option outranks NO_COLOR's choice of theme, but still gets no colour. */
    static FullScreen of(
            Wiring wiring, ReportOptions reports, @Nullable String themeOption, boolean ascii, boolean mouse)
            throws Stop {
        Settings settings = wiring.settings();
        Abilities abilities = Abilities.of(wiring.host().environment(), ascii || settings.ascii());
        String theme = requireNonNullElse(
                themeOption, abilities.depth() == Abilities.Depth.NONE ? Themes.MONOCHROME : settings.theme());
        try {
            return new FullScreen(
                    abilities,
                    wiring.themes().load(theme),
                    new Preferences(
                            new KeyMap(settings.keys()),
                            wiring.themes(),
                            settings.columns(),
                            settings.ownColumns(),
                            reports.probes(),
                            reports.wantProbeTable(),
                            mouse || settings.mouse()));
        } catch (SettingException e) {
            throw Stop.usage(String.valueOf(e.getMessage()));
        }
    }

    void show(Feed feed) throws Stop, InterruptedException {
        TtyConsole console;
        try {
            console = TtyConsole.open(abilities, theme);
        } catch (IOException e) {
            throw Stop.because("cannot take over the terminal: " + FileProblem.of(e) + "; use --once for a report");
        }
        Thread.UncaughtExceptionHandler report = Thread.getDefaultUncaughtExceptionHandler();
        Thread.setDefaultUncaughtExceptionHandler((thread, problem) -> {
            console.close();
            report.uncaughtException(thread, problem);
        });
        try (console) {
            Optional<String> obstacle = new App(console, feed, preferences).run();
            if (obstacle.isPresent()) {
                throw Stop.because(obstacle.get());
            }
        } catch (IOException terminalGone) {
            throw Stop.quietly();
        }
    }
}
