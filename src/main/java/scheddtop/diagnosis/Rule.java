package scheddtop.diagnosis;

import java.util.Optional;

/** One thing that can be wrong with a daemon. A rule keeps no state; {@link FindingLog} keeps it from flapping. */
public interface Rule {
    String id();

    Optional<Verdict> check(RuleContext context);

    /** Whether the rule still holds, given that it just did. It may ask less than it did to begin. */
    default Optional<Verdict> recheck(RuleContext context) {
        return check(context);
    }

    /** How long the rule must hold without a break before it is a finding. */
    default double minimumSeconds(RuleContext context) {
        return 0;
    }
}
