package scheddtop.diagnosis;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.diagnosis.load.Load;

/** The one pass that relates a daemon's findings: one explains another if its effect is the other's symptom. */
final class CausesAndEffects {
    /** A cause is dated by the samples that show it, so it may seem to begin just after its effect. */
    private static final long SLACK_MILLIS = 2_000;

    private CausesAndEffects() {}

    /** The cause of each finding that has one. Of several, it is the first in the list. */
    static Map<Finding.Link, Finding.Link> of(List<Finding> findings) {
        Map<Finding.Link, Finding.Link> causes = new HashMap<>();
        for (Finding effect : findings) {
            for (Finding cause : findings) {
                if (explains(cause, effect) && !leadsTo(cause.link(), effect.link(), causes)) {
                    causes.put(effect.link(), cause.link());
                    break;
                }
            }
        }
        return causes;
    }

    private static boolean explains(Finding cause, Finding effect) {
        boolean together = effect.isOngoing()
                ? cause.isOngoing()
                : cause.since() <= effect.lastSeen() + SLACK_MILLIS
                        && effect.since() <= cause.lastSeen() + SLACK_MILLIS;
        return together
                && !Collections.disjoint(
                        cause.trouble().effects(), effect.trouble().symptomOf())
                && cause.trouble().scope().covers(effect.trouble().scope());
    }

    /** The id of the finding of which a load is an effect. Any failing jobs add to the churn, whoever owns them. */
    static Optional<String> behind(Load load, List<Finding> findings) {
        return findings.stream()
                .filter(finding -> finding.isOngoing()
                        && !Collections.disjoint(finding.trouble().effects(), load.symptomOf()))
                .map(Finding::id)
                .findFirst();
    }

    private static boolean leadsTo(Finding.Link from, Finding.Link to, Map<Finding.Link, Finding.Link> causes) {
        for (Finding.Link next = from; next != null; next = causes.get(next)) {
            if (next.equals(to)) {
                return true;
            }
        }
        return false;
    }
}
