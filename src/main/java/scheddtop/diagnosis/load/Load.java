package scheddtop.diagnosis.load;

import java.util.Optional;
import java.util.Set;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Remedy;

/**
 * One thing that keeps a daemon busy.
 *
 * @param symptomOf the effects that its figures point to
 * @param explainedBy the id of the finding that has such an effect
 */
public record Load(Cause cause, Remedy remedy, Set<Effect> symptomOf, Optional<String> explainedBy) {
    static final Load IDLE = of(Cause.IDLE, Remedy.NONE);

    static Load of(Cause cause, Remedy remedy, Effect... symptomOf) {
        return new Load(cause, remedy, Set.of(symptomOf), Optional.empty());
    }

    /** A few words for a table cell, with the culprit once that is known. */
    public String label() {
        return remedy.brief().isEmpty() ? cause.label() : remedy.after(cause.what());
    }
}
