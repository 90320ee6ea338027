package scheddtop.period;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import scheddtop.measure.history.TimeAxis;
import scheddtop.text.TimeFormat;

/** The time after {@code from}, up to and including {@code to}. */
public record Period(long from, long to) {
    /** How wide a report draws a period. */
    public static final int CHART_COLUMNS = 60;

    public long millis() {
        return to - from;
    }

    /** The part of another period that lies within this one. */
    Period clip(Period other) {
        return new Period(Math.max(from, other.from), Math.min(to, other.to));
    }

    /** The same time in as few periods as it takes, in order. */
    static List<Period> union(Stream<Period> periods) {
        List<Period> joined = new ArrayList<>();
        for (Period next :
                periods.sorted(Comparator.comparingLong(Period::from)).toList()) {
            int last = joined.size() - 1;
            if (last >= 0 && next.from <= joined.get(last).to) {
                joined.set(last, new Period(joined.get(last).from, Math.max(joined.get(last).to, next.to)));
            } else {
                joined.add(next);
            }
        }
        return List.copyOf(joined);
    }

    public TimeAxis chartAxis() {
        return new TimeAxis(from, Math.max(1, (millis() + CHART_COLUMNS - 1) / CHART_COLUMNS), CHART_COLUMNS);
    }

    boolean overlaps(long since, long until) {
        return since <= to && until > from;
    }

    /** Such as "2026-03-17 14:02:31 to 14:20:00". */
    @Override
    public String toString() {
        return TimeFormat.dated(from) + " to "
                + (TimeFormat.date(from).equals(TimeFormat.date(to)) ? TimeFormat.clock(to) : TimeFormat.dated(to));
    }
}
