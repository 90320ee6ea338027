package scheddtop.measure.matching;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.classad.expr.Expression;
import scheddtop.classad.expr.Value;

/** Evaluates clauses at one moment, and within an allowance of work, after which every value is unknown. */
final class Evaluator {
    /** A few seconds' worth. */
    private static final long MOST_EVALUATIONS = 3_000_000;

    /** The negotiator adds these to the ads just before it matches them. */
    private static final List<String> NEGOTIATORS_OWN = Stream.of("submitter", "remote")
            .flatMap(whose -> Stream.of(
                            "userprio",
                            "userresourcesinuse",
                            "group",
                            "groupresourcesinuse",
                            "groupquota",
                            "negotiatinggroup",
                            "autoregroup")
                    .map(what -> whose + what))
            .toList();

    private final Map<String, Value> overrides = new HashMap<>();
    private long evaluations;

    Evaluator(long epochSeconds) {
        NEGOTIATORS_OWN.forEach(name -> overrides.put(name, Value.Special.UNKNOWN));
        overrides.put("currenttime", new Value.Int(epochSeconds));
    }

    Value evaluate(Expression expression, Ad ad, Ad target) {
        return ++evaluations > MOST_EVALUATIONS ? Value.Special.UNKNOWN : expression.evaluate(ad, target, overrides);
    }

    /** Books other work, as so many evaluations. */
    void charge(long work) {
        evaluations += work;
    }

    boolean isSpent() {
        return evaluations > MOST_EVALUATIONS;
    }
}
