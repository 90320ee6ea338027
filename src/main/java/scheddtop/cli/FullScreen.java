package scheddtop.cli;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import scheddtop.feed.Feed;
import scheddtop.show.terminal.Capabilities;
import scheddtop.show.terminal.Theme;
import scheddtop.show.terminal.Themes;
import scheddtop.show.terminal.TtyConsole;
import scheddtop.show.ui.App;
import scheddtop.show.ui.keys.KeyMap;
import scheddtop.show.ui.model.Preferences;
import scheddtop.text.FileProblem;
import scheddtop.text.SettingException;

/** Takes over the terminal for a feed, and gives it back before anything is printed. */
record FullScreen(Capabilities capabilities, Theme theme, Preferences preferences) {
    /** A theme that is asked for by option outranks NO_COLOR's choice of theme, but still gets no colour. */
    static FullScreen of(
            CommandContext context, ReportOptions reports, @Nullable String themeOption, boolean ascii, boolean mouse)
            throws ExitException {
        Settings settings = context.settings();
        Capabilities capabilities = Capabilities.of(context.process().environment(), ascii || settings.ascii());
        String theme = requireNonNullElse(
                themeOption, capabilities.depth() == Capabilities.Depth.NONE ? Themes.MONOCHROME : settings.theme());
        try {
            return new FullScreen(
                    capabilities,
                    context.themes().load(theme),
                    new Preferences(
                            new KeyMap(settings.keys()),
                            context.themes(),
                            settings.columns(),
                            settings.ownColumns(),
                            reports.probes(),
                            reports.wantProbeTable(),
                            mouse || settings.mouse(),
                            context.options().user));
        } catch (SettingException e) {
            throw ExitException.usage(String.valueOf(e.getMessage()));
        }
    }

    void show(Feed feed) throws ExitException, InterruptedException {
        TtyConsole console;
        try {
            console = TtyConsole.open(capabilities, theme);
        } catch (IOException e) {
            throw ExitException.because(
                    "cannot take over the terminal: " + FileProblem.of(e) + "; use --once for a report");
        }
        Thread.UncaughtExceptionHandler report = Thread.getDefaultUncaughtExceptionHandler();
        Thread.setDefaultUncaughtExceptionHandler((thread, problem) -> {
            console.close();
            report.uncaughtException(thread, problem);
        });
        try (console) {
            Optional<String> startupError = new App(console, feed, preferences).run();
            if (startupError.isPresent()) {
                throw ExitException.because(startupError.get());
            }
        } catch (IOException terminalGone) {
            throw ExitException.quietly();
        }
    }
}
