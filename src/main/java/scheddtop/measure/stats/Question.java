package scheddtop.measure.stats;

import java.util.Optional;
import scheddtop.classad.Ad;
import scheddtop.sample.Topic;

/**
 * That a person has asked why, and what asking the queue came to.
 *
 * @param heldBack why the queue was not asked, or not asked everything; empty if it was
 */
public record Question(long time, boolean answered, double queries, double seconds, String heldBack) {
    /** For so long after it, the asker is taken to be still looking. */
    private static final long LIFE_MILLIS = 600_000;

    public static Optional<Question> of(Daemon daemon, long now) {
        return daemon.evidence(Topic.QUESTION)
                .filter(asked -> now - asked.time() <= LIFE_MILLIS)
                .map(asked -> {
                    Ad ad = asked.summary();
                    return new Question(
                            asked.time(),
                            ad.has("Queries"),
                            ad.number("Queries"),
                            ad.number("Seconds"),
                            ad.string("HeldBack"));
                });
    }
}
