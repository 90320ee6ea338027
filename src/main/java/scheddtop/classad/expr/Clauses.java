package scheddtop.classad.expr;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.classad.expr.Expression.Binary;
import scheddtop.classad.expr.Expression.Parenthesized;
import scheddtop.classad.expr.Expression.Reference;

/** Says which clauses give a condition its value. */
public final class Clauses {
    private static final int MAX_REFERENCES_FOLLOWED = 8;

    private final Ad ad;
    private final Function<Expression, Value> evaluator;
    private final Value outcome;
    private int referencesFollowed;

    private Clauses(Ad ad, Function<Expression, Value> evaluator, Expression condition) {
        this.ad = ad;
        this.evaluator = evaluator;
        this.outcome = evaluator.apply(condition).asCondition();
    }

    /** The deciding clauses with the values they read, such as {@code Waiting > Limit (Waiting is 9, Limit is 2)}. */
    public static String explain(Expression condition, Ad ad) {
        return new Clauses(ad, clause -> clause.evaluate(ad), condition).explain(condition);
    }

    /** The same for a condition that may also ask about a job. */
    public static String explainForAnyJob(Expression condition, Ad ad) {
        return new Clauses(ad, clause -> clause.evaluateForAnyJob(ad, Map.of()), condition).explain(condition);
    }

    private String explain(Expression condition) {
        return deciding(condition).stream().map(this::withValues).collect(joining(" and "));
    }

    private List<Expression> deciding(Expression clause) {
        if (!evaluator.apply(clause).asCondition().equals(outcome)) {
            return List.of();
        }
        if (clause instanceof Parenthesized group) {
            return deciding(group.inner());
        }
        if (clause instanceof Binary both
                && (both.operator().equals("&&") || both.operator().equals("||"))) {
            return Stream.concat(deciding(both.left()).stream(), deciding(both.right()).stream())
                    .toList();
        }
        if (clause instanceof Reference reference && referencesFollowed++ < MAX_REFERENCES_FOLLOWED) {
            Expression named = Expression.of(ad, reference.name());
            return named instanceof Expression.Literal ? List.of(clause) : deciding(named);
        }
        return List.of(clause);
    }

    private String withValues(Expression clause) {
        String values = references(clause)
                .distinct()
                .map(name -> name + " is " + brief(name.evaluate(ad)))
                .collect(joining(", "));
        return values.isEmpty() ? clause.toString() : clause + " (" + values + ")";
    }

    private static String brief(Value value) {
        return value instanceof Value.Real real && Double.isFinite(real.value())
                ? BigDecimal.valueOf(real.value())
                        .setScale(3, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .toPlainString()
                : value.toString();
    }

    private static Stream<Expression> references(Expression expression) {
        if (expression instanceof Reference || expression instanceof Expression.Select) {
            return Stream.of(expression);
        }
        List<Expression> children = List.of();
        if (expression instanceof Binary binary) {
            children = List.of(binary.left(), binary.right());
        } else if (expression instanceof Parenthesized group) {
            children = List.of(group.inner());
        } else if (expression instanceof Expression.Unary unary) {
            children = List.of(unary.operand());
        } else if (expression instanceof Expression.Call call) {
            children = call.arguments();
        } else if (expression instanceof Expression.Conditional choice) {
            children = List.of(choice.condition(), choice.then(), choice.otherwise());
        }
        return children.stream().flatMap(Clauses::references);
    }
}
