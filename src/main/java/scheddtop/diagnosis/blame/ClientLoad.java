package scheddtop.diagnosis.blame;

import java.util.Set;
import java.util.function.Predicate;
import scheddtop.measure.accounting.Activity;

/**
 * A load of commands, against which a client is measured.
 *
 * @param activities what it is, or could be
 * @param share the part of all the time for which one client would have to be connected to cause it
 * @param forked whether children do the work, so that a client may be connected for long at no cost to the schedd
 * @param accounts whose programs may be behind it
 */
public record ClientLoad(
        Set<Activity> activities, double share, double callsPerSecond, boolean forked, Predicate<String> accounts) {}
