package scheddtop.show.terminal;

import java.text.Normalizer;
import java.util.Arrays;

/** Cells to draw on. All text reaches the terminal through here, so here it is clipped and made harmless. */
public final class Canvas {
    private final char[] glyphs;
    private final StyleRole[] roles;
    private final int stride;
    private final Area area;
    private final boolean colour;

    Canvas(int width, int height, boolean colour) {
        this(new char[width * height], new StyleRole[width * height], width, new Area(0, 0, width, height), colour);
        clear();
    }

    private Canvas(char[] glyphs, StyleRole[] roles, int stride, Area area, boolean colour) {
        this.glyphs = glyphs;
        this.roles = roles;
        this.stride = stride;
        this.area = area;
        this.colour = colour;
    }

    public int width() {
        return area.width();
    }

    public int height() {
        return area.height();
    }

    /** The whole of this canvas, in its own coordinates. */
    public Area area() {
        return new Area(0, 0, width(), height());
    }

    /** Whether roles differ in colour. Where they do not, things must be told apart by their glyphs. */
    public boolean hasColour() {
        return colour;
    }

    /** The part of this canvas that lies in an area, with its own origin. */
    public Canvas part(Area part) {
        int x = Math.max(0, part.x());
        int y = Math.max(0, part.y());
        return new Canvas(
                glyphs,
                roles,
                stride,
                new Area(
                        area.x() + x,
                        area.y() + y,
                        Math.min(part.width(), width() - x),
                        Math.min(part.height(), height() - y)),
                colour);
    }

    public void put(int x, int y, char glyph, StyleRole role) {
        set(x, y, glyph, role);
    }

    /** Writes text, and returns the column after it. */
    public int put(int x, int y, String text, StyleRole role) {
        String composed = isSimple(text) ? text : Normalizer.normalize(text, Normalizer.Form.NFC);
        int column = x;
        for (int at = 0; at < composed.length() && column < width(); at = composed.offsetByCodePoints(at, 1)) {
            set(column++, y, composed.codePointAt(at), role);
        }
        return column;
    }

    public void fill(int x, int y, int count, char glyph, StyleRole role) {
        for (int i = 0; i < count; i++) {
            set(x + i, y, glyph, role);
        }
    }

    /** Changes the role of a cell, and keeps its glyph. */
    public void tint(int x, int y, StyleRole role) {
        if (holds(x, y)) {
            roles[index(x, y)] = role;
        }
    }

    public boolean shows(int x, int y, char glyph) {
        return holds(x, y) && glyphs[index(x, y)] == glyph;
    }

    void clear() {
        Arrays.fill(glyphs, ' ');
        Arrays.fill(roles, StyleRole.TEXT);
    }

    char glyph(int x, int y) {
        return glyphs[index(x, y)];
    }

    StyleRole role(int x, int y) {
        return roles[index(x, y)];
    }

    private void set(int x, int y, int codePoint, StyleRole role) {
        if (holds(x, y)) {
            glyphs[index(x, y)] = Glyphs.narrow(codePoint);
            roles[index(x, y)] = role;
        }
    }

    private boolean holds(int x, int y) {
        return x >= 0 && y >= 0 && x < width() && y < height();
    }

    private int index(int x, int y) {
        return (area.y() + y) * stride + area.x() + x;
    }

    /** Whether the text is free of the combining accents that normalizing would join to their letters. */
    private static boolean isSimple(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x300 && text.charAt(i) < 0x370) {
                return false;
            }
        }
        return true;
    }
}
