package scheddtop.classad.expr;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import scheddtop.classad.expr.Value.Special;
import scheddtop.classad.expr.Value.Text;

/** The ClassAd functions that take a regular expression. HTCondor's are PCRE's, and are translated to Java's. */
final class PatternFunctions {
    /** An escape, or a whole character class. */
    private static final Pattern TOKEN =
            Pattern.compile("\\\\.|\\[(\\^?+)(]?+(?:\\[:\\^?[a-z]++:]|\\\\.|[^]])*+)]", Pattern.DOTALL);

    /** Within a class: a POSIX class, an escape, or a character that only Java treats specially. */
    private static final Pattern MEMBER = Pattern.compile("\\[:(\\^?)([a-z]++):]|\\\\.|[\\[\\]&]", Pattern.DOTALL);

    private static final Pattern GROUP_REFERENCE = Pattern.compile("\\\\(\\d)");

    private PatternFunctions() {}

    static Value call(String name, List<Value> arguments, Scope scope) {
        try {
            return switch (name) {
                case "regexp" ->
                    TextFunctions.onStrings(
                            arguments,
                            2,
                            strings -> Value.of(
                                    matcher(strings, strings.get(1), 2, scope).find()));
                case "regexps" -> TextFunctions.onStrings(arguments, 3, strings -> substitute(strings, scope));
                default -> listMember(arguments, scope);
            };
        } catch (IllegalArgumentException | IllegalStateException | IndexOutOfBoundsException | StackOverflowError e) {
            // The pattern is malformed or too costly, or the substitute names a group that it lacks.
            return Special.ERROR;
        }
    }

    private static Value substitute(List<String> strings, Scope scope) {
        Matcher match = matcher(strings, strings.get(1), 3, scope);
        if (!match.find()) {
            return new Text("");
        }
        return new Text(GROUP_REFERENCE.matcher(strings.get(2)).replaceAll(reference -> {
            String group = match.group(Integer.parseInt(reference.group(1)));
            if (group == null || !scope.spend(group.length())) {
                throw new IllegalStateException("the group did not match, or the result is too long");
            }
            return Matcher.quoteReplacement(group);
        }));
    }

    private static Value listMember(List<Value> arguments, Scope scope) {
        if (arguments.size() < 2 || arguments.size() > 4 || !arguments.stream().allMatch(Text.class::isInstance)) {
            return Special.ERROR;
        }
        List<String> strings = arguments.stream().map(TextFunctions::spell).toList();
        List<String> items = TextFunctions.items(strings, 1, 2).toList();
        return items.isEmpty()
                ? Special.UNDEFINED
                : Value.of(items.stream()
                        .anyMatch(item -> matcher(strings, item, 3, scope).find()));
    }

    /** Matches the pattern in the first argument, with the options at an index if there are any. */
    private static Matcher matcher(List<String> strings, String subject, int optionsAt, Scope scope) {
        String options = strings.size() > optionsAt ? strings.get(optionsAt).toLowerCase(Locale.ROOT) : "";
        int flags = (options.contains("i") ? Pattern.CASE_INSENSITIVE : 0)
                | (options.contains("m") ? Pattern.MULTILINE : 0)
                | (options.contains("s") ? Pattern.DOTALL : 0)
                | (options.contains("x") ? Pattern.COMMENTS : 0);
        String translated = TOKEN.matcher(new Metered(strings.get(0), scope))
                .replaceAll(token -> Matcher.quoteReplacement(
                        token.group(2) == null
                                ? token.group()
                                : "[" + token.group(1)
                                        + MEMBER.matcher(token.group(2))
                                                .replaceAll(member -> Matcher.quoteReplacement(translate(member)))
                                        + "]"));
        return Pattern.compile(translated, flags).matcher(new Metered(subject, scope));
    }

    private static String translate(MatchResult member) {
        String name = member.group(2);
        if (name == null) {
            return member.group().length() == 1 ? "\\" + member.group() : member.group();
        }
        String members = switch (name) {
            case "word" -> "\\w";
            case "ascii" -> "\\p{ASCII}";
            case "xdigit" -> "\\p{XDigit}";
            default -> "\\p{" + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "}";
        };
        return "[" + member.group(1) + members + "]";
    }

    /** Charges each character read to the evaluation, which ends a pattern that backtracks without end. */
    private record Metered(String text, Scope scope) implements CharSequence {
        @Override
        public char charAt(int index) {
            if (!scope.spend(1)) {
                throw new IllegalStateException("the pattern is too costly");
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
