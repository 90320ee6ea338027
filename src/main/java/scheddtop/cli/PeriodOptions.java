package scheddtop.cli;

import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import scheddtop.period.Period;
import scheddtop.store.recording.Archive;
import scheddtop.text.TimeFormat;
import scheddtop.text.TypedTime;

/** The options that choose a period of a recording, and another to compare it with. */
final class PeriodOptions {
    @Option(
            names = "--from",
            paramLabel = "TIME",
            description = "Where the period begins, such as " + TypedTime.EXAMPLES + ". Default: the start.")
    String from = "start";

    @Option(
            names = "--to",
            paramLabel = "TIME",
            description = "Where it ends; +1h counts from its beginning. Default: the end.")
    String to = "end";

    @Option(
            names = "--against",
            paramLabel = "FROM..TO",
            description = "Compare it with this period, to see whether a fix worked.")
    @Nullable
    String against;

    /** Against another period, one that was left open begins where that ends. */
    Period chosen(Archive archive) throws ExitException {
        Optional<Period> other = other(archive);
        if (other.isPresent()
                && from.equals("start")
                && to.equals("end")
                && other.get().to() < archive.end()) {
            return new Period(other.get().to(), archive.end());
        }
        return period(from, to, archive);
    }

    Optional<Period> other(Archive archive) throws ExitException {
        if (against == null) {
            return Optional.empty();
        }
        String[] ends = against.split("\\.\\.", -1);
        if (ends.length != 2) {
            throw ExitException.usage("--against takes two times with .. between them, such as 14:00..14:30");
        }
        return Optional.of(period(ends[0].isBlank() ? "start" : ends[0], ends[1].isBlank() ? "end" : ends[1], archive));
    }

    private static Period period(String from, String to, Archive archive) throws ExitException {
        List<Long> beginnings = meanings(from, new TypedTime(archive.start(), archive.end()), archive.end(), false);
        long begin = beginnings.get(beginnings.size() - 1);
        List<Long> ends = meanings(
                to,
                new TypedTime(Math.min(begin, archive.end()), archive.end()),
                to.strip().startsWith("+") ? begin : archive.end(),
                true);
        // After a beginning that was given, an end is the first such moment that follows it.
        long end = from.equals("start")
                ? ends.get(ends.size() - 1)
                : ends.stream().filter(time -> time > begin).findFirst().orElse(ends.get(0));
        Period whole = new Period(archive.start(), archive.end());
        if (begin > archive.end() || end < archive.start()) {
            throw ExitException.because("nothing was recorded then; this recording runs from " + whole);
        }
        if (end < begin || (end == begin && whole.millis() > 0)) {
            throw ExitException.usage(
                    "the period would run from " + new Period(begin, end) + ", which is not forward in time");
        }
        return new Period(Math.max(begin, archive.start()), Math.min(end, archive.end()));
    }

    /** A time of day, or a weekday, that comes again and again means the latest. 03/04 could be either of two dates. */
    private static List<Long> meanings(String typed, TypedTime range, long from, boolean closing) throws ExitException {
        List<Long> meanings = range.meanings(typed, from, closing);
        if (meanings.isEmpty()) {
            throw ExitException.usage("'" + typed + "' is not a time; give one such as " + TypedTime.EXAMPLES);
        }
        if (meanings.size() > 1 && typed.strip().matches("\\d+[/.]\\d+.*")) {
            LongFunction<String> spell =
                    time -> TimeFormat.dated(time) + TimeFormat.zone(time).replace("UTC", "");
            throw ExitException.usage(
                    "'" + typed + "' is ambiguous here; it could be " + spell.apply(meanings.get(meanings.size() - 2))
                            + " or " + spell.apply(meanings.get(meanings.size() - 1)) + ", so give it in that form");
        }
        return meanings;
    }
}
