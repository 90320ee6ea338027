package scheddtop.diagnosis;

import java.util.Locale;

/** How much a finding matters, in rising order. */
public enum Severity {
    WARNING,
    CRITICAL;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
