package scheddtop.show.ui;

import java.util.Set;
import java.util.function.Consumer;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;

/** A line being typed. */
final class Prompt {
    private final String label;
    private final StringBuilder text;
    private final Consumer<String> onChange;
    private final Consumer<String> onEnter;

    Prompt(String label, String initial, Consumer<String> onChange, Consumer<String> onEnter) {
        this.label = label;
        this.text = new StringBuilder(initial);
        this.onChange = onChange;
        this.onEnter = onEnter;
    }

    /** Whether a key is for the line. The others, such as the arrows, keep their usual meaning. */
    static boolean takes(String key) {
        return key.length() == 1
                || Set.of("Space", "Backspace", "Ctrl-H", "Ctrl-U", "Enter", "Esc")
                        .contains(key);
    }

    /** Takes a key; false if that closed the prompt. */
    boolean type(String key) {
        switch (key) {
            case "Enter" -> onEnter.accept(text.toString());
            case "Esc", "Ctrl-U" -> text.setLength(0);
            case "Backspace", "Ctrl-H" -> text.setLength(Math.max(0, text.length() - 1));
            case "Space" -> text.append(' ');
            default -> text.append(key);
        }
        onChange.accept(text.toString());
        return !key.equals("Enter") && !key.equals("Esc");
    }

    void draw(Canvas line) {
        int x = line.put(1, 0, label + " ", StyleRole.ACCENT);
        x = line.put(x, 0, text + "█", StyleRole.TEXT);
        line.put(x + 2, 0, "Enter accepts, Esc cancels", StyleRole.DIM);
    }
}
