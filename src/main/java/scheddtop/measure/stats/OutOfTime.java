package scheddtop.measure.stats;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import scheddtop.classad.Ad;
import scheddtop.sample.topic.Negotiation;

/** Those for whom a negotiator ran out of time in its last cycle. */
public record OutOfTime(String negotiator, Set<String> schedds, Set<String> submitters) {

    public static OutOfTime in(Ad negotiator) {
        return new OutOfTime(
                negotiator.string("Name"),
                names(negotiator.string(Negotiation.Cycle.SCHEDDS_OUT_OF_TIME)),
                names(negotiator.string(Negotiation.Cycle.SUBMITTERS_OUT_OF_TIME)));
    }

    /** Some releases list a schedd by its name, and others by its address. */
    public boolean hasSchedd(Ad schedd) {
        return schedds.contains(schedd.string("Name")) || schedds.contains(schedd.string("MyAddress"));
    }

    private static Set<String> names(String list) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        if (!list.isEmpty()) {
            names.addAll(List.of(list.split("[, ]+")));
        }
        return Collections.unmodifiableSet(names);
    }
}
