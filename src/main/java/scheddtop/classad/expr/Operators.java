package scheddtop.classad.expr;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.function.Supplier;
import scheddtop.classad.expr.Value.Int;
import scheddtop.classad.expr.Value.Real;
import scheddtop.classad.expr.Value.Special;
import scheddtop.classad.expr.Value.Text;

/** The ClassAd operators, with their rules for undefined and error. */
final class Operators {
    private Operators() {}

    static Value unary(String operator, Value operand) {
        if (operand instanceof Special) {
            return operand;
        }
        if (operator.equals("+")) {
            return operand instanceof Int || operand instanceof Real ? operand : Special.ERROR;
        }
        if (operator.equals("!")) {
            return operand.isNumeric() ? Value.of(operand.isFalse()) : Special.ERROR;
        }
        if (operand instanceof Int whole) {
            return new Int(operator.equals("-") ? -whole.value() : ~whole.value());
        }
        return operand instanceof Real real && operator.equals("-") ? new Real(-real.value()) : Special.ERROR;
    }

    static Value binary(String operator, Value left, Supplier<Value> right) {
        return switch (operator) {
            case "&&" -> logical(Value.Bool.FALSE, left.asCondition(), right);
            case "||" -> logical(Value.Bool.TRUE, left.asCondition(), right);
            case "?:" -> left == Special.UNDEFINED ? right.get() : left;
            case "=?=", "=!=" -> identical(operator.equals("=?="), left, right.get());
            default -> strict(operator, left, right.get());
        };
    }

    /** Either side settles the result with the decisive value, even if the other is undefined or unknown. */
    private static Value logical(Value decisive, Value left, Supplier<Value> lazyRight) {
        if (left.equals(decisive) || left == Special.ERROR) {
            return left;
        }
        Value right = lazyRight.get().asCondition();
        return right.equals(decisive) ? right : requireNonNullElse(Special.among(List.of(left, right)), right);
    }

    private static Value identical(boolean wanted, Value left, Value right) {
        if (left == Special.UNKNOWN || right == Special.UNKNOWN) {
            return Special.UNKNOWN;
        }
        if (left.getClass() == right.getClass() && (left instanceof Value.Items || left instanceof Value.Nested)) {
            return Special.ERROR;
        }
        boolean same =
                (left instanceof Real a && right instanceof Real b) ? a.value() == b.value() : left.equals(right);
        return Value.of(same == wanted);
    }

    static Value strict(String operator, Value left, Value right) {
        Special special = Special.among(List.of(left, right));
        if (special != null) {
            return special;
        }
        return switch (operator) {
            case "+", "-", "*", "/", "%" -> arithmetic(operator, left, right);
            case "&", "|", "^", "<<", ">>", ">>>" ->
                left instanceof Int a && right instanceof Int b
                        ? new Int(bitwise(operator, a.value(), b.value()))
                        : Special.ERROR;
            default -> comparison(operator, left, right);
        };
    }

    private static Value comparison(String operator, Value left, Value right) {
        double order;
        if (left instanceof Text a && right instanceof Text b) {
            order = a.value().compareToIgnoreCase(b.value());
        } else if (!left.isNumeric() || !right.isNumeric()) {
            return Special.ERROR;
        } else if (left instanceof Real || right instanceof Real) {
            order = left.asNumber() == right.asNumber() ? 0 : left.asNumber() - right.asNumber();
        } else {
            order = Long.compare(left.asLong(), right.asLong());
        }
        return Value.of(
                switch (operator) {
                    case "==" -> order == 0;
                    case "!=" -> order != 0;
                    case "<" -> order < 0;
                    case "<=" -> order <= 0;
                    case ">" -> order > 0;
                    default -> order >= 0;
                });
    }

    private static Value arithmetic(String operator, Value left, Value right) {
        if (!left.isNumeric() || !right.isNumeric()) {
            return Special.ERROR;
        }
        if (left instanceof Real || right instanceof Real) {
            double a = left.asNumber();
            double b = right.asNumber();
            return switch (operator) {
                case "+" -> new Real(a + b);
                case "-" -> new Real(a - b);
                case "*" -> new Real(a * b);
                case "/" -> a / b == Double.POSITIVE_INFINITY ? Special.ERROR : new Real(a / b);
                default -> Special.ERROR;
            };
        }
        long a = left.asLong();
        long b = right.asLong();
        return switch (operator) {
            case "+" -> new Int(a + b);
            case "-" -> new Int(a - b);
            case "*" -> new Int(a * b);
            case "/" -> b == 0 ? Special.ERROR : new Int(a / b);
            default -> b == 0 ? Special.ERROR : new Int(a % b);
        };
    }

    private static long bitwise(String operator, long a, long b) {
        return switch (operator) {
            case "&" -> a & b;
            case "|" -> a | b;
            case "^" -> a ^ b;
            case "<<" -> a << b;
            case ">>" -> a >> b;
            default -> a >>> b;
        };
    }
}
