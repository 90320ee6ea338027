package scheddtop.cli;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.measure.stats.Metric;
import scheddtop.show.ui.keys.Action;

/**
 * What {@code config.toml} says. {@code docs/settings.md} describes it.
 *
 * @param columns the overview's metrics; none for the usual ones
 */
record Settings(
        List<String> pools,
        List<String> expected,
        Duration forgetAfter,
        Duration delay,
        String theme,
        boolean ascii,
        boolean mouse,
        List<Metric> columns,
        List<Metric> ownColumns,
        Map<Action, List<String>> keys,
        Map<Threshold, Double> thresholds,
        List<Rule> alerts) {}
