package scheddtop.sample.topic;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

/**
 * That a person has asked why, and what fetching the evidence came to.
 *
 * @param queries NaN until the round is over
 * @param seconds how long the answers took to come
 * @param heldBack what release 1.0 stored in place of the items, as a sentence
 */
public record WhyRound(
        double queries,
        double seconds,
        @Holds(Holds.Text.FREE_TEXT) String heldBack) {
    public static final Topic<WhyRound, Skipped> TOPIC =
            new Topic<>("question", "its queue", WhyRound.class, Skipped.class, Topic.WHILE_ASKED);

    /** A schedd pays a fork for each query, and this many cost even the smallest the most that a round may. */
    public static final int MOST_QUERIES = 12;

    public static final WhyRound BEGUN = new WhyRound(NaN, NaN, "");

    /** A topic that was wanted, and not fetched. */
    public record Skipped(@Holds(Holds.Text.OURS) String topic, Reason reason) {}

    public enum Reason {
        DECLINED,
        SILENT,
        /** It is reached through HTCondor's tools, which do not pass such queries on. */
        NOT_NATIVE,
        NO_WORKERS,
        WORKERS_TAKEN,
        TOO_COSTLY,
        OUR_FAULT
    }

    public boolean isOver() {
        return !isNaN(queries);
    }
}
