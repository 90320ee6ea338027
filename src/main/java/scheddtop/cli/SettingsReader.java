package scheddtop.cli;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Known;
import scheddtop.classad.expr.Expression;
import scheddtop.classad.expr.SyntaxException;
import scheddtop.collect.pool.Watchlist;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.rule.Alert;
import scheddtop.measure.stats.Metric;
import scheddtop.measure.stats.Metrics;
import scheddtop.show.terminal.Themes;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.keys.KeyMap;
import scheddtop.text.SettingException;
import scheddtop.text.Toml.Entry;

/** Reads {@link Settings}, and reports the first mistake with its line and the valid choices. */
final class SettingsReader {

    /** How deep each setting's values lie: at the top, in a table, or in a table of tables. */
    private static final Map<String, Integer> DEPTHS = new TreeMap<>(Map.ofEntries(
            Map.entry("pools", 1),
            Map.entry("expected", 1),
            Map.entry("forget-after", 1),
            Map.entry("delay", 1),
            Map.entry("theme", 1),
            Map.entry("ascii", 1),
            Map.entry("mouse", 1),
            Map.entry("columns", 1),
            Map.entry("keys", 2),
            Map.entry("thresholds", 2),
            Map.entry("column", 3),
            Map.entry("alert", 3)));

    private final Themes themes;
    private final Map<Action, List<String>> keys = new EnumMap<>(Action.class);
    private final Map<Threshold, Double> thresholds = new EnumMap<>(Threshold.class);
    private final Map<String, Map<String, Entry>> ownColumns = new LinkedHashMap<>();
    private final Map<String, Map<String, Entry>> alerts = new LinkedHashMap<>();
    private List<String> pools = List.of();
    private List<String> expected = List.of();
    private Duration delay = Duration.ofSeconds(5);
    private String theme = Themes.DEFAULT;
    private Duration forgetAfter = Watchlist.FORGET_AFTER;
    private boolean ascii;
    private boolean mouse;
    private @Nullable Entry columns;

    private SettingsReader(Themes themes) {
        this.themes = themes;
    }

    static Settings read(List<Entry> entries, Themes themes) throws SettingException {
        SettingsReader reader = new SettingsReader(themes);
        for (Entry entry : entries) {
            reader.take(entry);
        }
        return reader.settings();
    }

    private void take(Entry entry) throws SettingException {
        String name = entry.choose(entry.path().get(0), "setting", DEPTHS.keySet(), key -> key);
        int depth = requireNonNull(DEPTHS.get(name));
        if (entry.path().size() != depth) {
            throw entry.mistake("write this as "
                    + List.of(
                                    name + " = ...",
                                    "[" + name + "] followed by its keys",
                                    "[" + name + ".NAME] followed by its keys")
                            .get(depth - 1));
        }
        switch (name) {
            case "pools" -> pools = entry.texts();
            case "expected" -> expected = entry.texts();
            case "forget-after" ->
                forgetAfter = Quantities.Span.read(entry.text())
                        .orElseThrow(() -> entry.mistake("forget-after must be a time such as \"90m\" or \"7d\""));
            case "delay" -> takeDelay(entry);
            case "theme" ->
                theme = Themes.isFile(entry.text())
                        ? entry.text()
                        : entry.choose(
                                entry.text().replace("color", "colour"),
                                "theme",
                                themes.names(),
                                known -> known.replace("color", "colour"));
            case "ascii" -> ascii = entry.truth();
            case "mouse" -> mouse = entry.truth();
            case "columns" -> columns = entry;
            case "keys" -> takeKeys(entry);
            case "thresholds" -> takeThreshold(entry);
            case "column" -> takeField(ownColumns, entry, List.of("expression", "title"));
            default -> takeField(alerts, entry, List.of("when", "severity", "advice"));
        }
    }

    private void takeDelay(Entry entry) throws SettingException {
        delay = Duration.ofMillis((long) (entry.number() * 1000));
        if (!Quantities.isDelay(delay)) {
            throw entry.mistake("delay must be from 0.1 to 86400 seconds");
        }
    }

    private void takeKeys(Entry entry) throws SettingException {
        Action action = entry.choose(entry.key(), "action", List.of(Action.values()), Action::id);
        for (String key : entry.texts()) {
            if (!KeyMap.isKey(key)) {
                throw entry.mistake("unknown key '" + key + "'; give one character, or one of " + KeyMap.NAMED_KEYS);
            }
            for (Map.Entry<Action, List<String>> earlier : keys.entrySet()) {
                if (earlier.getValue().contains(key)) {
                    throw entry.mistake("the key '" + key + "' is already given to "
                            + earlier.getKey().id());
                }
            }
        }
        keys.put(action, entry.texts());
    }

    private void takeThreshold(Entry entry) throws SettingException {
        Threshold threshold = entry.choose(entry.key(), "threshold", List.of(Threshold.values()), Threshold::key);
        if (Known.fallsShort(entry.number(), 0) || (threshold.isShare() && entry.number() > 1)) {
            throw entry.mistake(entry.key()
                    + (threshold.isShare() ? " is a share, and must be from 0 to 1" : " must be 0 or more"));
        }
        thresholds.put(threshold, entry.number());
    }

    private static void takeField(Map<String, Map<String, Entry>> tables, Entry entry, List<String> fields)
            throws SettingException {
        String id = entry.path().get(1);
        if (!id.matches("[a-z][\\w-]*")) {
            throw entry.mistake("'" + id + "' cannot be its name; use letters, digits, - and _");
        }
        tables.computeIfAbsent(id, name -> new LinkedHashMap<>())
                .put(entry.choose(entry.key(), "key", fields, field -> field), entry);
    }

    private Settings settings() throws SettingException {
        List<Metric> own = new ArrayList<>();
        for (Map.Entry<String, Map<String, Entry>> column : ownColumns.entrySet()) {
            Entry title = column.getValue().get("title");
            own.add(Metric.ofExpression(
                    column.getKey(),
                    title == null ? column.getKey().toUpperCase(Locale.ROOT) : title.text(),
                    expression(column.getValue(), "expression")));
        }
        List<Rule> rules = new ArrayList<>();
        for (Map.Entry<String, Map<String, Entry>> alert : alerts.entrySet()) {
            Entry severity = alert.getValue().get("severity");
            Entry advice = alert.getValue().get("advice");
            rules.add(new Alert(
                    alert.getKey(),
                    expression(alert.getValue(), "when"),
                    severity == null
                            ? Severity.WARNING
                            : severity.choose(
                                    severity.text(), "severity", List.of(Severity.values()), Severity::toString),
                    advice == null ? "" : advice.text()));
        }
        List<Metric> chosen = new ArrayList<>();
        if (columns != null) {
            for (String id : columns.texts()) {
                chosen.add(columns.choose(
                        id,
                        "column",
                        Stream.concat(own.stream(), Metrics.ALL.stream()).toList(),
                        Metric::id));
            }
        }
        return new Settings(
                pools,
                expected,
                forgetAfter,
                delay,
                theme,
                ascii,
                mouse,
                List.copyOf(chosen),
                List.copyOf(own),
                keys,
                thresholds,
                List.copyOf(rules));
    }

    private static Expression expression(Map<String, Entry> table, String key) throws SettingException {
        Entry entry = table.get(key);
        if (entry == null) {
            throw table.values()
                    .iterator()
                    .next()
                    .mistake("this table also needs " + key + " = \"a ClassAd expression\"");
        }
        try {
            return Expression.parse(entry.text());
        } catch (SyntaxException e) {
            throw entry.mistake(e.explanation());
        }
    }
}
