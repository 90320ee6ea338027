package scheddtop.cli;

import java.util.Locale;

/** The formats of the commands that have just these two. */
enum TextOrJson {
    TEXT,
    JSON;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
