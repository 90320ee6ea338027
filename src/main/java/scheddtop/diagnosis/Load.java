package scheddtop.diagnosis;

import scheddtop.sample.DaemonId;

/**
 * A stretch in which a daemon was busy with one thing, whether or not that was a finding.
 *
 * @param duty its peak, over the window of an {@link Explanation}
 * @param sentence that peak, in the past tense
 * @param advice the latest that blamed anyone
 */
public record Load(DaemonId daemon, long since, long until, Cause cause, double duty, String sentence, Advice advice) {
    public boolean overlaps(long from, long to) {
        return since <= to && until >= from;
    }
}
