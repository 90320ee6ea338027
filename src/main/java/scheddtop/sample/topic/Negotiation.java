package scheddtop.sample.topic;

import java.time.Duration;
import scheddtop.classad.Ad;

/**
 * Whether a pool's negotiator is at work. Of several, it is the one that is doing best. All times are in seconds.
 *
 * @param cycleAge since the last sign of a cycle or, where there is none, since the collector started
 * @param accounted whether that sign is one that every cycle renews, and not an ad that is sent now and then
 * @param settledAge since the cycle before the last began, so that a job which is older has had its chance
 * @param interval its {@code NEGOTIATOR_INTERVAL}; NaN unless it answers
 */
public record Negotiation(
        Contact contact,
        @Holds(Holds.Text.DAEMON) String name,
        double cycleAge,
        boolean accounted,
        double settledAge,
        double duration,
        double interval) {

    public static final Topic<Negotiation, Cycle> TOPIC =
            new Topic<>("negotiation", "its pool's negotiator", Negotiation.class, Cycle.class, Duration.ofMinutes(10));

    /** From best to worst, after the first. */
    public enum Contact {
        /** It does not let us read. */
        REFUSES,
        ANSWERS,
        /** It takes connections and does not answer, as in the middle of a cycle. */
        SILENT,
        UNREACHABLE,
        /** The collector lists none. */
        UNLISTED
    }

    /** One negotiator's last cycle, by its own word if it gives it, since the collector may hear of it minutes later. */
    public record Cycle(Ad ad) {
        public static final String SCHEDDS_OUT_OF_TIME = "LastNegotiationCycleScheddsOutOfTime0";
        public static final String SUBMITTERS_OUT_OF_TIME = "LastNegotiationCycleSubmittersOutOfTime0";
    }
}
