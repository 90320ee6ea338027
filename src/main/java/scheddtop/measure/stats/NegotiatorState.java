package scheddtop.measure.stats;

import java.util.List;
import java.util.Locale;
import scheddtop.measure.history.Aggregate;
import scheddtop.sample.topic.Negotiation;

/** How a pool's negotiator is doing. The names are those of the JSON. */
public enum NegotiatorState {
    WORKING,
    /** Its cycles take many times as long as they should be apart. */
    SLOW,
    /** It is there, and has finished no cycle for far too long. */
    SILENT,
    DOWN,
    /** There is no sign that the pool ever had one, as at an entry point or where all jobs flock. */
    ABSENT;

    private static final double STOCK_INTERVAL = 60;

    /** A negotiator sends its ad every five minutes, and one may be lost. */
    private static final double AD_LIFE = 660;

    private static final int CYCLES_UNTIL_DOWN = 3;

    /** A negotiator is silent for the whole of a cycle, and one cycle may be much longer than the last. */
    private static final int CYCLES_UNTIL_SILENT = 5;

    /** Takes the interval that a schedd has been configured with, for when the negotiator does not give its own. */
    public static NegotiatorState of(Negotiation seen, double scheddsInterval) {
        if (seen.contact() == Negotiation.Contact.UNLISTED && !seen.accounted()) {
            return ABSENT;
        }
        double interval = intervalOf(seen, scheddsInterval);
        double slack = seen.accounted() ? 0 : AD_LIFE;
        double missed = (seen.cycleAge() - slack) / (interval + Aggregate.HIGHEST.of(0, seen.duration()));
        if (seen.contact().compareTo(Negotiation.Contact.UNREACHABLE) >= 0 && missed > CYCLES_UNTIL_DOWN) {
            return DOWN;
        }
        if (missed > CYCLES_UNTIL_SILENT) {
            return SILENT;
        }
        return seen.duration() > CYCLES_UNTIL_SILENT * Math.max(interval, STOCK_INTERVAL) ? SLOW : WORKING;
    }

    /** The same by the interval of any of some daemons that has given it. */
    public static NegotiatorState of(Negotiation seen, List<Daemon> daemons) {
        return of(
                seen,
                daemons.stream()
                        .flatMap(daemon -> daemon.setting(CondorSetting.NEGOTIATOR_INTERVAL).stream())
                        .mapToDouble(SettingValue::number)
                        .findFirst()
                        .orElse(Double.NaN));
    }

    /** Whether a negotiator would have shown itself by now, had the collector only just started. */
    public static boolean isOverdue(Negotiation seen) {
        return seen.cycleAge() > AD_LIFE;
    }

    private static double intervalOf(Negotiation seen, double scheddsInterval) {
        if (seen.interval() > 0) {
            return seen.interval();
        }
        return scheddsInterval > 0 ? scheddsInterval : STOCK_INTERVAL;
    }

    public boolean matches() {
        return this == WORKING || this == SLOW;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
