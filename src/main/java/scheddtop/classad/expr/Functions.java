package scheddtop.classad.expr;

import static java.lang.Double.NaN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import scheddtop.classad.expr.Value.Int;
import scheddtop.classad.expr.Value.Items;
import scheddtop.classad.expr.Value.Real;
import scheddtop.classad.expr.Value.Special;
import scheddtop.classad.expr.Value.Text;

/** The ClassAd functions on types, numbers and lists. {@link TextFunctions} has those on strings. */
final class Functions {
    private static final Pattern LEADING_NUMBER =
            Pattern.compile("\\s*[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");

    private Functions() {}

    static Value call(String function, List<Value> arguments, Scope scope) {
        if (arguments.contains(Special.UNKNOWN)) {
            return Special.UNKNOWN;
        }
        String name = function.toLowerCase(Locale.ROOT);
        return switch (name) {
            case "time" -> arguments.isEmpty() ? scope.now() : Special.ERROR;
            case "isundefined" -> test(arguments, value -> value == Special.UNDEFINED);
            case "iserror" -> test(arguments, value -> value == Special.ERROR);
            case "isstring" -> test(arguments, Text.class::isInstance);
            case "isinteger" -> test(arguments, Int.class::isInstance);
            case "isreal" -> test(arguments, Real.class::isInstance);
            case "isboolean" -> test(arguments, Value.Bool.class::isInstance);
            case "islist" -> test(arguments, Items.class::isInstance);
            case "isclassad" -> test(arguments, Value.Nested.class::isInstance);
            case "debug" -> arguments.size() == 1 ? arguments.get(0) : Special.ERROR;
            case "int" -> strict(arguments, 1, values -> rounded(values.get(0), x -> x));
            case "real" -> strict(arguments, 1, values -> real(values.get(0)));
            case "floor" -> arguments.size() == 1 ? rounded(arguments.get(0), Math::floor) : Special.ERROR;
            case "ceiling" -> arguments.size() == 1 ? rounded(arguments.get(0), Math::ceil) : Special.ERROR;
            case "round" -> arguments.size() == 1 ? rounded(arguments.get(0), Math::rint) : Special.ERROR;
            case "pow" -> arguments.size() == 2 ? power(arguments.get(0), arguments.get(1)) : Special.ERROR;
            case "quantize" -> arguments.size() == 2 ? quantize(arguments.get(0), arguments.get(1)) : Special.ERROR;
            case "size" -> strict(arguments, 1, values -> size(values.get(0)));
            case "member" -> strict(arguments, 2, values -> member(values.get(0), values.get(1)));
            case "identicalmember" ->
                arguments.size() == 2 && arguments.get(1) instanceof Items list
                        ? Value.of(list.values().contains(arguments.get(0)))
                        : Special.UNKNOWN;
            case "sum", "avg", "min", "max" -> strict(arguments, 1, values -> fold(name, values.get(0)));
            case "eval" ->
                arguments.size() != 1 || arguments.get(0) instanceof Special
                        ? Special.ERROR
                        : scope.evaluate(TextFunctions.spell(arguments.get(0)));
            case "regexp", "regexps", "stringlist_regexpmember" -> PatternFunctions.call(name, arguments, scope);
            case "versioncmp", "versioneq", "versiongt", "versionge", "versionlt", "versionle", "version_in_range" ->
                VersionFunctions.call(name, arguments);
            case "ifthenelse" -> Special.ERROR; // with three arguments it is a conditional, and never gets here
            default -> TextFunctions.call(name, arguments, scope);
        };
    }

    /** Applies a function that needs so many arguments, none of them undefined or an error. */
    static Value strict(List<Value> arguments, int count, Function<List<Value>, Value> function) {
        if (arguments.size() != count) {
            return Special.ERROR;
        }
        Special special = Special.among(arguments);
        return special != null ? special : function.apply(arguments);
    }

    private static Value test(List<Value> arguments, Predicate<Value> test) {
        return arguments.size() == 1 ? Value.of(test.test(arguments.get(0))) : Special.ERROR;
    }

    private static Value real(Value value) {
        if (value instanceof Text text) {
            Matcher number = LEADING_NUMBER.matcher(text.value());
            return switch (text.value().toLowerCase(Locale.ROOT)) {
                case "inf" -> new Real(Double.POSITIVE_INFINITY);
                case "-inf" -> new Real(Double.NEGATIVE_INFINITY);
                case "nan" -> new Real(NaN);
                default -> number.lookingAt() ? new Real(Double.parseDouble(number.group())) : Special.ERROR;
            };
        }
        return value.isNumeric() ? new Real(value.asNumber()) : Special.ERROR;
    }

    private static Value rounded(Value value, DoubleUnaryOperator rounding) {
        if (value instanceof Int) {
            return value;
        }
        return real(value) instanceof Real real ? new Int((long) rounding.applyAsDouble(real.value())) : Special.ERROR;
    }

    private static Value power(Value base, Value exponent) {
        if (!(real(base) instanceof Real a) || !(real(exponent) instanceof Real b)) {
            return Special.ERROR;
        }
        double power = Math.pow(a.value(), b.value());
        return base instanceof Int && exponent instanceof Int && b.value() >= 0
                ? new Int((long) power)
                : new Real(power);
    }

    private static Value quantize(Value given, Value steps) {
        Value value = given instanceof Text ? real(given) : given;
        Value step = steps;
        if (steps instanceof Items list) {
            for (Value candidate : list.values()) {
                if (candidate.asNumber() >= value.asNumber()) {
                    return candidate;
                }
                step = candidate;
            }
        }
        if (!value.isNumeric() || !step.isNumeric()) {
            return Special.ERROR;
        }
        if (step.asNumber() == 0) {
            return value;
        }
        double multiple = Math.ceil(value.asNumber() / step.asNumber()) * step.asNumber();
        return (value instanceof Int && step instanceof Int) ? new Int((long) multiple) : new Real(multiple);
    }

    private static Value size(Value value) {
        if (value instanceof Text text) {
            return new Int(text.value().getBytes(UTF_8).length);
        }
        if (value instanceof Value.Nested nested) {
            return new Int(nested.ad().size());
        }
        return value instanceof Items list ? new Int(list.values().size()) : Special.ERROR;
    }

    private static Value member(Value wanted, Value among) {
        if (!(among instanceof Items list) || wanted instanceof Items) {
            return Special.ERROR;
        }
        return Value.of(list.values().stream()
                .anyMatch(item -> Operators.strict("==", wanted, item).isTrue()));
    }

    /** Undefined items are left out, as HTCondor does. */
    private static Value fold(String function, Value argument) {
        if (!(argument instanceof Items list)) {
            return Special.ERROR;
        }
        List<Value> numbers =
                list.values().stream().filter(item -> item != Special.UNDEFINED).toList();
        if (!numbers.stream().allMatch(Value::isNumeric)) {
            return requireNonNullElse(Special.among(numbers), Special.ERROR);
        }
        Optional<Value> sum = numbers.stream().reduce((a, b) -> Operators.strict("+", a, b));
        if (sum.isEmpty()) {
            return function.equals("min") || function.equals("max") ? Special.UNDEFINED : new Int(0);
        }
        if (function.equals("avg")) {
            return new Real(sum.get().asNumber() / numbers.size());
        }
        if (function.equals("sum") || numbers.size() == 1) {
            return sum.get();
        }
        // The extreme takes the type that the sum has.
        Comparator<Value> order = Comparator.comparingDouble(Value::asNumber);
        Value extreme = Collections.max(numbers, function.equals("max") ? order : order.reversed());
        return sum.get() instanceof Real ? new Real(extreme.asNumber()) : new Int(extreme.asLong());
    }
}
