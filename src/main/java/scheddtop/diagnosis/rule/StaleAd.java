package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Patient;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.sample.State;
import scheddtop.stats.Advertised;
import scheddtop.stats.Unit;

/** The collector has not heard from the daemon for too long, so the negotiator works from old figures or none. */
final class StaleAd implements Rule {

    @Override
    public String id() {
        return "stale-ad";
    }

    @Override
    public Optional<Verdict> check(Patient patient) {
        Advertised copy = patient.daemon().advertised();
        // Without a collector to ask, the age of its copy is not known.
        if (copy == null
                || patient.pools().stream().anyMatch(pool -> !pool.lost().isEmpty())) {
            return Optional.empty();
        }
        double age = copy.ageSeconds(patient.now());
        if (age < patient.limit(Threshold.STALE_AD_SECONDS) || patient.daemon().state() == State.MISSING) {
            return Optional.empty();
        }
        return Verdict.of(
                false,
                patient.name() + " was last heard by the collector " + Unit.AGE.format(age) + " ago"
                        + (copy.listed() ? "." : ", and is no longer listed."),
                "Look for refused updates in the CollectorLog.");
    }
}
