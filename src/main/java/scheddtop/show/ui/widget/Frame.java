package scheddtop.show.ui.widget;

import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.text.Wrapping;

/** The border of a pane, with its title on top and a remark below. */
public final class Frame {
    private Frame() {}

    public static void draw(Canvas canvas, String title, String remark, boolean focused) {
        int right = canvas.width() - 1;
        int bottom = canvas.height() - 1;
        StyleRole role = focused ? StyleRole.FOCUS : StyleRole.BORDER;
        String edge = "─".repeat(Math.max(0, right - 1));
        canvas.put(0, bottom, "└" + edge + "┘", role);
        canvas.put(0, 0, "┌" + edge + "┐", role);
        for (int y = 1; y < bottom; y++) {
            canvas.put(0, y, '│', role);
            canvas.put(right, y, '│', role);
        }
        canvas.put(
                1,
                0,
                (focused ? "›" : " ") + Wrapping.cut(title, right - 3) + " ",
                focused ? StyleRole.ACCENT : StyleRole.TITLE);
        if (!remark.isEmpty()) {
            String text = " " + Wrapping.cut(remark, right - 4) + " ";
            canvas.put(right - text.length() - 1, bottom, text, StyleRole.DIM);
        }
    }
}
