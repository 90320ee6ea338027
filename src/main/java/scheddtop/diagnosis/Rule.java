package scheddtop.diagnosis;

import java.util.Optional;

/** One thing that can be wrong with a daemon. A rule keeps no state; {@link FindingLog} keeps it from flapping. */
public interface Rule {
    String id();

    Optional<Verdict> check(Patient patient);

    /** Whether the rule still holds, given that it just did. It may ask less than it did to begin. */
    default Optional<Verdict> recheck(Patient patient) {
        return check(patient);
    }

    /** How long the rule must hold without a break before it is a finding. */
    default double patienceSeconds(Patient patient) {
        return 0;
    }
}
