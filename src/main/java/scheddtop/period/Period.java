package scheddtop.period;

import scheddtop.text.TimeFormat;

/** The time after {@code from}, up to and including {@code to}. */
public record Period(long from, long to) {
    public long millis() {
        return to - from;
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
