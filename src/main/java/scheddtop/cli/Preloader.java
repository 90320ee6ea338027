package scheddtop.cli;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import scheddtop.diagnosis.rule.Rules;
import scheddtop.measure.stats.Metrics;
import scheddtop.show.terminal.Themes;
import scheddtop.show.terminal.TtyConsole;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.keys.KeyMap;
import scheddtop.show.ui.model.Route;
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
                var unusedKeys = new KeyMap(Map.of());
                var unusedRoutes =
                        Set.of(Route.START, new Route.Tab(Action.TRENDS)).contains(new Route.Tab(Action.OVERVIEW));
            }
            var unusedMetrics = Metrics.ALL;
            var unusedRules = Rules.ALL;
        };
        new Thread(work, "preload").start();
        return terminal::join;
    }
}
