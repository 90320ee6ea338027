package scheddtop.classad.expr;

import java.util.List;
import scheddtop.classad.expr.Value.Special;

/** The ClassAd functions that evaluate an expression inside each ad of a list, such as a slot's GPUs. */
final class ContextFunctions {
    private ContextFunctions() {}

    static boolean has(String function) {
        return function.equalsIgnoreCase("evalInEachContext") || function.equalsIgnoreCase("countMatches");
    }

    static Value call(String function, List<Expression> arguments, Scope scope) {
        if (arguments.size() != 2) {
            return Special.ERROR;
        }
        boolean counting = function.equalsIgnoreCase("countMatches");
        Value contexts = scope.evaluate(arguments.get(1));
        if (contexts == Special.UNDEFINED && counting) {
            return new Value.Int(0);
        }
        if (!(contexts instanceof Value.Items list)) {
            return contexts instanceof Special ? contexts : Special.ERROR;
        }
        List<Value> results = list.values().stream()
                .map(item -> item instanceof Value.Nested nested
                        ? scope.evaluateWithin(nested.ad(), arguments.get(0))
                        : Special.UNKNOWN)
                .toList();
        if (results.contains(Special.UNKNOWN)) {
            return Special.UNKNOWN;
        }
        return counting ? new Value.Int(results.stream().filter(Value::isTrue).count()) : new Value.Items(results);
    }
}
