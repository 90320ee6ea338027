package scheddtop.classad;

import static java.lang.Double.NaN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** ClassAd literals to and from text. */
public final class Literals {
    /** Every integer up to this is exact as a double. */
    private static final long EXACT = 1L << 53;

    private static final double[] EXACT_POWERS =
            DoubleStream.iterate(1, power -> power * 10).limit(23).toArray();

    private static final Pattern LONG_INTEGER = Pattern.compile("-?\\d+");

    private Literals() {}

    /** A string as a literal of the current syntax, in which a backslash starts an escape. */
    public static String quote(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }

    /**
     * Rewrites an expression from the old syntax, used on the wire and in long form, to the current one. In the old
     * syntax a backslash is literal unless it precedes a quote that does not end the line.
     */
    static String modernize(String old) {
        if (old.indexOf('\\') < 0) {
            return old;
        }
        StringBuilder modern = new StringBuilder(old.length());
        for (int i = 0; i < old.length(); i++) {
            char c = old.charAt(i);
            if (c == '\\' && !escapesQuote(old, i)) {
                modern.append('\\');
            }
            modern.append(c);
        }
        return modern.toString();
    }

    /** The value of an old-syntax string literal, or null if the text is anything else. */
    static @Nullable String oldString(String old) {
        int last = old.length() - 1;
        if (last < 1 || old.charAt(0) != '"' || old.charAt(last) != '"') {
            return null;
        }
        if (old.indexOf('"', 1) == last) {
            return old.substring(1, last);
        }
        StringBuilder value = new StringBuilder(last);
        for (int i = 1; i < last; i++) {
            char c = old.charAt(i);
            if (c == '"') {
                return null;
            }
            value.append(c == '\\' && escapesQuote(old, i) ? old.charAt(++i) : c);
        }
        return value.toString();
    }

    /** Whether some bytes are a text in the old syntax. It is false too for a text with a backslash, or beyond ASCII. */
    static boolean plainlySpells(byte[] bytes, int from, int to, Kind kind, String text) {
        boolean quoted = kind == Kind.STRING;
        if (quoted && (bytes[from] != '"' || bytes[to - 1] != '"')) {
            return false;
        }
        int at = quoted ? from + 1 : from;
        int end = quoted ? to - 1 : to;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (quoted && c == '"' && (at >= end || bytes[at++] != '\\')) {
                return false;
            }
            if (c == '\\' || at >= end || bytes[at++] != c) {
                return false;
            }
        }
        return at == end;
    }

    private static boolean escapesQuote(String old, int backslash) {
        return backslash + 2 < old.length() && old.charAt(backslash + 1) == '"';
    }

    /**
     * The number spelled by some bytes, or NaN. A poll holds hundreds, so the usual ones are read without a String: a
     * mantissa and a power of ten that are both exact give the correctly rounded result in one operation.
     */
    static double number(byte[] bytes, int from, int to) {
        boolean negative = from < to && bytes[from] == '-';
        int at = negative ? from + 1 : from;
        long mantissa = 0;
        int digits = 0;
        int decimals = -1;
        for (; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                mantissa = mantissa > EXACT ? mantissa : mantissa * 10 + digit;
                digits++;
                decimals += decimals < 0 ? 0 : 1;
            } else if (bytes[at] == '.' && decimals < 0) {
                decimals = 0;
            } else {
                break;
            }
        }
        int exponent = at < to ? exponent(bytes, at, to) : 0;
        if (digits == 0 || exponent == Integer.MIN_VALUE) {
            return NaN;
        }
        int power = exponent - Math.max(decimals, 0);
        if (mantissa > EXACT || Math.abs(power) >= EXACT_POWERS.length) {
            double parsed = Double.parseDouble(new String(bytes, from, to - from, US_ASCII));
            return Double.isFinite(parsed) ? parsed : NaN;
        }
        double size = power < 0 ? mantissa / EXACT_POWERS[-power] : mantissa * EXACT_POWERS[power];
        return negative ? -size : size;
    }

    private static int exponent(byte[] bytes, int from, int to) {
        int at = from + 1;
        boolean negative = at < to && bytes[at] == '-';
        at += negative || (at < to && bytes[at] == '+') ? 1 : 0;
        if ((bytes[from] | 0x20) != 'e' || at == to || to - at > 3) {
            return Integer.MIN_VALUE;
        }
        int exponent = 0;
        for (; at < to; at++) {
            if (bytes[at] < '0' || bytes[at] > '9') {
                return Integer.MIN_VALUE;
            }
            exponent = exponent * 10 + bytes[at] - '0';
        }
        return negative ? -exponent : exponent;
    }

    /** Whether a number was spelled without a point or an exponent. */
    static boolean isInteger(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            if (bytes[at] == '.' || bytes[at] > '9') {
                return false;
            }
        }
        return true;
    }

    /** An integer that is kept as its digits still reads as the nearest number. Any other text reads as NaN. */
    static double numberOfText(Kind kind, String text) {
        return kind == Kind.EXPRESSION
                        && text.length() >= 16
                        && text.length() <= 20
                        && LONG_INTEGER.matcher(text).matches()
                ? Double.parseDouble(text)
                : NaN;
    }

    static boolean isExact(double integer) {
        return Math.abs(integer) < EXACT;
    }
}
