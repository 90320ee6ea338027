package scheddtop.period;

import static java.lang.Double.NaN;

import java.util.Map;
import java.util.TreeMap;
import scheddtop.measure.accounting.Identity;

/**
 * The work of one schedd in a period.
 *
 * @param byUser those who had jobs there, by their full names
 * @param usualDuty that of the median hour by the clock; NaN if no duty was measured
 */
public record WorkDone(Work total, Map<String, Work> byUser, double usualDuty, double busiestDuty) {
    public static final WorkDone NONE = new WorkDone(Work.NONE, Map.of(), NaN, NaN);

    /** The same with one person's work as the total. The duty is nobody's own. */
    WorkDone of(String person) {
        Map<String, Work> theirs = new TreeMap<>(byUser);
        theirs.keySet().removeIf(name -> !Identity.isNamed(name, person));
        return new WorkDone(theirs.values().stream().reduce(Work.NONE, Work::plus), theirs, NaN, NaN);
    }
}
