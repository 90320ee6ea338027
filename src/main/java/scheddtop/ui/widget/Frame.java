package scheddtop.ui.widget;

import scheddtop.terminal.Canvas;
import scheddtop.terminal.Ink;

/** The border of a pane, with its title on top and a remark below. */
public final class Frame {
    private Frame() {}

    public static void draw(Canvas canvas, String title, String remark, boolean focused) {
        int right = canvas.width() - 1;
        int bottom = canvas.height() - 1;
        Ink ink = focused ? Ink.FOCUS : Ink.BORDER;
        String edge = "─".repeat(Math.max(0, right - 1));
        canvas.put(0, bottom, "└" + edge + "┘", ink);
        canvas.put(0, 0, "┌" + edge + "┐", ink);
        for (int y = 1; y < bottom; y++) {
            canvas.put(0, y, '│', ink);
            canvas.put(right, y, '│', ink);
        }
        canvas.put(1, 0, (focused ? "›" : " ") + Text.fit(title, right - 3) + " ", focused ? Ink.ACCENT : Ink.TITLE);
        if (!remark.isEmpty()) {
            String text = " " + Text.fit(remark, right - 4) + " ";
            canvas.put(right - text.length() - 1, bottom, text, Ink.DIM);
        }
    }
}
