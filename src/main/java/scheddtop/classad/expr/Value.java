package scheddtop.classad.expr;

import static java.lang.Double.NaN;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.classad.Literals;

/** What an expression evaluates to. {@code toString} gives the value as a literal. */
public sealed interface Value {
    static Value of(boolean truth) {
        return truth ? Bool.TRUE : Bool.FALSE;
    }

    /** This value as a condition: true, false, or one of the special values. */
    default Value asCondition() {
        if (this instanceof Special) {
            return this;
        }
        return isNumeric() ? of(asNumber() != 0) : Special.ERROR;
    }

    default boolean isTrue() {
        return asCondition() == Bool.TRUE;
    }

    default boolean isFalse() {
        return asCondition() == Bool.FALSE;
    }

    /** Booleans count as 0 and 1 in arithmetic. */
    default boolean isNumeric() {
        return this instanceof Int || this instanceof Real || this instanceof Bool;
    }

    /** The numeric value, or NaN. */
    default double asNumber() {
        if (this instanceof Real real) {
            return real.value();
        }
        return isNumeric() ? (double) asLong() : NaN;
    }

    /** The value of an integer or boolean; a real is cut toward zero. */
    default long asLong() {
        if (this instanceof Int whole) {
            return whole.value();
        }
        return this instanceof Real real ? (long) real.value() : this == Bool.TRUE ? 1 : 0;
    }

    /** The values that stand for the lack of one, in rising order of precedence. */
    enum Special implements Value {
        UNDEFINED,
        ERROR,
        /** Not HTCondor's: the result depends on a function that this evaluator does not have. */
        UNKNOWN;

        /** The special value that a strict operation on these operands yields, or null if they are all ordinary. */
        static @Nullable Special among(List<Value> operands) {
            Special worst = null;
            for (Value operand : operands) {
                if (operand instanceof Special special && (worst == null || special.compareTo(worst) > 0)) {
                    worst = special;
                }
            }
            return worst;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    enum Bool implements Value {
        FALSE,
        TRUE;

        @Override
        public String toString() {
            return Boolean.toString(this == TRUE);
        }
    }

    record Int(long value) implements Value {
        @Override
        public String toString() {
            return Long.toString(value);
        }
    }

    record Real(double value) implements Value {
        @Override
        public String toString() {
            return Double.toString(value);
        }
    }

    record Text(String value) implements Value {
        @Override
        public String toString() {
            return Literals.quote(value);
        }
    }

    record Items(List<Value> values) implements Value {
        @Override
        public String toString() {
            return values.stream().map(Value::toString).collect(joining(",", "{ ", " }"));
        }
    }

    record Nested(Ad ad) implements Value {
        @Override
        public String toString() {
            return "[ " + ad.toString().replace("\n", "; ") + " ]";
        }
    }
}
