package scheddtop.cli;

import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import scheddtop.accounting.Probe;
import scheddtop.diagnosis.rule.Rules;
import scheddtop.stats.Metrics;
import scheddtop.stats.UserFigure;
import scheddtop.terminal.Themes;
import scheddtop.terminal.TtyConsole;
import scheddtop.text.TimeFormat;

/** Uses another core, while the command line is being parsed, to load what the first frame will need. */
final class Preloader {
    private Preloader() {}

    /** Starts that work, and returns a way to learn whether standard output is a terminal. */
    static BooleanSupplier begin() {
        CompletableFuture<Boolean> terminal = new CompletableFuture<>();
        Runnable work = () -> {
            terminal.complete(TtyConsole.isAvailable());
            if (terminal.join()) {
                var unusedTheme = Themes.bundled(Themes.DEFAULT);
                var unusedZone = TimeFormat.clock(0);
            }
            var unusedMetrics = Metrics.ALL;
            var unusedRules = Rules.ALL;
            var unusedFigures = UserFigure.ALL;
            var unusedProbes = Probe.SMALLER;
        };
        new Thread(work, "preload").start();
        return terminal::join;
    }
}
