package scheddtop.show.terminal;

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
    private final Capabilities capabilities;
    private Theme theme;
    private Canvas canvas = new Canvas(0, 0, false);
    /** What the terminal shows: each cell's role and glyph, or 0 if that is not known. */
    private int[] shown = new int[0];
    /** The role that the terminal writes in. */
    private StyleRole pen = StyleRole.TEXT;

    public Display(Terminal terminal, Capabilities capabilities, Theme theme) throws IOException {
        this.terminal = terminal;
        this.capabilities = capabilities;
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
                size.getColumns(),
                size.getRows(),
                capabilities.depth() != Capabilities.Depth.NONE && theme.hasColour());
        shown = new int[size.getColumns() * size.getRows()];
        take(StyleRole.TEXT);
        terminal.clearScreen();
        // Not every terminal clears to the background of its pen.
        Arrays.fill(shown, theme.isPlainWhenBlank(StyleRole.TEXT) ? cell(StyleRole.TEXT, ' ') : 0);
    }

    public void draw(Consumer<Canvas> painter) throws IOException {
        canvas.clear();
        painter.accept(canvas);
        int cursor = -1;
        for (int at = 0; at < shown.length; at++) {
            int x = at % canvas.width();
            int y = at / canvas.width();
            char glyph = canvas.glyph(x, y);
            // A blank looks the same in every role that has no background of its own.
            boolean plain = glyph == ' ' && theme.isPlainWhenBlank(canvas.role(x, y));
            StyleRole role = plain ? StyleRole.TEXT : canvas.role(x, y);
            int cell = cell(role, glyph);
            if (shown[at] != cell) {
                shown[at] = cell;
                if (at != cursor || x == 0) {
                    terminal.setCursorPosition(x, y);
                }
                if (role != pen && !(plain && theme.isPlainWhenBlank(pen))) {
                    take(role);
                }
                terminal.putCharacter(capabilities.ascii() ? Glyphs.ascii(glyph) : glyph);
                cursor = at + 1;
            }
        }
        terminal.flush();
    }

    private static int cell(StyleRole role, char glyph) {
        return role.ordinal() << Character.SIZE | glyph;
    }

    private void take(StyleRole role) throws IOException {
        pen = role;
        theme.style(role).apply(terminal, theme.style(StyleRole.TEXT), capabilities.depth());
    }

    public Area area() {
        return canvas.area();
    }
}
