package scheddtop.terminal;

import com.googlecode.lanterna.TerminalSize;
import com.googlecode.lanterna.TextCharacter;
import com.googlecode.lanterna.screen.TerminalScreen;
import com.googlecode.lanterna.terminal.Terminal;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Shows a canvas on a terminal, sending only the cells that changed. It belongs to one thread. */
public final class Display {
    private final Terminal terminal;
    private final TerminalScreen screen;
    private final Abilities abilities;
    /** Making a cell allocates, and a screen has only a few hundred different ones. */
    private final Map<Integer, TextCharacter> cells = new HashMap<>();

    private Theme theme;
    private Canvas canvas = new Canvas(0, 0, false);
    /** What the screen holds, as keys of {@link #cells}. */
    private int[] shown = new int[0];

    private boolean repaint;

    public Display(Terminal terminal, Abilities abilities, Theme theme) throws IOException {
        this.terminal = terminal;
        this.screen = new TerminalScreen(terminal);
        this.abilities = abilities;
        this.theme = theme;
        screen.setCursorPosition(null);
        screen.startScreen();
        invalidate();
    }

    public Theme theme() {
        return theme;
    }

    public void setTheme(Theme next) throws IOException {
        theme = next;
        cells.clear();
        invalidate();
    }

    /** Takes the terminal's current size, and assumes nothing about what it shows. */
    public void invalidate() throws IOException {
        terminal.getTerminalSize();
        screen.doResizeIfNecessary();
        TerminalSize size = screen.getTerminalSize();
        canvas = new Canvas(
                size.getColumns(), size.getRows(), abilities.depth() != Abilities.Depth.NONE && theme.hasColour());
        shown = new int[size.getColumns() * size.getRows()];
        repaint = true;
    }

    public void draw(Consumer<Canvas> painter) throws IOException {
        canvas.clear();
        painter.accept(canvas);
        boolean changed = repaint;
        for (int y = 0, at = 0; y < canvas.height(); y++) {
            for (int x = 0; x < canvas.width(); x++, at++) {
                char glyph = canvas.glyph(x, y);
                Ink ink = canvas.ink(x, y);
                // A blank looks the same in every ink that has no background of its own.
                int key = (glyph == ' ' && theme.isPlainWhenBlank(ink) ? Ink.TEXT : ink).ordinal() << Character.SIZE
                        | glyph;
                if (shown[at] != key) {
                    shown[at] = key;
                    screen.setCharacter(x, y, cells.computeIfAbsent(key, this::cell));
                    changed = true;
                }
            }
        }
        if (changed) {
            screen.refresh(repaint ? TerminalScreen.RefreshType.COMPLETE : TerminalScreen.RefreshType.DELTA);
        }
        repaint = false;
    }

    private TextCharacter cell(int key) {
        char glyph = (char) key;
        return theme.style(Ink.ALL.get(key >> Character.SIZE))
                .cell(abilities.ascii() ? Glyphs.ascii(glyph) : glyph, theme.style(Ink.TEXT), abilities.depth());
    }
}
