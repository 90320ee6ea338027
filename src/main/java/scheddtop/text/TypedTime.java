package scheddtop.text;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a moment as people type it. Many forms can mean several moments, so every one near a range is returned. */
public record TypedTime(long start, long end, ZoneId zone) {
    public static final String EXAMPLES = "14:02, 2pm, yesterday 22:00, 2026-03-17 14:02, Mar 17 or -20m";

    /** A time just outside the range means its edge, and not another day. */
    private static final long SLACK_MILLIS = 3_600_000;

    private static final int MOST_DAYS = 400;
    private static final String AMOUNT =
            "(\\d{1,6}(?:\\.\\d{1,3})?) ?(seconds?|secs?|s|minutes?|mins?|m|hours?|hrs?|h|days?|d|weeks?|w)";
    private static final Pattern RELATIVE = Pattern.compile("[-+]?(?: ?" + AMOUNT + "){1,5}(?: ago)?");

    /** The stamp in the name of a recorder's file, which is in UTC, or of one that was saved from the screen. */
    private static final Pattern STAMP = Pattern.compile(
            "(?:.*scheddtop-)?(\\d{4})-?(\\d\\d)-?(\\d\\d)[t-](\\d\\d)(\\d\\d)(\\d\\d)(z?)(?:\\.rec(?:\\.gz)?)?");

    /** What date prints in the C locale, which has the year last. */
    private static final Pattern YEAR_LAST = Pattern.compile("(.*) (\\d\\d?:\\d\\d.*) (\\d{4})");

    private static final Pattern CLOCK = Pattern.compile(
            "(?:(.*?)(?:,? (?:at )?|t|_))?(\\d\\d?)(?=:| ?[ap]m)(?::(\\d\\d)(?::(\\d\\d)(?:[.,]\\d+)?)?)? ?([ap]m)? ?(z|[a-z]{3,5}|[-+]\\d\\d(?::?\\d\\d)?)?");
    private static final Pattern ISO_DATE = Pattern.compile("(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)");
    private static final Pattern NUMERIC_DATE = Pattern.compile("(\\d\\d?)([/.])(\\d\\d?)(?:\\2(?:(?:20)?(\\d\\d))?)?");
    private static final Pattern NAMED_DATE =
            Pattern.compile("(?:[a-z]{3,9},? )??(?:(\\d\\d?) ([a-z]{3,9})|([a-z]{3,9}) (\\d\\d?))(?:,? (\\d{4}))?");

    public TypedTime(long start, long end) {
        this(start, end, ZoneId.systemDefault());
    }

    /**
     * The moments that a text can mean, earliest first; none if it is no time. If some lie near the range, only those.
     *
     * @param from what "-20m" counts from
     * @param closing whether a day without a time means its end
     */
    public List<Long> meanings(String typed, long from, boolean closing) {
        String text = typed.strip()
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\s+", " ")
                .replace("noon", "12:00")
                .replace("midnight", "0:00");
        text = STAMP.matcher(text).replaceFirst("$1-$2-$3 $4:$5:$6$7");
        text = YEAR_LAST.matcher(text).replaceFirst("$1 $3 $2");
        List<Long> all;
        try {
            all = read(text, from, closing).distinct().sorted().toList();
        } catch (DateTimeException impossible) {
            return List.of();
        }
        long slack = CLOCK.matcher(text).matches()
                ? SLACK_MILLIS
                : Duration.ofDays(1).toMillis();
        return LongStream.of(0, slack)
                .mapToObj(margin -> all.stream()
                        .filter(time -> time >= start - margin && time <= end + margin)
                        .toList())
                .filter(near -> !near.isEmpty())
                .findFirst()
                .orElseGet(() -> all.stream().min(Comparator.comparingLong(time -> Math.abs(time - end))).stream()
                        .toList());
    }

    private Stream<Long> read(String text, long from, boolean closing) {
        if (RELATIVE.matcher(text).matches()) {
            double seconds = Pattern.compile(AMOUNT)
                    .matcher(text)
                    .results()
                    .mapToDouble(TypedTime::seconds)
                    .sum();
            return Stream.of(from + (long) (seconds * (text.startsWith("+") ? 1000 : -1000)));
        }
        if (text.matches("start|end|now|@?\\d{10}")) {
            return Stream.of(
                    text.equals("start")
                            ? start
                            : text.matches("end|now") ? end : 1000 * Long.parseLong(text.replace("@", "")));
        }
        Matcher clock = CLOCK.matcher(text);
        if (!clock.matches()) {
            return text.isEmpty()
                    ? Stream.empty()
                    : days(text)
                            .map(day -> day.plusDays(closing ? 1 : 0)
                                    .atStartOfDay(zone)
                                    .toInstant()
                                    .toEpochMilli());
        }
        int hour = Integer.parseInt(clock.group(2));
        int minute = Integer.parseInt(requireNonNullElse(clock.group(3), "0"));
        int second = Integer.parseInt(requireNonNullElse(clock.group(4), "0"));
        if (clock.group(5) != null && hour <= 12) {
            hour = hour % 12 + (clock.group(5).equals("pm") ? 12 : 0);
        }
        boolean endOfDay = hour == 24 && minute == 0 && second == 0;
        LocalTime time = LocalTime.of(endOfDay ? 0 : hour, minute, second);
        return days(requireNonNullElse(clock.group(1), ""))
                .flatMap(day -> moments(day.plusDays(endOfDay ? 1 : 0).atTime(time), clock.group(6)))
                .map(moment -> moment.toInstant().toEpochMilli());
    }

    private static double seconds(MatchResult amount) {
        long[] units = {1, 60, 3600, 86_400, 604_800};
        return Double.parseDouble(amount.group(1))
                * units["smhdw".indexOf(amount.group(2).charAt(0))];
    }

    /** When the clocks go back, an hour comes twice. A zone's abbreviation is not unique, so only the local zone's are read. */
    private Stream<ZonedDateTime> moments(LocalDateTime time, @Nullable String offset) {
        if (offset != null && offset.matches("z|utc|gmt|[-+].*")) {
            return Stream.of(time.atZone(ZoneOffset.of(offset.replaceFirst("[a-z]+", "Z"))));
        }
        return Stream.of(time.atZone(zone), time.atZone(zone).withLaterOffsetAtOverlap())
                .filter(moment -> offset == null
                        || DateTimeFormatter.ofPattern("z", Locale.US)
                                .format(moment)
                                .equalsIgnoreCase(offset));
    }

    private Stream<LocalDate> days(String text) {
        LocalDate last = LocalDate.ofInstant(Instant.ofEpochMilli(end), zone);
        Matcher iso = ISO_DATE.matcher(text);
        if (iso.matches()) {
            return Stream.of(LocalDate.of(
                    Integer.parseInt(iso.group(1)), Integer.parseInt(iso.group(2)), Integer.parseInt(iso.group(3))));
        }
        if (text.matches("today|yesterday")) {
            return Stream.of(last.minusDays(text.equals("today") ? 0 : 1));
        }
        return last.minusDays(MOST_DAYS).datesUntil(last.plusDays(2)).filter(describedBy(text));
    }

    /** 03/04 is March in HTCondor's logs and April in much of the world, so it is either. */
    private static Predicate<LocalDate> describedBy(String text) {
        Matcher numeric = NUMERIC_DATE.matcher(text);
        if (numeric.matches()) {
            Set<Integer> numbers =
                    Set.copyOf(List.of(Integer.parseInt(numeric.group(1)), Integer.parseInt(numeric.group(3))));
            return day -> numbers.equals(Set.copyOf(List.of(day.getMonthValue(), day.getDayOfMonth())))
                    && isOf(numeric.group(4), day);
        }
        Matcher named = NAMED_DATE.matcher(text);
        if (named.matches()) {
            return day -> day.getDayOfMonth() == Integer.parseInt(requireNonNullElse(named.group(1), named.group(4)))
                    && isShortFor(requireNonNullElse(named.group(2), named.group(3)), day.getMonth())
                    && isOf(named.group(5), day);
        }
        return day -> text.isEmpty() || (text.length() >= 3 && isShortFor(text, day.getDayOfWeek()));
    }

    private static boolean isShortFor(String text, Enum<?> name) {
        return name.name().regionMatches(true, 0, text, 0, text.length());
    }

    private static boolean isOf(@Nullable String year, LocalDate day) {
        return year == null || Integer.toString(day.getYear()).endsWith(year);
    }
}
