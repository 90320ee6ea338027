package scheddtop.show.ui.model;

import java.util.List;
import org.jspecify.annotations.Nullable;
import scheddtop.measure.accounting.ProbeSelection;
import scheddtop.measure.stats.Metric;
import scheddtop.show.terminal.Themes;
import scheddtop.show.ui.keys.KeyMap;

/**
 * How the user wants the screen.
 *
 * @param columns the overview's metrics; none for the usual ones
 * @param ownColumns the user's own metrics, which are shown after the usual ones
 * @param probes what {@code -c}, {@code -s} and {@code --attrs} ask of the flat probe table
 * @param openProbes whether to begin with that table
 * @param user the person with whom to begin
 */
public record Preferences(
        KeyMap keys,
        Themes themes,
        List<Metric> columns,
        List<Metric> ownColumns,
        ProbeSelection probes,
        boolean openProbes,
        boolean mouse,
        @Nullable String user) {}
