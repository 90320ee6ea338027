package scheddtop.measure.accounting;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Plain names and explanations of probes, from the table in {@code probes.tsv}. */
public final class Glossary {
    private static final String USER_COMMAND = "CCS:";
    private static final Map<String, Entry> EXACT = new HashMap<>();
    private static final Map<Pattern, Entry> WILDCARDS = new LinkedHashMap<>();

    static {
        try (InputStream table = requireNonNull(Glossary.class.getResourceAsStream("probes.tsv"))) {
            new String(table.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .forEach(Glossary::add);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One row of the table, whose header explains the fields. */
    public record Entry(String title, String activity, String meaning, String usualCause, String knob, String parent) {
        public static Entry unknown(String title) {
            return new Entry(title, "other", "A probe that scheddtop has no description of.", "-", "-", "");
        }
    }

    private Glossary() {}

    static Optional<Entry> find(String probe) {
        return Optional.ofNullable(EXACT.get(probe.toLowerCase(Locale.ROOT)))
                .or(() -> WILDCARDS.entrySet().stream()
                        .filter(row -> row.getKey().matcher(probe).matches())
                        .findFirst()
                        .map(Map.Entry::getValue));
    }

    static Optional<Entry> findHandler(String handler) {
        return Optional.ofNullable(EXACT.get((USER_COMMAND + handler).toLowerCase(Locale.ROOT)));
    }

    private static void add(String line) {
        String[] cells = line.split("\t");
        Entry entry = new Entry(cells[1], cells[2], cells[3], cells[4], cells[5], cells.length > 6 ? cells[6] : "");
        for (String probe : cells[0].split(" ")) {
            if (probe.contains("*")) {
                WILDCARDS.put(Pattern.compile(probe.replace("*", ".*"), Pattern.CASE_INSENSITIVE), entry);
            } else {
                EXACT.put(probe.toLowerCase(Locale.ROOT), entry);
            }
        }
    }
}
