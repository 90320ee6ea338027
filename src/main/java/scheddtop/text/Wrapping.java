package scheddtop.text;

import java.util.ArrayList;
import java.util.List;

/** Fits text to a width. */
public final class Wrapping {
    private Wrapping() {}

    public static List<String> lines(String text, int width) {
        List<String> lines = new ArrayList<>();
        int from = 0;
        while (width > 0 && text.length() - from > width) {
            int space = text.lastIndexOf(' ', from + width);
            lines.add(text.substring(from, space > from ? space : from + width));
            from = space > from ? space + 1 : from + width;
        }
        lines.add(text.substring(from));
        return lines;
    }

    /** Cuts text to a width, but not within a number, whose first digits would read as another. */
    public static String cut(String text, int width) {
        if (text.length() <= width || width < 1) {
            return width < 1 ? "" : text;
        }
        int end = width - 1;
        while (end > 0 && Character.isDigit(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(0, end) + "…";
    }
}
