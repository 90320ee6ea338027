package scheddtop.text;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;

/** Times of day as people read them, in the local zone. */
public final class TimeFormat {

    private TimeFormat() {}

    /** Such as 14:02:31. */
    public static String clock(long millis) {
        LocalDateTime time = local(millis);
        return twoDigits(time.getHour()) + ":" + twoDigits(time.getMinute()) + ":" + twoDigits(time.getSecond());
    }

    public static String date(long millis) {
        return local(millis).toLocalDate().toString();
    }

    /** Such as 2026-03-17 14:02:31. */
    public static String dated(long millis) {
        return date(millis) + " " + clock(millis);
    }

    /** The local zone's offset at a time, such as UTC+01:00. */
    public static String zone(long millis) {
        return "UTC"
                + ZoneId.systemDefault()
                        .getRules()
                        .getOffset(Instant.ofEpochMilli(millis))
                        .getId()
                        .replace("Z", "");
    }

    private static LocalDateTime local(long millis) {
        return LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneId.systemDefault());
    }

    private static String twoDigits(int number) {
        return (number < 10 ? "0" : "") + number;
    }
}
