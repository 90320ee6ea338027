package scheddtop.collect.logs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Some whole lines of a log, a character to a byte. A site may stamp them in any format and zone, so a line is dated by
 * how long before the last one it is stamped, and the last by when the file was written.
 */
record LogText(String text, long writtenAt) {
    /** In a flood, the latest lines of a kind stand for all. */
    private static final int MOST_LINES = 300;

    private static final int LONGEST_LINE = 2_000;
    private static final int LINES_SEARCHED_FOR_A_STAMP = 200;
    private static final long DAY_SECONDS = 86_400;
    private static final long HOUR_SECONDS = 3_600;

    /** Seconds since 1970, or a time of day with the date on either side; then tags such as (pid:7) and (D_ALWAYS). */
    private static final Pattern HEADER = Pattern.compile(
            "(?:(?<epoch>\\d{10})|(?<before>[^:(]{0,30}?)(?<hour>\\d\\d?):(?<minute>\\d\\d):(?<second>\\d\\d))(?:\\.\\d+)?(?<half> ?[AP]M)?"
                    + "(?<after>(?: ?[-+]\\d\\d:?\\d\\d|Z| [A-Z]{3,4}(?= )| [\\d/.-]{4,10})*)[]:]?(?: ?\\.\\d+)? +(?:\\([^) ]*\\) )*");

    /** A known line, with the fields that its pattern takes from it. */
    record Line(long time, MatchResult fields) {}

    private record Stamp(String day, long seconds, int length) {}

    /**
     * The lines whose message begins as a pattern says, oldest first. Words further into a line may be anyone's.
     *
     * @param word something that each such line holds, which is much quicker to look for
     */
    List<Line> lines(String word, Pattern message) {
        Deque<Integer> places = new ArrayDeque<>();
        for (int at = text.indexOf(word); at >= 0; at = text.indexOf(word, text.indexOf('\n', at))) {
            places.addLast(at);
            if (places.size() > MOST_LINES) {
                places.removeFirst();
            }
        }
        Optional<Stamp> last = places.isEmpty() ? Optional.empty() : lastStamp();
        List<Line> found = new ArrayList<>();
        for (int at : places) {
            String line = lineAround(at);
            Stamp stamp = stampOf(line).orElse(null);
            if (stamp != null && last.isPresent()) {
                Matcher fields = message.matcher(line).region(stamp.length(), line.length());
                if (fields.lookingAt()) {
                    secondsBetween(stamp, last.get())
                            .ifPresent(age -> found.add(new Line(writtenAt - 1000 * age, fields.toMatchResult())));
                }
            }
        }
        return found;
    }

    /** A date is only compared, so a line of another day counts only if it is from just before midnight. */
    private static OptionalLong secondsBetween(Stamp earlier, Stamp later) {
        long seconds = later.seconds() - earlier.seconds();
        if (earlier.day().equals(later.day()) && seconds >= 0) {
            return OptionalLong.of(seconds);
        }
        return seconds + DAY_SECONDS <= HOUR_SECONDS ? OptionalLong.of(seconds + DAY_SECONDS) : OptionalLong.empty();
    }

    private Optional<Stamp> lastStamp() {
        int end = text.length() - 1;
        for (int searched = 0; end > 0 && searched < LINES_SEARCHED_FOR_A_STAMP; searched++) {
            Optional<Stamp> stamp = stampOf(lineAround(end - 1));
            if (stamp.isPresent()) {
                return stamp;
            }
            end = text.lastIndexOf('\n', end - 1);
        }
        return Optional.empty();
    }

    private String lineAround(int at) {
        int start = text.lastIndexOf('\n', at - 1) + 1;
        String line = text.substring(start, Math.min(text.indexOf('\n', at), start + LONGEST_LINE));
        return new String(line.getBytes(ISO_8859_1), UTF_8);
    }

    private static Optional<Stamp> stampOf(String line) {
        Matcher header = HEADER.matcher(line);
        if (!header.lookingAt()) {
            return Optional.empty();
        }
        if (header.group("epoch") != null) {
            return Optional.of(new Stamp("", Long.parseLong(header.group("epoch")), header.end()));
        }
        long hour = Long.parseLong(header.group("hour"));
        if (header.group("half") != null) {
            hour = hour % 12 + (header.group("half").endsWith("PM") ? 12 : 0);
        }
        long seconds = HOUR_SECONDS * hour
                + 60 * Long.parseLong(header.group("minute"))
                + Long.parseLong(header.group("second"));
        return Optional.of(new Stamp(header.group("before") + header.group("after"), seconds, header.end()));
    }
}
