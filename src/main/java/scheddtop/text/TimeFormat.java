package scheddtop.text;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times of day as people read and type them, in the local zone. */
public final class TimeFormat {
    private static final Pattern RELATIVE = Pattern.compile("([-+])\\s*(\\d{1,6})\\s*([smhd])");
    private static final Pattern ABSOLUTE =
            Pattern.compile("(?:(\\d{4}-\\d\\d-\\d\\d)[ t])?(\\d\\d?):(\\d\\d)(?::(\\d\\d))?");

    private TimeFormat() {}

    /** Such as 14:02:31. */
    public static String clock(long millis) {
        LocalDateTime time = local(millis);
        return twoDigits(time.getHour()) + ":" + twoDigits(time.getMinute()) + ":" + twoDigits(time.getSecond());
    }

    public static String date(long millis) {
        return local(millis).toLocalDate().toString();
    }

    /** Reads "-20m" as relative to {@code from}, and "14:02" as the latest such time that is not after {@code end}. */
    public static OptionalLong parse(String typed, long from, long end) {
        String text = typed.strip().toLowerCase(Locale.ROOT);
        Matcher relative = RELATIVE.matcher(text);
        if (relative.matches()) {
            long unit = new long[] {1, 60, 3600, 86_400}["smhd".indexOf(relative.group(3))];
            return OptionalLong.of(from + Long.parseLong(relative.group(1) + relative.group(2)) * unit * 1000);
        }
        Matcher absolute = ABSOLUTE.matcher(text);
        if (!absolute.matches()) {
            return OptionalLong.empty();
        }
        try {
            LocalDate day = absolute.group(1) == null ? local(end).toLocalDate() : LocalDate.parse(absolute.group(1));
            LocalDateTime time = day.atTime(
                    Integer.parseInt(absolute.group(2)),
                    Integer.parseInt(absolute.group(3)),
                    Integer.parseInt(requireNonNullElse(absolute.group(4), "0")));
            // A time just past the end means the end, not yesterday.
            boolean yesterday =
                    absolute.group(1) == null && time.isAfter(local(end).plusHours(1));
            return OptionalLong.of((yesterday ? time.minusDays(1) : time)
                    .atZone(ZoneId.systemDefault())
                    .toInstant()
                    .toEpochMilli());
        } catch (DateTimeException impossible) {
            return OptionalLong.empty();
        }
    }

    private static LocalDateTime local(long millis) {
        return LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneId.systemDefault());
    }

    private static String twoDigits(int number) {
        return (number < 10 ? "0" : "") + number;
    }
}
