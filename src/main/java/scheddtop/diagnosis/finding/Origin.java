package scheddtop.diagnosis.finding;

import scheddtop.text.Unit;

/** Where a piece of evidence came from, and when. */
public record Origin(String source, long time) {
    public static Origin proc(long time) {
        return new Origin("/proc", time);
    }

    public static Origin jobQuery(long time) {
        return new Origin("job query", time);
    }

    /** Such as "audit log, 14s ago". */
    public String describe(long now) {
        return source + ", " + (now - time < 1500 ? "now" : Unit.AGE.format((now - time) / 1000.0) + " ago");
    }
}
