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

    /** Whether someone who asks why should hear of it before it has lasted that long. */
    default boolean isTellingWhenBrief() {
        return true;
    }

    /** Whether a trouble that begins anew is a new finding, however soon it follows the last. */
    default boolean isEvent() {
        return false;
    }

    /** Whether a finding that no longer holds has turned out to be part of another, or harmless, and is to be forgotten. */
    default boolean isExplainedAway(Finding finding, RuleContext context) {
        return false;
    }
}
