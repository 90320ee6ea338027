package scheddtop.show.terminal;

import java.util.List;
import java.util.Locale;

/** What a piece of text is for. A theme gives each such role its look. */
public enum StyleRole {
    TEXT,
    DIM,
    TITLE,
    HEADING,
    BORDER,
    FOCUS,
    SELECTED,
    ACCENT,
    GOOD,
    WARNING,
    CRITICAL,
    SERIES1,
    SERIES2,
    SERIES3,
    SERIES4,
    SERIES5,
    SERIES6,
    SERIES7,
    SERIES8,
    SERIES9;

    static final List<StyleRole> ALL = List.of(values());

    /** The role of one of several things that are drawn together, counting from 0. */
    public static StyleRole series(int index) {
        return ALL.get(SERIES1.ordinal() + index % (ALL.size() - SERIES1.ordinal()));
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
