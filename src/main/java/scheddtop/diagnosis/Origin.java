package scheddtop.diagnosis;

import static java.lang.Double.isNaN;

import scheddtop.measure.stats.User;
import scheddtop.sample.Sample;
import scheddtop.text.Unit;

/** Where a piece of evidence came from, and when. */
public record Origin(String source, long time) {
    public static final String PROC = "/proc";
    public static final String JOB_QUERY = "job query";

    /** The daemon's latest ad. */
    public static Origin adOf(RuleContext context) {
        Sample.Reading reading = context.daemon().reading();
        return new Origin("its ad", reading == null ? context.now() : reading.time());
    }

    /** Where a user's job counts are from. */
    public static Origin of(User user, RuleContext context) {
        return new Origin(
                user.live() ? "user records" : "submitter ad",
                isNaN(user.countedAt()) ? adOf(context).time() : (long) user.countedAt());
    }

    /** Such as "audit log, 14s ago". */
    public String describe(long now) {
        return source + ", " + (now - time < 1500 ? "now" : Unit.AGE.format((now - time) / 1000.0) + " ago");
    }
}
