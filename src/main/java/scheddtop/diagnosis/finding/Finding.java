package scheddtop.diagnosis.finding;

import java.util.Comparator;
import java.util.Optional;
import scheddtop.sample.DaemonId;

/**
 * A trouble of one daemon, from when it began.
 *
 * @param detection the latest one while it lasts, and the worst one afterwards
 * @param lastSeen when the trouble was last present, which is when it ended if it has
 * @param explainedBy the finding of which this is an effect
 */
public record Finding(
        String id,
        DaemonId daemon,
        Detection detection,
        long since,
        long lastSeen,
        Phase phase,
        Optional<Link> explainedBy) {
    public static final Comparator<Finding> WORST_FIRST =
            Comparator.comparing(Finding::phase).thenComparing(Finding::severity, Comparator.reverseOrder());

    public enum Phase {
        ACTIVE,
        /** The rule no longer holds, but has not been quiet for long enough to trust. */
        EASING,
        ENDED
    }

    /** Picks out one of a daemon's findings, past or present. */
    public record Link(String id, Scope scope, String variant, long since) {}

    public Link link() {
        return new Link(id, trouble().scope(), trouble().variant(), since);
    }

    public Trouble trouble() {
        return detection.trouble();
    }

    public Severity severity() {
        return detection.severity();
    }

    public Remedy remedy() {
        return detection.remedy();
    }

    public boolean has(Effect effect) {
        return trouble().effects().contains(effect);
    }

    public boolean isActive() {
        return phase == Phase.ACTIVE;
    }

    /** Whether it goes on. A stall or a restart is active for a while after it is over. */
    public boolean isOngoing() {
        return isActive() && detection.until().isEmpty();
    }

    public String evidence() {
        return switch (phase) {
            case ACTIVE -> trouble().sentence(daemon.shortName(), Tense.PRESENT);
            case EASING -> "Easing: " + inThePast();
            case ENDED -> inThePast();
        };
    }

    public String inThePast() {
        return trouble().sentence(daemon.shortName(), Tense.PAST);
    }

    public String text() {
        return (evidence() + " " + remedy().text()).strip();
    }
}
