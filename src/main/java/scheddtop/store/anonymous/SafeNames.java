package scheddtop.store.anonymous;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The words that are HTCondor's or ours, and so are the same at every site. They are listed in {@code safe-names.txt}. */
final class SafeNames {
    private static final Pattern FIGURE = Pattern.compile("^recent|(runtime)?(avg|min|max|std)?(peak)?(_\\d+[mhd])?$");
    private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w*");
    private static final Pattern OPERATORS_AND_NUMBERS = Pattern.compile("[-+*/%<>=!?:&|(),.\\d\\s]*");
    private static final Pattern ADDRESS = Pattern.compile("\\d\\.\\d+\\.\\d|::|\\d:\\d");

    private final Set<String> names;

    SafeNames() {
        try (InputStream list = requireNonNull(SafeNames.class.getResourceAsStream("safe-names.txt"))) {
            names = new String(list.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .flatMap(line -> Arrays.stream(line.split(" ")))
                    .map(SafeNames::stem)
                    .collect(Collectors.toSet());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether a word is listed, or is a figure of one that is, such as its recent value or its longest time. */
    boolean has(String word) {
        return names.contains(stem(word));
    }

    /** Whether an expression has nothing but listed words, numbers and operators. Any string makes it unsafe. */
    boolean allows(String expression) {
        return WORD.matcher(expression).results().map(MatchResult::group).allMatch(this::has)
                && OPERATORS_AND_NUMBERS
                        .matcher(WORD.matcher(expression).replaceAll(""))
                        .matches()
                && !ADDRESS.matcher(expression).find();
    }

    private static String stem(String word) {
        return FIGURE.matcher(word.toLowerCase(Locale.ROOT)).replaceAll("");
    }
}
