package scheddtop.collect.condor;

import java.util.Locale;

/** How daemons are reached. */
public enum Transport {
    /** Natively, and with {@code condor_status} for any daemon where that fails for want of a method. */
    AUTO,
    NATIVE,
    TOOL;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
