package scheddtop.diagnosis.context;

import java.util.List;
import scheddtop.diagnosis.finding.Detection;

/**
 * One thing that can be wrong with a daemon. A rule keeps no state and knows nothing of other rules: its troubles
 * declare their effects, and one later pass relates them.
 */
public interface Rule {
    String id();

    /** Everything of this kind that is wrong now. No two may have the same scope and variant. */
    List<Detection> check(RuleContext context);

    /** How long the rule must hold without a break before it is a finding. */
    default double minimumSeconds(RuleContext context) {
        return 0;
    }

    /** Whether someone who asks why should hear of it before it has lasted that long. */
    default boolean isTellingWhenBrief() {
        return true;
    }

    /** The time that the rule's figures tell of. A trouble that they no longer show was over by then. */
    default long timeOfFigures(RuleContext context) {
        return context.now();
    }

    /** Whether a trouble that begins anew is a new finding, however soon it follows the last. */
    default boolean isEvent() {
        return false;
    }
}
