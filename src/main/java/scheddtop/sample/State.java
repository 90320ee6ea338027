package scheddtop.sample;

import java.util.Locale;

/** How a daemon is doing at answering. */
public enum State {
    OK,
    RESTARTED,
    UNRESPONSIVE,
    UNREACHABLE,
    DENIED,
    MISSING;

    public boolean answers() {
        return this == OK || this == RESTARTED;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
