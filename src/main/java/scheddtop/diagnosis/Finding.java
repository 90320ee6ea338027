package scheddtop.diagnosis;

import java.util.Comparator;
import scheddtop.sample.DaemonId;

/**
 * A problem of one daemon, from when it began.
 *
 * @param lastSeen when the trouble was last present, which is when it ended if it has
 * @param verdict the latest one while it lasts, and the worst one afterwards
 */
public record Finding(String id, DaemonId daemon, Verdict verdict, long since, long lastSeen, Phase phase) {
    public static final Comparator<Finding> WORST_FIRST =
            Comparator.comparing(Finding::phase).thenComparing(Finding::severity, Comparator.reverseOrder());

    public enum Phase {
        ACTIVE,
        /** The rule no longer holds, but has not been quiet for long enough to trust. */
        EASING,
        ENDED
    }

    public Severity severity() {
        return verdict.severity();
    }

    public boolean isActive() {
        return phase == Phase.ACTIVE;
    }

    public String evidence() {
        return switch (phase) {
            case ACTIVE -> verdict.present();
            case EASING -> "Easing: " + verdict.past();
            case ENDED -> verdict.past();
        };
    }

    public Advice advice() {
        return verdict.advice();
    }

    public String text() {
        return (evidence() + " " + verdict.advice().text()).strip();
    }
}
