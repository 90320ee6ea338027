package scheddtop.terminal;

import static java.util.Objects.requireNonNull;

import com.googlecode.lanterna.SGR;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import scheddtop.text.SettingException;
import scheddtop.text.Toml;

/** A look for every {@link Ink}. */
public final class Theme {
    private final String name;
    private final Map<Ink, Style> styles;
    private final Set<Ink> plainWhenBlank = EnumSet.noneOf(Ink.class);

    Theme(String name, Map<Ink, Style> styles) {
        this.name = name;
        this.styles = Map.copyOf(styles);
        styles.forEach((ink, style) -> {
            if (style.background() == null && Set.of(SGR.BOLD, SGR.ITALIC).containsAll(style.effects())) {
                plainWhenBlank.add(ink);
            }
        });
    }

    /** Reads a theme; the roles that it leaves out are the base's. */
    static Theme of(String name, List<Toml.Entry> entries, Map<Ink, Style> base) throws SettingException {
        Map<Ink, Style> styles = new HashMap<>(base);
        for (Toml.Entry entry : entries) {
            if (entry.path().size() != 2 || !entry.path().get(0).equals("roles")) {
                throw entry.mistake("a theme has one table, [roles], and this key is outside it");
            }
            styles.put(entry.choose(entry.key(), "role", Ink.ALL, Ink::key), Style.parse(entry));
        }
        return new Theme(name, styles);
    }

    public String name() {
        return name;
    }

    Map<Ink, Style> styles() {
        return styles;
    }

    Style style(Ink ink) {
        return requireNonNull(styles.get(ink));
    }

    /** Whether a space in this ink looks like any other space. */
    boolean isPlainWhenBlank(Ink ink) {
        return plainWhenBlank.contains(ink);
    }

    /** Whether series can be told apart by their look alone. */
    boolean hasColour() {
        Style.Colour first = style(Ink.SERIES1).foreground();
        Style.Colour second = style(Ink.SERIES2).foreground();
        return first != null && second != null && !first.exact().equals(second.exact());
    }
}
