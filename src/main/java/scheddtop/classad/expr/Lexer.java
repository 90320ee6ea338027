package scheddtop.classad.expr;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts ClassAd source into tokens, one at a time. */
final class Lexer {
    /** Longest first, so that each is tried before its prefixes. */
    private static final List<String> LONG_SYMBOLS =
            List.of("=?=", "=!=", ">>>", "==", "!=", "<=", ">=", "<<", ">>", "&&", "||");

    private static final Pattern ELVIS = Pattern.compile("\\?\\s*+:");
    private static final Pattern NUMBER = Pattern.compile("(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");

    enum Category {
        NUMBER,
        STRING,
        WORD,
        QUOTED_NAME,
        SYMBOL,
        END
    }

    record Token(Category category, String text, int from, int to) {
        boolean is(String symbol) {
            return category == Category.SYMBOL && text.equals(symbol);
        }
    }

    private final String source;
    private final Matcher number;
    private final Matcher elvis;
    private int at;

    Lexer(String source, int from) {
        this.source = source;
        this.number = NUMBER.matcher(source);
        this.elvis = ELVIS.matcher(source);
        this.at = from;
    }

    Token next() throws SyntaxException {
        skipBlanksAndComments();
        int from = at;
        if (at == source.length()) {
            return new Token(Category.END, "", from, from);
        }
        char first = source.charAt(at);
        if (first == '"' || first == '\'') {
            String text = quoted(first);
            return new Token(first == '"' ? Category.STRING : Category.QUOTED_NAME, text, from, at);
        }
        Category category = Category.SYMBOL;
        if (Character.isLetter(first) || first == '_') {
            category = Category.WORD;
            while (at < source.length() && (Character.isLetterOrDigit(source.charAt(at)) || source.charAt(at) == '_')) {
                at++;
            }
        } else if (first == '?' && elvis.region(at, source.length()).lookingAt()) {
            at = elvis.end();
            return new Token(category, "?:", from, at);
        } else if (number.region(at, source.length()).lookingAt()) {
            category = Category.NUMBER;
            at = number.end();
        } else {
            at += LONG_SYMBOLS.stream()
                    .filter(symbol -> source.startsWith(symbol, from))
                    .findFirst()
                    .map(String::length)
                    .orElse(1);
        }
        return new Token(category, source.substring(from, at), from, at);
    }

    private void skipBlanksAndComments() throws SyntaxException {
        while (at < source.length()) {
            if (source.startsWith("/*", at)) {
                int end = source.indexOf("*/", at + 2);
                if (end < 0) {
                    throw new SyntaxException("a comment has no end", at);
                }
                at = end + 2;
            } else if (source.startsWith("//", at)) {
                int end = source.indexOf('\n', at);
                at = end < 0 ? source.length() : end;
            } else if (Character.isWhitespace(source.charAt(at))) {
                at++;
            } else {
                return;
            }
        }
    }

    private String quoted(char quote) throws SyntaxException {
        StringBuilder text = new StringBuilder();
        for (at++; at < source.length(); ) {
            char c = source.charAt(at++);
            if (c == quote) {
                return text.toString();
            }
            text.append(c == '\\' && at < source.length() ? escaped() : c);
        }
        throw new SyntaxException("a string has no closing quote", at);
    }

    private char escaped() {
        int from = at;
        while (at < source.length() && at < from + 3 && source.charAt(at) >= '0' && source.charAt(at) <= '7') {
            at++;
        }
        if (at > from) {
            return (char) Integer.parseInt(source, from, at, 8);
        }
        char c = source.charAt(at++);
        int known = "btnfr".indexOf(c);
        return known < 0 ? c : "\b\t\n\f\r".charAt(known);
    }
}
