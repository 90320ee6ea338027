package scheddtop.terminal;

import com.googlecode.lanterna.TerminalSize;
import com.googlecode.lanterna.terminal.Terminal;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Shows a canvas on a terminal, sending only the cells that changed. It belongs to one thread.
 *
 * <p>Lanterna's screen would do the same, but works out the width of every cell of every frame, and here all are one.
 */
public final class Display {
    private final Terminal terminal;
    private final Abilities abilities;
    private Theme theme;
    private Canvas canvas = new Canvas(0, 0, false);
    /** What the terminal shows: each cell's ink and glyph, or 0 if that is not known. */
    private int[] shown = new int[0];
    /** The ink that the terminal writes in. */
    private Ink pen = Ink.TEXT;

    public Display(Terminal terminal, Abilities abilities, Theme theme) throws IOException {
        this.terminal = terminal;
        this.abilities = abilities;
        this.theme = theme;
        terminal.enterPrivateMode();
        terminal.setCursorVisible(false);
        invalidate();
    }

    public Theme theme() {
        return theme;
    }

    public void setTheme(Theme next) throws IOException {
        theme = next;
        invalidate();
    }

    /** Takes the terminal's current size, and assumes nothing about what it shows. */
    public void invalidate() throws IOException {
        TerminalSize size = terminal.getTerminalSize();
        canvas = new Canvas(
                size.getColumns(), size.getRows(), abilities.depth() != Abilities.Depth.NONE && theme.hasColour());
        shown = new int[size.getColumns() * size.getRows()];
        take(Ink.TEXT);
        terminal.clearScreen();
        // Not every terminal clears to the background of its pen.
        Arrays.fill(shown, theme.isPlainWhenBlank(Ink.TEXT) ? cell(Ink.TEXT, ' ') : 0);
    }

    public void draw(Consumer<Canvas> painter) throws IOException {
        canvas.clear();
        painter.accept(canvas);
        int cursor = -1;
        for (int at = 0; at < shown.length; at++) {
            int x = at % canvas.width();
            int y = at / canvas.width();
            char glyph = canvas.glyph(x, y);
            // A blank looks the same in every ink that has no background of its own.
            boolean plain = glyph == ' ' && theme.isPlainWhenBlank(canvas.ink(x, y));
            Ink ink = plain ? Ink.TEXT : canvas.ink(x, y);
            int cell = cell(ink, glyph);
            if (shown[at] != cell) {
                shown[at] = cell;
                if (at != cursor || x == 0) {
                    terminal.setCursorPosition(x, y);
                }
                if (ink != pen && !(plain && theme.isPlainWhenBlank(pen))) {
                    take(ink);
                }
                terminal.putCharacter(abilities.ascii() ? Glyphs.ascii(glyph) : glyph);
                cursor = at + 1;
            }
        }
        terminal.flush();
    }

    private static int cell(Ink ink, char glyph) {
        return ink.ordinal() << Character.SIZE | glyph;
    }

    private void take(Ink ink) throws IOException {
        pen = ink;
        theme.style(ink).apply(terminal, theme.style(Ink.TEXT), abilities.depth());
    }
}
