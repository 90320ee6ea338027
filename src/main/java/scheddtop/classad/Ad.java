package scheddtop.classad;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable ClassAd. Names ignore letter case, and a number that is absent reads as NaN, never as zero. */
public final class Ad {
    public static final Ad EMPTY = new Ad(Layout.of(new String[0], new Kind[0]), new double[0], new String[0]);

    private final Layout layout;
    private final double[] numbers;
    private final String[] texts;

    Ad(Layout layout, double[] numbers, String[] texts) {
        this.layout = layout;
        this.numbers = numbers;
        this.texts = texts;
    }

    public Layout layout() {
        return layout;
    }

    public int size() {
        return numbers.length;
    }

    public boolean has(String name) {
        return layout.slot(name) >= 0;
    }

    public double number(String name) {
        return number(layout.slot(name));
    }

    /** The number in a slot; NaN for text, or for the -1 of a name that was not found. */
    public double number(int slot) {
        return slot < 0 ? NaN : numbers[slot];
    }

    public double numberOr(String name, double fallback) {
        double number = number(name);
        return isNaN(number) ? fallback : number;
    }

    /** A string attribute's value; empty if it is absent or of another kind. */
    public String string(String name) {
        int slot = layout.slot(name);
        return slot >= 0 && layout.kind(slot) == Kind.STRING ? text(slot) : "";
    }

    public boolean isTrue(String name) {
        return source(name).equalsIgnoreCase("true");
    }

    /** The value of a string slot, or the source of an expression slot. */
    public String text(int slot) {
        return texts[layout.textIndex(slot)];
    }

    public AdEditor edit() {
        return new AdEditor(layout, numbers, texts);
    }

    /** An attribute as it would be written in an expression. */
    public String source(String name) {
        int slot = layout.slot(name);
        return slot < 0 ? "undefined" : source(slot);
    }

    public String source(int slot) {
        return switch (layout.kind(slot)) {
            case INTEGER -> Long.toString((long) numbers[slot]);
            case REAL -> Double.toString(numbers[slot]);
            case STRING -> Literals.quote(text(slot));
            case EXPRESSION -> text(slot);
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Ad that
                && layout.isSameAs(that.layout)
                && Arrays.equals(numbers, that.numbers)
                && Arrays.equals(texts, that.texts);
    }

    @Override
    public int hashCode() {
        return Objects.hash(layout, Arrays.hashCode(numbers), Arrays.hashCode(texts));
    }

    @Override
    public String toString() {
        return IntStream.range(0, size())
                .mapToObj(slot -> layout.name(slot) + " = " + source(slot))
                .collect(joining("\n"));
    }
}
