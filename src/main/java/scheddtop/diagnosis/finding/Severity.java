package scheddtop.diagnosis.finding;

import java.util.Locale;

/** How much a finding matters, in rising order. */
public enum Severity {
    /** It deserves no alarm. */
    NOTE,
    WARNING,
    CRITICAL;

    public static Severity criticalIf(boolean critical) {
        return critical ? CRITICAL : WARNING;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
