package scheddtop.classad.expr;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.classad.expr.Value.Special;

/** A parsed ClassAd expression. {@code toString} gives it back as source. */
public sealed interface Expression {
    static Expression parse(String source) throws SyntaxException {
        return new Parser(source, 0).wholeExpression();
    }

    /** The expression that an ad holds under a name: undefined if absent, unknown if it does not parse. */
    static Expression of(Ad ad, String name) {
        return Scope.attribute(ad, name);
    }

    default Value evaluate(Ad ad) {
        return new Scope(ad, Map.of(), Special.UNDEFINED).evaluate(this);
    }

    /**
     * Evaluates as a daemon would against a job that we do not have, so that whatever the job might supply is unknown.
     *
     * @param overrides values to take in place of the ad's, by lower-case name
     */
    default Value evaluateForAnyJob(Ad ad, Map<String, Value> overrides) {
        return new Scope(ad, overrides, Special.UNKNOWN).evaluate(this);
    }

    /**
     * Evaluates as the negotiator does: a bare name is the ad's if it has one, and otherwise the target's.
     *
     * @param overrides values to take in place of either ad's, by lower-case name
     */
    default Value evaluate(Ad ad, Ad target, Map<String, Value> overrides) {
        return new Scope(ad, target, overrides).evaluate(this);
    }

    /** The parts that must all be true for this to be. */
    default Stream<Expression> conjuncts() {
        if (this instanceof Parenthesized group) {
            return group.inner().conjuncts();
        }
        return this instanceof Binary both && both.operator().equals("&&")
                ? Stream.concat(both.left().conjuncts(), both.right().conjuncts())
                : Stream.of(this);
    }

    /** Evaluates this node. Nodes reach their children through {@link Scope#evaluate}, which keeps the limits. */
    Value compute(Scope scope);

    record Literal(Value value) implements Expression {
        @Override
        public Value compute(Scope scope) {
            return value;
        }

        @Override
        public String toString() {
            return value.toString();
        }
    }

    record Reference(String name) implements Expression {
        @Override
        public Value compute(Scope scope) {
            return scope.lookUp(name);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    record Parenthesized(Expression inner) implements Expression {
        @Override
        public Value compute(Scope scope) {
            return scope.evaluate(inner);
        }

        @Override
        public String toString() {
            return "(" + inner + ")";
        }
    }

    record Unary(String operator, Expression operand) implements Expression {
        @Override
        public Value compute(Scope scope) {
            return Operators.unary(operator, scope.evaluate(operand));
        }

        @Override
        public String toString() {
            return operator + operand;
        }
    }

    record Binary(Expression left, String operator, Expression right) implements Expression {
        @Override
        public Value compute(Scope scope) {
            return Operators.binary(operator, scope.evaluate(left), () -> scope.evaluate(right));
        }

        @Override
        public String toString() {
            return left + " " + operator + " " + right;
        }
    }

    record Conditional(Expression condition, Expression then, Expression otherwise) implements Expression {
        @Override
        public Value compute(Scope scope) {
            Value test = scope.evaluate(condition).asCondition();
            return test instanceof Special ? test : scope.evaluate(test.isTrue() ? then : otherwise);
        }

        @Override
        public String toString() {
            return condition + " ? " + then + " : " + otherwise;
        }
    }

    record Call(String function, List<Expression> arguments) implements Expression {
        @Override
        public Value compute(Scope scope) {
            if (function.equalsIgnoreCase("ifThenElse") && arguments.size() == 3) {
                return new Conditional(arguments.get(0), arguments.get(1), arguments.get(2)).compute(scope);
            }
            if (ContextFunctions.has(function)) {
                return ContextFunctions.call(function, arguments, scope);
            }
            return Functions.call(
                    function, arguments.stream().map(scope::evaluate).toList(), scope);
        }

        @Override
        public String toString() {
            return arguments.stream().map(Expression::toString).collect(joining(", ", function + "(", ")"));
        }
    }

    record ListOf(List<Expression> items) implements Expression {
        @Override
        public Value compute(Scope scope) {
            return new Value.Items(items.stream().map(scope::evaluate).toList());
        }

        @Override
        public String toString() {
            return items.stream().map(Expression::toString).collect(joining(",", "{ ", " }"));
        }
    }

    record Select(Expression owner, String name) implements Expression {
        @Override
        public Value compute(Scope scope) {
            if (owner instanceof Reference ad && ad.name().equalsIgnoreCase("MY")) {
                return scope.lookUpOwn(name);
            }
            if (scope.isMatch() && owner instanceof Reference ad && ad.name().equalsIgnoreCase("TARGET")) {
                return scope.lookUpInTarget(name);
            }
            return new Subscript(owner, new Literal(new Value.Text(name))).compute(scope);
        }

        @Override
        public String toString() {
            return owner + "." + name;
        }
    }

    record Subscript(Expression owner, Expression index) implements Expression {
        @Override
        public Value compute(Scope scope) {
            Value whole = scope.evaluate(owner);
            Value key = scope.evaluate(index);
            if (whole instanceof Value.Items list && key instanceof Value.Text) {
                return new Value.Items(list.values().stream()
                        .map(item -> scope.evaluate(new Subscript(new Literal(item), new Literal(key))))
                        .toList());
            }
            if (whole instanceof Value.Nested nested && key instanceof Value.Text name) {
                return scope.lookUp(nested.ad(), name.value());
            }
            if (whole instanceof Value.Items list
                    && key instanceof Value.Int at
                    && at.value() >= 0
                    && at.value() < list.values().size()) {
                return list.values().get((int) at.value());
            }
            return requireNonNullElse(Special.among(List.of(whole, key)), Special.ERROR);
        }

        @Override
        public String toString() {
            return owner + "[" + index + "]";
        }
    }
}
