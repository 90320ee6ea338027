package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Patient;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.stats.Unit;

/** The daemon restarted while it was being watched. */
final class Restarted implements Rule {

    @Override
    public String id() {
        return "restarted";
    }

    @Override
    public Optional<Verdict> check(Patient patient) {
        double ago = (patient.now() - patient.daemon().restartedAt()) / 1000.0;
        if (patient.daemon().restartedAt() == 0 || ago > patient.limit(Threshold.RESTARTED_SECONDS)) {
            return Optional.empty();
        }
        return Verdict.of(
                false,
                patient.name() + " restarted " + (ago < 1 ? "just now." : Unit.AGE.format(ago) + " ago."),
                "If nobody meant it to, see the MasterLog on its host.");
    }
}
