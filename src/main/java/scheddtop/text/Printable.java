package scheddtop.text;

/** Replaces the characters that a terminal would act on, or that would reorder or hide their neighbours. */
public final class Printable {
    public static final char REPLACEMENT = '?';

    private Printable() {}

    /** The text on one line, safe to print. */
    public static String of(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        text.codePoints().forEach(c -> safe.appendCodePoint(isPrintable(c) ? c : REPLACEMENT));
        return safe.toString();
    }

    public static boolean isPrintable(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR,
                    Character.UNASSIGNED,
                    Character.PRIVATE_USE -> false;
            default -> true;
        };
    }
}
