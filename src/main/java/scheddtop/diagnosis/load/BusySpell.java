package scheddtop.diagnosis.load;

import scheddtop.diagnosis.finding.Remedy;
import scheddtop.sample.DaemonId;

/**
 * A stretch in which a daemon was busy with one thing, whether or not that was a finding.
 *
 * @param duty its peak, over the window of an {@link BusyWindow}
 * @param sentence that peak, in the past tense
 * @param remedy the latest that blamed anyone
 */
public record BusySpell(
        DaemonId daemon, long since, long until, Cause cause, double duty, String sentence, Remedy remedy) {
    BusySpell followedBy(BusySpell later) {
        BusySpell peak = later.duty > duty ? later : this;
        boolean fuller = later.remedy.culprits().size() >= remedy.culprits().size();
        return new BusySpell(
                daemon, since, later.until, peak.cause, peak.duty, peak.sentence, fuller ? later.remedy : remedy);
    }

    public boolean overlaps(long from, long to) {
        return since <= to && until >= from;
    }
}
