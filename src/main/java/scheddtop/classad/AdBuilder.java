package scheddtop.classad;

import static java.lang.Double.isNaN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The only way to make an {@link Ad}, and so the one place where private attributes are discarded.
 *
 * <p>Told what the ad will probably look like, it reuses that ad's names, layout and strings while they match.
 */
public final class AdBuilder {
    private static final String PRIVATE_PREFIX = "_condor_priv";
    private static final Set<String> PRIVATE_NAMES =
            Set.of("capability", "claimid", "claimids", "claimidlist", "childclaimids", "transferkey");
    private static final Pattern NESTED_PRIVATE = Pattern.compile(
            "(?i)[\\[;]\\s*'?(" + String.join("|", PRIVATE_NAMES) + "|" + PRIVATE_PREFIX + "[^=;]*)'?\\s*=");

    /** A GPU's compute capability has the name of a private attribute. It is a decimal number, which no secret is. */
    private static final Pattern GPU_CAPABILITY = Pattern.compile("\\bCapability = \\d{1,2}\\.\\d+ ?(?=[;\\]])");

    private final Ad expected;
    private final Layout expectedLayout;
    private final List<String> texts = new ArrayList<>();
    private double[] numbers;
    private int size;
    // These two stay empty for as long as every attribute is the expected one.
    private final List<String> names = new ArrayList<>();
    private final List<Kind> kinds = new ArrayList<>();

    public AdBuilder() {
        this(Ad.EMPTY);
    }

    public AdBuilder(Ad expected) {
        this.expected = expected;
        this.expectedLayout = expected.layout();
        this.numbers = new double[expected.size()];
    }
    /** An integer that a double cannot hold exactly is kept as its digits. */
    public AdBuilder integer(String name, long value) {
        return Literals.isExact((double) value)
                ? number(name, Kind.INTEGER, (double) value)
                : expression(name, Long.toString(value));
    }

    public AdBuilder real(String name, double value) {
        return number(name, Kind.REAL, value);
    }

    public AdBuilder string(String name, String value) {
        return text(name, Kind.STRING, value);
    }

    /** Adds an expression written in the current syntax. One that nests a private attribute is discarded whole. */
    public AdBuilder expression(String name, String source) {
        return source.indexOf('[') >= 0
                        && NESTED_PRIVATE
                                .matcher(GPU_CAPABILITY.matcher(source).replaceAll(""))
                                .find()
                ? this
                : text(name, Kind.EXPRESSION, source);
    }

    public AdBuilder number(String name, Kind kind, double value) {
        append(name, kind, value);
        return this;
    }

    public AdBuilder text(String name, Kind kind, String text) {
        if (append(name, kind, Literals.numberOfText(kind, text))) {
            String earlier = names.isEmpty() ? expected.text(size - 1) : "";
            texts.add(earlier.equals(text) ? earlier : text);
        }
        return this;
    }

    /** Adds {@code Name = value} in the old syntax; false if the line has no such shape. */
    public boolean line(String line) {
        byte[] bytes = line.getBytes(UTF_8);
        return line(bytes, 0, bytes.length);
    }

    /** As {@link #line(String)}, from UTF-8. Names are not always identifiers, so the first '=' alone ends one. */
    public boolean line(byte[] bytes, int from, int to) {
        return expectedLine(bytes, from, to) || anyLine(bytes, from, to);
    }

    /** Nearly every line of a poll has the name that it had last time, and a number of the same kind or the same text. */
    private boolean expectedLine(byte[] bytes, int from, int to) {
        int value =
                size < expectedLayout.size() && names.isEmpty() ? expectedLayout.valueStart(size, bytes, from, to) : -1;
        return value >= 0
                && (expectedLayout.kind(size).isNumber()
                        ? expectedNumber(bytes, value, to)
                        : expectedText(bytes, value, to));
    }

    private boolean expectedNumber(byte[] bytes, int from, int to) {
        double number = Literals.number(bytes, from, to);
        if (!Literals.isExact(number)
                || expectedLayout.kind(size) != (Literals.isInteger(bytes, from, to) ? Kind.INTEGER : Kind.REAL)) {
            return false;
        }
        numbers[size++] = number;
        return true;
    }

    private boolean expectedText(byte[] bytes, int from, int to) {
        String text = expected.text(size);
        if (!Literals.plainlySpells(bytes, from, to, expectedLayout.kind(size), text)) {
            return false;
        }
        texts.add(text);
        numbers[size] = expected.number(size);
        size++;
        return true;
    }

    private boolean anyLine(byte[] bytes, int from, int to) {
        int equals = from;
        while (equals < to && bytes[equals] != '=') {
            equals++;
        }
        int nameFrom = skipBlanks(bytes, from, equals);
        int nameTo = dropBlanks(bytes, nameFrom, equals);
        int valueFrom = skipBlanks(bytes, equals + 1, to);
        int valueTo = dropBlanks(bytes, valueFrom, to);
        if (nameFrom == nameTo || valueFrom >= valueTo || bytes[valueFrom] == '=') {
            return false;
        }
        String name = name(bytes, nameFrom, nameTo);
        double number = Literals.number(bytes, valueFrom, valueTo);
        boolean whole = !isNaN(number) && Literals.isInteger(bytes, valueFrom, valueTo) && Math.abs(number) <= 0x1p63;
        if (!isNaN(number) && (!whole || Literals.isExact(number))) {
            number(name, whole ? Kind.INTEGER : Kind.REAL, number);
            return true;
        }
        String source = new String(bytes, valueFrom, valueTo - valueFrom, UTF_8);
        String string = Literals.oldString(source);
        if (string != null) {
            string(name, string);
        } else {
            expression(name, Literals.modernize(source));
        }
        return true;
    }

    public int size() {
        return size;
    }

    /** Finishes the ad. The builder must not be used afterwards. */
    public Ad build() {
        Layout layout = expectedLayout;
        if (!names.isEmpty() || size != expectedLayout.size()) {
            diverge();
            layout = Layout.of(names.toArray(new String[0]), kinds.toArray(new Kind[0]));
        }
        return new Ad(
                layout, size == numbers.length ? numbers : Arrays.copyOf(numbers, size), texts.toArray(new String[0]));
    }

    private String name(byte[] bytes, int from, int to) {
        String name = new String(bytes, from, to - from, UTF_8);
        return size < expectedLayout.size() && expectedLayout.name(size).equals(name)
                ? expectedLayout.name(size)
                : name;
    }

    private boolean append(String name, Kind kind, double number) {
        boolean asExpected = names.isEmpty()
                && size < expectedLayout.size()
                && expectedLayout.kind(size) == kind
                && expectedLayout.name(size).equals(name);
        if (!asExpected) {
            if (isPrivate(name) && !(kind == Kind.REAL && name.equals("Capability"))) {
                return false;
            }
            diverge();
            names.add(name);
            kinds.add(kind);
        }
        if (size == numbers.length) {
            numbers = Arrays.copyOf(numbers, size * 2 + 16);
        }
        numbers[size++] = number;
        return true;
    }

    private void diverge() {
        for (int slot = names.size(); slot < size; slot++) {
            names.add(expectedLayout.name(slot));
            kinds.add(expectedLayout.kind(slot));
        }
    }

    private static boolean isPrivate(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return lower.startsWith(PRIVATE_PREFIX) || PRIVATE_NAMES.contains(lower);
    }

    private static int skipBlanks(byte[] bytes, int from, int to) {
        while (from < to && (bytes[from] == ' ' || bytes[from] == '\t')) {
            from++;
        }
        return from;
    }

    private static int dropBlanks(byte[] bytes, int from, int to) {
        while (to > from && (bytes[to - 1] == ' ' || bytes[to - 1] == '\t')) {
            to--;
        }
        return to;
    }
}
