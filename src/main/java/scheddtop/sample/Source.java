package scheddtop.sample;

import java.util.Locale;

/** Where a daemon's figures came from. */
public enum Source {
    DIRECT,
    COLLECTOR,
    FILE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
