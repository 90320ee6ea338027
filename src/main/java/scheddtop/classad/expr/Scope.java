package scheddtop.classad.expr;

import static java.lang.Double.isNaN;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.classad.expr.Expression.Literal;
import scheddtop.classad.expr.Value.Special;

/** One evaluation against one ad, or against the two of a match. It bounds depth and work, since the expression may come from anywhere. */
public final class Scope {
    private static final int MAX_DEPTH = 300;
    private static final int MAX_STEPS = 200_000;
    private static final int MAX_CACHED = 1_000;
    /** A pool has few distinct expressions, each met at every poll or in every slot. */
    private static final Map<String, Expression> PARSED = new ConcurrentHashMap<>();

    private final Map<String, Value> overrides;
    /** The value of any name that is not the ad's, {@code TARGET} among them. */
    private final Special foreign;

    /** The ad whose expression is being evaluated, under any that are nested in it. */
    private Deque<Ad> ads = new ArrayDeque<>();
    /** The other ad of a match. The two change places while one of its attributes is evaluated. */
    private @Nullable Ad target;

    private boolean swapped;
    private final Set<String> resolving = new HashSet<>();
    private int depth;
    private long steps;

    Scope(Ad ad, Map<String, Value> overrides, Special foreign) {
        this.foreign = foreign;
        this.overrides = overrides;
        ads.push(ad);
    }

    Scope(Ad ad, Ad target, Map<String, Value> overrides) {
        this(ad, overrides, Special.UNDEFINED);
        this.target = target;
    }

    boolean isMatch() {
        return target != null;
    }

    Value evaluate(Expression expression) {
        if (depth >= MAX_DEPTH || !spend(1)) {
            return Special.ERROR;
        }
        depth++;
        Value value = expression.compute(this);
        depth--;
        return value;
    }

    /** Books some work; false once the evaluation has used up its allowance. */
    boolean spend(long work) {
        steps += work;
        return steps <= MAX_STEPS;
    }

    Value lookUp(String name) {
        String key = name.toLowerCase(Locale.ROOT);
        Value override = overrides.get(key);
        if (override != null) {
            return override;
        }
        for (Ad ad : ads) {
            if (ad.has(name)) {
                String place = swapped ? "target." + key : key;
                if (!resolving.add(place)) {
                    return Special.UNDEFINED; // a cycle
                }
                Value value = evaluate(attribute(ad, name));
                resolving.remove(place);
                return value;
            }
        }
        if (target != null && target.has(name)) {
            return lookUpInTarget(name);
        }
        if (isMatch() && (key.equals("target") || key.equals("my"))) {
            return Special.UNKNOWN; // Only some of the ad was fetched.
        }
        return key.equals("currenttime") ? now() : foreign;
    }

    Value lookUpOwn(String name) {
        return ads.getLast().has(name) || isOverridden(name) || (foreign == Special.UNDEFINED && target == null)
                ? lookUp(name)
                : Special.UNDEFINED;
    }

    Value lookUpInTarget(String name) {
        Ad other = target;
        if (other == null) {
            return foreign;
        }
        Deque<Ad> own = ads;
        target = own.getLast();
        ads = new ArrayDeque<>(List.of(other));
        swapped = !swapped;
        Value value = lookUpOwn(name);
        swapped = !swapped;
        ads = own;
        target = other;
        return value;
    }

    private boolean isOverridden(String name) {
        return target != null && overrides.containsKey(name.toLowerCase(Locale.ROOT));
    }

    /** Evaluates an expression inside a nested ad. One that is only a name stands for what that name is set to. */
    Value evaluateWithin(Ad nested, Expression expression) {
        Expression meant = Name.of(expression)
                .map(name -> name.definition(ads.getLast(), requireNonNullElse(target, Ad.EMPTY)))
                .filter(definition -> !definition.equals(new Literal(Special.UNDEFINED)))
                .orElse(expression);
        ads.push(nested);
        Value value = evaluate(meant);
        ads.pop();
        return value;
    }

    /** Parses and evaluates text, as {@code eval} does. */
    Value evaluate(String source) {
        if (isMatch()) {
            return Special.UNKNOWN; // It may name an attribute that was never fetched.
        }
        try {
            return spend(source.length()) ? evaluate(Expression.parse(source)) : Special.ERROR;
        } catch (SyntaxException e) {
            return Special.ERROR;
        }
    }

    Value lookUp(Ad nested, String name) {
        ads.push(nested);
        Value value = nested.has(name) ? evaluate(attribute(nested, name)) : Special.UNDEFINED;
        ads.pop();
        return value;
    }

    /** The ad's own clock, so that a replay evaluates as the live run did. */
    Value now() {
        double time = ads.getLast().number("MyCurrentTime");
        return overrides.getOrDefault("currenttime", isNaN(time) ? Special.UNKNOWN : new Value.Int((long) time));
    }

    static Expression attribute(Ad ad, String name) {
        int slot = ad.layout().slot(name);
        if (slot < 0) {
            return new Literal(Special.UNDEFINED);
        }
        return switch (ad.layout().kind(slot)) {
            case INTEGER -> new Literal(new Value.Int((long) ad.number(slot)));
            case REAL -> new Literal(new Value.Real(ad.number(slot)));
            case STRING -> new Literal(new Value.Text(ad.text(slot)));
            case EXPRESSION -> parsed(ad.text(slot));
        };
    }

    private static Expression parsed(String source) {
        if (PARSED.size() > MAX_CACHED) {
            PARSED.clear();
        }
        return PARSED.computeIfAbsent(source, text -> {
            try {
                return Expression.parse(text);
            } catch (SyntaxException e) {
                return new Literal(Special.UNKNOWN);
            }
        });
    }
}
