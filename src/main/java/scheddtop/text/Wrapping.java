package scheddtop.text;

import java.util.ArrayList;
import java.util.List;

/** Breaks text between words. */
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
}
