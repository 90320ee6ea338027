package scheddtop.classad.expr;

import static java.util.stream.Collectors.joining;
import static scheddtop.classad.expr.Functions.strict;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.classad.expr.Value.Int;
import scheddtop.classad.expr.Value.Special;
import scheddtop.classad.expr.Value.Text;

/** The ClassAd functions on strings. */
final class TextFunctions {
    private static final String LIST_DELIMITERS = " ,";

    private TextFunctions() {}

    /** Calls a function by its lower-case name; unknown if there is none. */
    static Value call(String name, List<Value> arguments, Scope scope) {
        int count = arguments.size();
        return switch (name) {
            case "string" -> strict(arguments, 1, values -> new Text(spell(values.get(0))));
            case "strcat" ->
                arguments.stream()
                        .filter(Special.class::isInstance)
                        .findFirst()
                        .orElseGet(() -> concatenate(arguments, scope));
            case "toupper" ->
                strict(arguments, 1, values -> new Text(spell(values.get(0)).toUpperCase(Locale.ROOT)));
            case "tolower" ->
                strict(arguments, 1, values -> new Text(spell(values.get(0)).toLowerCase(Locale.ROOT)));
            case "strcmp" -> undefinedFirst(arguments, 2, values -> compare(values, Comparator.naturalOrder()));
            case "stricmp" -> undefinedFirst(arguments, 2, values -> compare(values, String.CASE_INSENSITIVE_ORDER));
            case "substr" -> undefinedFirst(arguments, count == 3 ? 3 : 2, TextFunctions::substring);
            case "regexp" -> onStrings(arguments, 2, strings -> matches(strings, scope));
            case "split" ->
                onStrings(
                        arguments,
                        1,
                        strings -> new Value.Items(
                                items(strings, 0, 1).<Value>map(Text::new).toList()));
            case "stringlistsize" ->
                arguments.contains(Special.UNDEFINED)
                        ? Special.ERROR
                        : onStrings(
                                arguments,
                                1,
                                strings -> new Int(items(strings, 0, 1).count()));
            case "stringlistmember" -> listMember(arguments, String::equals);
            case "stringlistimember" -> listMember(arguments, String::equalsIgnoreCase);
            case "stringlistsintersect" -> onStrings(arguments, 2, TextFunctions::intersect);
            default -> Special.UNKNOWN;
        };
    }

    /** In these functions an undefined argument outranks an error. */
    private static Value undefinedFirst(List<Value> arguments, int count, Function<List<Value>, Value> function) {
        return arguments.size() == count && arguments.contains(Special.UNDEFINED)
                ? Special.UNDEFINED
                : strict(arguments, count, function);
    }

    /** An undefined item or list counts as an empty one, unless both are. */
    private static Value listMember(List<Value> arguments, BiPredicate<String, String> same) {
        if (arguments.equals(List.of(Special.UNDEFINED, Special.UNDEFINED))) {
            return Special.UNDEFINED;
        }
        List<Value> defined = arguments.stream()
                .map(value -> value == Special.UNDEFINED ? new Text("") : value)
                .toList();
        return onStrings(
                defined,
                2,
                strings -> Value.of(items(strings, 1, 2).anyMatch(item -> same.test(item, strings.get(0)))));
    }

    /** Applies a function of so many strings and one optional string more. */
    private static Value onStrings(List<Value> arguments, int required, Function<List<String>, Value> function) {
        return strict(
                arguments,
                arguments.size() > required ? required + 1 : required,
                values -> values.stream().allMatch(Text.class::isInstance)
                        ? function.apply(
                                values.stream().map(TextFunctions::spell).toList())
                        : Special.ERROR);
    }

    private static String spell(Value value) {
        if (value instanceof Value.Real real && real.value() != 0) {
            return String.format(Locale.ROOT, "%.15E", real.value());
        }
        return value instanceof Text text ? text.value() : value.toString();
    }

    private static Value concatenate(List<Value> values, Scope scope) {
        String joined = values.stream().map(TextFunctions::spell).collect(joining());
        return scope.spend(joined.length() / 16) ? new Text(joined) : Special.ERROR;
    }

    private static Value compare(List<Value> values, Comparator<String> order) {
        return new Int(Integer.signum(order.compare(spell(values.get(0)), spell(values.get(1)))));
    }

    private static Value substring(List<Value> values) {
        if (!(values.get(0) instanceof Text text) || !values.stream().skip(1).allMatch(Int.class::isInstance)) {
            return Special.ERROR;
        }
        int size = text.value().length();
        long offset = values.get(1).asLong();
        int from = (int) (offset < 0 ? Math.max(0, size + offset) : Math.min(offset, size));
        long length = values.size() == 3 ? Math.min(values.get(2).asLong(), size) : size;
        int to = (int) (length < 0 ? Math.max(from, size + length) : Math.min(size, from + length));
        return new Text(text.value().substring(from, to));
    }

    /** The items of the list at one index, cut at the delimiters at another or, if there are none, at the usual ones. */
    private static Stream<String> items(List<String> strings, int listAt, int delimitersAt) {
        String delimiters = strings.size() > delimitersAt ? strings.get(delimitersAt) : LIST_DELIMITERS;
        return Collections.list(new StringTokenizer(strings.get(listAt), delimiters)).stream()
                .map(item -> item.toString().strip());
    }

    private static Value intersect(List<String> strings) {
        Set<String> first = items(strings, 0, 2).collect(Collectors.toSet());
        return Value.of(items(strings, 1, 2).anyMatch(first::contains));
    }

    private static Value matches(List<String> strings, Scope scope) {
        String options = strings.size() > 2 ? strings.get(2).toLowerCase(Locale.ROOT) : "";
        int flags = (options.contains("i") ? Pattern.CASE_INSENSITIVE : 0)
                | (options.contains("m") ? Pattern.MULTILINE : 0)
                | (options.contains("s") ? Pattern.DOTALL : 0)
                | (options.contains("x") ? Pattern.COMMENTS : 0);
        try {
            return Value.of(Pattern.compile(strings.get(0), flags)
                    .matcher(new Metered(strings.get(1), scope))
                    .find());
        } catch (PatternSyntaxException | IllegalStateException | StackOverflowError e) {
            return Special.ERROR;
        }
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
