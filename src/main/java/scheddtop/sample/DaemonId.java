package scheddtop.sample;

import java.util.Comparator;
import scheddtop.text.NaturalOrder;

/**
 * Which daemon a sample is of.
 *
 * @param qualifier tells apart different daemons that bear one name; otherwise empty
 */
public record DaemonId(DaemonType type, String name, String qualifier) implements Comparable<DaemonId> {
    private static final Comparator<DaemonId> ORDER = Comparator.comparing(DaemonId::name, NaturalOrder::compare)
            .thenComparing(DaemonId::name)
            .thenComparing(DaemonId::qualifier)
            .thenComparing(DaemonId::type);

    /** The name up to its {@code @} or, failing that, its first dot. */
    public String shortName() {
        int end = name.indexOf('@') > 0 ? name.indexOf('@') : name.indexOf('.');
        return end > 0 && !Character.isDigit(name.charAt(0)) ? name.substring(0, end) : name;
    }

    @Override
    public int compareTo(DaemonId other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return qualifier.isEmpty() ? name : name + " (" + qualifier + ")";
    }
}
