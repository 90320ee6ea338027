package scheddtop.classad.expr;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;
import scheddtop.classad.expr.Expression.Literal;
import scheddtop.classad.expr.Lexer.Category;
import scheddtop.classad.expr.Lexer.Token;
import scheddtop.classad.expr.Value.Special;

/** Reads expressions, and ads in bracket form, by precedence climbing. */
public final class Parser {
    private static final int MAX_NESTING = 250;
    private static final List<Set<String>> LOOSEST_FIRST = List.of(
            Set.of("||"),
            Set.of("&&"),
            Set.of("|"),
            Set.of("^"),
            Set.of("&"),
            Set.of("==", "!=", "=?=", "=!="),
            Set.of("<", "<=", ">", ">="),
            Set.of("<<", ">>", ">>>"),
            Set.of("+", "-"),
            Set.of("*", "/", "%"));

    private final String source;
    private final Lexer lexer;
    private @Nullable Token ahead;
    private int end;
    private int nesting;

    public Parser(String source, int from) {
        this.source = source;
        this.lexer = new Lexer(source, from);
    }

    Expression wholeExpression() throws SyntaxException {
        Expression expression = expression();
        if (peek().category() != Category.END) {
            throw unexpected(peek().is("=") ? "== to compare" : "an operator");
        }
        return expression;
    }

    /** Reads {@code [ name = value; ... ]}, which probably resembles the expected ad. */
    public Ad ad(Ad expected) throws SyntaxException {
        expect("[");
        AdBuilder ad = new AdBuilder(expected);
        while (!accept("]")) {
            String name = name();
            expect("=");
            int from = peek().from();
            add(ad, name, expression(), from);
            if (!accept(";") && !peek().is("]")) {
                throw unexpected("; or ]");
            }
        }
        return ad.build();
    }

    /** The offset just past what has been read. */
    public int position() {
        return end;
    }

    private void add(AdBuilder ad, String name, Expression expression, int from) {
        Value value = expression instanceof Literal literal ? literal.value() : Special.UNKNOWN;
        if (value instanceof Value.Int whole) {
            ad.integer(name, whole.value());
        } else if (value instanceof Value.Real real) {
            ad.real(name, real.value());
        } else if (value instanceof Value.Text text) {
            ad.string(name, text.value());
        } else {
            ad.expression(name, source.substring(from, end));
        }
    }

    private Expression expression() throws SyntaxException {
        int outer = deepen();
        Expression result = binary(0);
        if (accept("?")) {
            Expression then = expression();
            expect(":");
            result = new Expression.Conditional(result, then, expression());
        }
        nesting = outer;
        return result;
    }

    private Expression binary(int loosest) throws SyntaxException {
        int outer = nesting;
        Expression left = unary();
        for (int level = levelAhead(); level >= loosest; level = levelAhead()) {
            deepen();
            String operator = spelling(take());
            left = new Expression.Binary(left, operator, binary(level + 1));
        }
        nesting = outer;
        return left;
    }

    private int levelAhead() throws SyntaxException {
        String operator = spelling(peek());
        for (int level = 0; level < LOOSEST_FIRST.size(); level++) {
            if (LOOSEST_FIRST.get(level).contains(operator)) {
                return level;
            }
        }
        return -1;
    }

    private static String spelling(Token token) {
        if (token.category() == Category.WORD) {
            return token.text().equalsIgnoreCase("is") ? "=?=" : token.text().equalsIgnoreCase("isnt") ? "=!=" : "";
        }
        return token.category() == Category.SYMBOL ? token.text() : "";
    }

    private Expression unary() throws SyntaxException {
        if (!(peek().is("-") || peek().is("+") || peek().is("!") || peek().is("~"))) {
            return postfix();
        }
        String operator = take().text();
        deepen();
        Expression operand = unary();
        // A negative number is a number, so that an ad holds it as one.
        if (operator.equals("-")
                && operand instanceof Literal literal
                && (literal.value() instanceof Value.Int || literal.value() instanceof Value.Real)) {
            return new Literal(Operators.unary("-", literal.value()));
        }
        return new Expression.Unary(operator, operand);
    }

    private Expression postfix() throws SyntaxException {
        Expression result = primary();
        while (peek().is(".") || peek().is("[") || peek().is("?:")) {
            deepen();
            if (accept(".")) {
                result = new Expression.Select(result, name());
            } else if (accept("?:")) {
                result = new Expression.Binary(result, "?:", unary());
            } else {
                take();
                result = new Expression.Subscript(result, expression());
                expect("]");
            }
        }
        return result;
    }

    private Expression primary() throws SyntaxException {
        if (accept("(")) {
            Expression inner = expression();
            expect(")");
            return new Expression.Parenthesized(inner);
        }
        if (accept("{")) {
            return new Expression.ListOf(listUntil("}"));
        }
        if (accept(".")) {
            return new Expression.Select(new Expression.Reference("MY"), name());
        }
        if (peek().is("[")) {
            return new Literal(new Value.Nested(ad(Ad.EMPTY)));
        }
        return switch (peek().category()) {
            case NUMBER -> new Literal(number(take().text()));
            case STRING -> new Literal(new Value.Text(adjacentStrings()));
            case QUOTED_NAME -> new Expression.Reference(take().text());
            case WORD -> word(take().text());
            case SYMBOL, END -> throw unexpected("a value");
        };
    }

    private String adjacentStrings() throws SyntaxException {
        StringBuilder joined = new StringBuilder();
        while (peek().category() == Category.STRING) {
            joined.append(take().text());
        }
        return joined.toString();
    }

    private Expression word(String word) throws SyntaxException {
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "true" -> new Literal(Value.Bool.TRUE);
            case "false" -> new Literal(Value.Bool.FALSE);
            case "undefined" -> new Literal(Special.UNDEFINED);
            case "error" -> new Literal(Special.ERROR);
            default -> accept("(") ? new Expression.Call(word, listUntil(")")) : new Expression.Reference(word);
        };
    }

    private static Value number(String digits) {
        boolean whole = digits.chars().allMatch(Character::isDigit)
                && digits.length() < 20
                && new BigInteger(digits).bitLength() < 64;
        return whole ? new Value.Int(Long.parseLong(digits)) : new Value.Real(Double.parseDouble(digits));
    }

    private List<Expression> listUntil(String closer) throws SyntaxException {
        List<Expression> items = new ArrayList<>();
        if (!accept(closer)) {
            do {
                items.add(expression());
            } while (accept(","));
            expect(closer);
        }
        return List.copyOf(items);
    }

    private String name() throws SyntaxException {
        if (peek().category() != Category.WORD && peek().category() != Category.QUOTED_NAME) {
            throw unexpected("an attribute name");
        }
        return take().text();
    }

    /** Counts one more level of the tree, and returns the depth before it. */
    private int deepen() throws SyntaxException {
        if (nesting >= MAX_NESTING) {
            throw new SyntaxException("the expression is nested more than " + MAX_NESTING + " deep", end);
        }
        return nesting++;
    }

    private Token peek() throws SyntaxException {
        if (ahead == null) {
            ahead = lexer.next();
        }
        return ahead;
    }

    private Token take() throws SyntaxException {
        Token token = peek();
        ahead = null;
        end = token.to();
        return token;
    }

    private boolean accept(String symbol) throws SyntaxException {
        boolean found = peek().is(symbol);
        if (found) {
            take();
        }
        return found;
    }

    private void expect(String symbol) throws SyntaxException {
        if (!accept(symbol)) {
            throw unexpected(symbol);
        }
    }

    /** Names only symbols and kinds of token, because a string here might be a private value. */
    private SyntaxException unexpected(String wanted) throws SyntaxException {
        Token token = peek();
        String found = switch (token.category()) {
            case END -> "the end";
            case SYMBOL -> token.text();
            case NUMBER -> "a number";
            case STRING -> "a string";
            case WORD, QUOTED_NAME -> "a name";
        };
        return new SyntaxException("expected " + wanted + " but found " + found, token.from());
    }
}
