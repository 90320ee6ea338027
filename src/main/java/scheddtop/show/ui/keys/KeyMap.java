package scheddtop.show.ui.keys;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import scheddtop.show.terminal.Event;

/** Which key does what: the defaults, with the user's own bindings laid over them. */
public final class KeyMap {
    /** The keys that are not a single character, for a message. */
    public static final String NAMED_KEYS =
            "Up, Down, Left, Right, PgUp, PgDn, Home, End, Insert, Delete, Esc, Enter, Tab, Shift-Tab, Space, Backspace, F1 to F12, Ctrl-A to Ctrl-Z";

    private static final Map<String, String> ARROWS = Map.of("Left", "←", "Right", "→", "Up", "↑", "Down", "↓");

    private final Map<String, Action> actions = new LinkedHashMap<>();

    /** An action that the user binds loses its default keys, and a key that the user binds loses its default action. */
    public KeyMap(Map<Action, List<String>> own) {
        own.forEach((action, keys) -> keys.forEach(key -> actions.put(key, action)));
        for (Action action : Action.values()) {
            if (!own.containsKey(action)) {
                action.defaultKeys().forEach(key -> actions.putIfAbsent(key, action));
            }
        }
        // The terminal is raw, so without this a mistaken table could leave no way out.
        actions.put("Ctrl-C", Action.QUIT);
    }

    public static boolean isKey(String name) {
        return name.length() == 1 || Event.Key.NAMES.matcher(name).matches();
    }

    public Optional<Action> actionOf(String key) {
        return Optional.ofNullable(actions.get(key));
    }

    public List<String> keysOf(Action action) {
        return actions.entrySet().stream()
                .filter(binding -> binding.getValue() == action)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The key to name in a hint. */
    public String hint(Action action) {
        return keysOf(action).stream()
                .findFirst()
                .map(key -> ARROWS.getOrDefault(key, key))
                .orElse("");
    }

    /** A view as a sentence names it, such as "Trends (3)". */
    public String viewName(Action view) {
        return view.title() + " (" + hint(view) + ")";
    }
}
