package scheddtop.diagnosis.finding;

import java.util.Locale;
import scheddtop.measure.accounting.Identity;

/**
 * Someone or something that the evidence singles out. A victim or a bystander is never one.
 *
 * @param evidence a phrase that can follow the name and a comma
 */
public record Culprit(Kind kind, String name, String evidence, Origin origin) {
    public enum Kind {
        PROCESS,
        CLUSTER,
        FILE,
        SETTING,
        MACHINE,
        USER;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A word or two for a table cell. */
    public String brief() {
        return switch (kind) {
            case USER -> Identity.account(name);
            case CLUSTER -> "cluster " + name;
            case PROCESS, FILE -> name.substring(name.lastIndexOf('/') + 1);
            case SETTING, MACHINE -> name;
        };
    }
}
