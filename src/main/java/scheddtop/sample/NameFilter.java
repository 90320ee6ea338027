package scheddtop.sample;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses daemons by {@code -n}: a full name, its part before the {@code @} or the first dot, or a glob. */
public final class NameFilter {
    private static final int SUGGESTIONS = 3;

    private final Map<String, Pattern> patterns = new LinkedHashMap<>();

    public NameFilter(List<String> names) {
        names.forEach(name -> patterns.put(name, glob(name)));
    }

    public boolean accepts(String name) {
        return patterns.isEmpty() || patterns.values().stream().anyMatch(pattern -> matches(pattern, name));
    }

    /** A complaint about the first name that matches none of these, listing the nearest; nothing if all match. */
    public Optional<String> mismatch(Collection<String> known, String noun) {
        return patterns.entrySet().stream()
                .filter(entry -> known.stream().noneMatch(name -> matches(entry.getValue(), name)))
                .findFirst()
                .map(entry -> "no " + noun + " is named '" + entry.getKey() + "'; " + nearest(entry.getKey(), known));
    }

    private static String nearest(String wanted, Collection<String> known) {
        Comparator<String> byDistance = Comparator.comparingInt(name ->
                forms(name).mapToInt(form -> editDistance(wanted, form)).min().orElseThrow());
        String names = known.stream()
                .distinct()
                .sorted(byDistance.thenComparing(Comparator.naturalOrder()))
                .limit(SUGGESTIONS)
                .collect(joining(", "));
        return names.isEmpty() ? "there are none at all" : "the nearest are " + names;
    }

    private static boolean matches(Pattern pattern, String name) {
        return forms(name).anyMatch(form -> pattern.matcher(form).matches());
    }

    private static Stream<String> forms(String name) {
        return Stream.of(name, name.split("@", 2)[0], name.split("\\.", 2)[0]);
    }

    private static Pattern glob(String glob) {
        String regex = Pattern.compile("\\*+|\\?|\\[!?(?:\\w|[a-z]-[a-z]|\\d-\\d)+]|.", Pattern.DOTALL)
                .matcher(glob)
                .results()
                .map(MatchResult::group)
                .map(part -> switch (part.charAt(0)) {
                    case '*' -> ".*";
                    case '?' -> ".";
                    default -> part.length() > 2 ? part.replace("[!", "[^") : Pattern.quote(part);
                })
                .collect(joining());
        try {
            return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
        } catch (PatternSyntaxException backwardRange) {
            return Pattern.compile(glob, Pattern.LITERAL);
        }
    }

    private static int editDistance(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int substitution = diagonal + (a.regionMatches(true, i - 1, b, j - 1, 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(substitution, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
