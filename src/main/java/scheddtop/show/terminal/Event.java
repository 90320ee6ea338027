package scheddtop.show.terminal;

import com.googlecode.lanterna.input.KeyStroke;
import com.googlecode.lanterna.input.KeyType;
import java.util.Map;
import java.util.regex.Pattern;

/** Something that happened at the terminal. */
public sealed interface Event {
    /** A key, by the name that settings use: a character, or a name such as {@code Up}, {@code F1} or {@code Ctrl-L}. */
    record Key(String name) implements Event {
        private static final Map<KeyType, String> NAMED = Map.ofEntries(
                Map.entry(KeyType.ArrowUp, "Up"),
                Map.entry(KeyType.ArrowDown, "Down"),
                Map.entry(KeyType.ArrowLeft, "Left"),
                Map.entry(KeyType.ArrowRight, "Right"),
                Map.entry(KeyType.PageUp, "PgUp"),
                Map.entry(KeyType.PageDown, "PgDn"),
                Map.entry(KeyType.Escape, "Esc"),
                Map.entry(KeyType.ReverseTab, "Shift-Tab"));

        /** The names that are not a single character. */
        public static final Pattern NAMES = Pattern.compile(
                "Up|Down|Left|Right|PgUp|PgDn|Home|End|Insert|Delete|Esc|Enter|Tab|Shift-Tab|Space|Backspace|F([1-9]|1[0-2])|Ctrl-[A-Z]");

        static Key of(KeyStroke stroke) {
            if (stroke.getKeyType() != KeyType.Character) {
                return new Key(NAMED.getOrDefault(
                        stroke.getKeyType(), stroke.getKeyType().name()));
            }
            char typed = stroke.getCharacter();
            return new Key(
                    stroke.isCtrlDown()
                            ? "Ctrl-" + Character.toUpperCase(typed)
                            : typed == ' ' ? "Space" : String.valueOf(typed));
        }
    }

    record Click(int x, int y) implements Event {}

    enum Signal implements Event {
        RESIZED,
        /** The process was stopped and has been continued. */
        CONTINUED,
        /** The terminal has gone. */
        CLOSED
    }
}
