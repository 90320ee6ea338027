package scheddtop.show.terminal;

import static java.util.Objects.requireNonNull;

import com.googlecode.lanterna.SGR;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import scheddtop.text.SettingException;
import scheddtop.text.Toml;

/** A look for every {@link StyleRole}. */
public final class Theme {
    private final String name;
    private final Map<StyleRole, Style> styles;
    private final Set<StyleRole> plainWhenBlank = EnumSet.noneOf(StyleRole.class);

    Theme(String name, Map<StyleRole, Style> styles) {
        this.name = name;
        this.styles = Map.copyOf(styles);
        styles.forEach((role, style) -> {
            if (style.background() == null && Set.of(SGR.BOLD, SGR.ITALIC).containsAll(style.effects())) {
                plainWhenBlank.add(role);
            }
        });
    }

    /** Reads a theme; the roles that it leaves out are the base's. */
    static Theme of(String name, List<Toml.Entry> entries, Map<StyleRole, Style> base) throws SettingException {
        Map<StyleRole, Style> styles = new HashMap<>(base);
        for (Toml.Entry entry : entries) {
            if (entry.path().size() != 2 || !entry.path().get(0).equals("roles")) {
                throw entry.mistake("a theme has one table, [roles], and this key is outside it");
            }
            styles.put(entry.choose(entry.key(), "role", StyleRole.ALL, StyleRole::key), Style.parse(entry));
        }
        return new Theme(name, styles);
    }

    public String name() {
        return name;
    }

    Map<StyleRole, Style> styles() {
        return styles;
    }

    Style style(StyleRole role) {
        return requireNonNull(styles.get(role));
    }

    /** Whether a space in this role looks like any other space. */
    boolean isPlainWhenBlank(StyleRole role) {
        return plainWhenBlank.contains(role);
    }

    /** Whether series can be told apart by their look alone. */
    boolean hasColour() {
        Style.Colour first = style(StyleRole.SERIES1).foreground();
        Style.Colour second = style(StyleRole.SERIES2).foreground();
        return first != null && second != null && !first.exact().equals(second.exact());
    }
}
