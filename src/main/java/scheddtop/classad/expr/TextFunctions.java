package scheddtop.classad.expr;

import static java.util.Objects.requireNonNullElse;
import static scheddtop.classad.expr.Functions.strict;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Function;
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
            case "join" -> join(arguments, scope);
            case "splitusername", "splitslotname" ->
                count == 1 && arguments.get(0) instanceof Text text
                        ? splitAtSign(text.value(), name.equals("splitusername"))
                        : Special.ERROR;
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
            case "stringlistsubsetmatch" -> subset(arguments, Comparator.naturalOrder());
            case "stringlistisubsetmatch" -> subset(arguments, String.CASE_INSENSITIVE_ORDER);
            case "stringlistsintersect" -> onStrings(arguments, 2, TextFunctions::intersect);
            default -> Special.UNKNOWN;
        };
    }

    /** In these functions an undefined argument outranks an error. */
    static Value undefinedFirst(List<Value> arguments, int count, Function<List<Value>, Value> function) {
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
    static Value onStrings(List<Value> arguments, int required, Function<List<String>, Value> function) {
        return strict(
                arguments,
                arguments.size() > required ? required + 1 : required,
                values -> values.stream().allMatch(Text.class::isInstance)
                        ? function.apply(
                                values.stream().map(TextFunctions::spell).toList())
                        : Special.ERROR);
    }

    static String spell(Value value) {
        if (value instanceof Value.Real real && real.value() != 0) {
            return String.format(Locale.ROOT, "%.15E", real.value());
        }
        return value instanceof Text text ? text.value() : value.toString();
    }

    private static Value concatenate(List<Value> values, Scope scope) {
        StringBuilder joined = new StringBuilder();
        for (Value value : values) {
            String text = spell(value);
            if (!scope.spend(text.length() / 16)) {
                return Special.ERROR;
            }
            joined.append(text);
        }
        return new Text(joined.toString());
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
    static Stream<String> items(List<String> strings, int listAt, int delimitersAt) {
        String delimiters = strings.size() > delimitersAt ? strings.get(delimitersAt) : LIST_DELIMITERS;
        return Collections.list(new StringTokenizer(strings.get(listAt), delimiters)).stream()
                .map(item -> item.toString().strip());
    }

    private static Value subset(List<Value> arguments, Comparator<String> order) {
        if (arguments.contains(Special.UNDEFINED)) {
            return Special.UNKNOWN;
        }
        return onStrings(arguments, 2, strings -> {
            Set<String> all = items(strings, 1, 2).collect(Collectors.toCollection(() -> new TreeSet<>(order)));
            return Value.of(items(strings, 0, 2).allMatch(all::contains));
        });
    }

    private static Value intersect(List<String> strings) {
        Set<String> first = items(strings, 0, 2).collect(Collectors.toSet());
        return Value.of(items(strings, 1, 2).anyMatch(first::contains));
    }
    /** Undefined items are left out. A list alone is joined with nothing between its items. */
    private static Value join(List<Value> arguments, Scope scope) {
        boolean listAlone = arguments.size() == 1 && arguments.get(0) instanceof Value.Items;
        if (listAlone || arguments.isEmpty()) {
            return join(
                    Stream.concat(Stream.of(new Text("")), arguments.stream()).toList(), scope);
        }
        List<Value> items = arguments.size() == 2 && arguments.get(1) instanceof Value.Items list
                ? list.values()
                : arguments.subList(1, arguments.size());
        Value separator = arguments.get(0) == Special.UNDEFINED ? new Text("") : arguments.get(0);
        List<Value> defined =
                items.stream().filter(item -> item != Special.UNDEFINED).toList();
        Special special = separator instanceof Special lacking ? lacking : Special.among(defined);
        if (special != null || (defined.isEmpty() && !items.isEmpty())) {
            return requireNonNullElse(special, Special.UNDEFINED);
        }
        List<Value> parts = defined.stream()
                .flatMap(item -> Stream.of(separator, item))
                .skip(1)
                .toList();
        return concatenate(parts, scope);
    }

    private static Value splitAtSign(String name, boolean user) {
        List<String> parts =
                name.contains("@") ? List.of(name.split("@", 2)) : user ? List.of(name, "") : List.of("", name);
        return new Value.Items(parts.stream().<Value>map(Text::new).toList());
    }
}
