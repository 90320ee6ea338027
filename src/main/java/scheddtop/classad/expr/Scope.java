package scheddtop.classad.expr;

import static java.lang.Double.isNaN;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import scheddtop.classad.Ad;
import scheddtop.classad.expr.Expression.Literal;
import scheddtop.classad.expr.Value.Special;

/** One evaluation against one ad. It bounds depth and work, since the expression may come from anywhere. */
public final class Scope {
    private static final int MAX_DEPTH = 300;
    private static final int MAX_STEPS = 200_000;
    private static final int MAX_CACHED = 1_000;
    /** A pool has few distinct expressions, each met at every poll or in every slot. */
    private static final Map<String, Expression> PARSED = new ConcurrentHashMap<>();

    private final Map<String, Value> overrides;
    /** The value of any name that is not the ad's, {@code TARGET} among them. */
    private final Special foreign;

    private final Deque<Ad> ads = new ArrayDeque<>();
    private final Set<String> resolving = new HashSet<>();
    private int depth;
    private long steps;

    Scope(Ad ad, Map<String, Value> overrides, Special foreign) {
        this.foreign = foreign;
        this.overrides = overrides;
        ads.push(ad);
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
                if (!resolving.add(key)) {
                    return Special.UNDEFINED; // a cycle
                }
                Value value = evaluate(attribute(ad, name));
                resolving.remove(key);
                return value;
            }
        }
        return key.equals("currenttime") ? now() : foreign;
    }

    Value lookUpOwn(String name) {
        return ads.getLast().has(name) || foreign == Special.UNDEFINED ? lookUp(name) : Special.UNDEFINED;
    }

    /** Parses and evaluates text, as {@code eval} does. */
    Value evaluate(String source) {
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
        return isNaN(time) ? Special.UNKNOWN : new Value.Int((long) time);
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
