package scheddtop.collect.evidence;

import scheddtop.sample.topic.WhyRound;

/** A request was not made, or not answered, so the topic that needed it is left out of the answer. */
public final class NotFetched extends RuntimeException {
    private final WhyRound.Reason reason;

    public NotFetched(WhyRound.Reason reason) {
        super(reason.name(), null, false, false);
        this.reason = reason;
    }

    public WhyRound.Reason reason() {
        return reason;
    }
}
