package scheddtop.show.ui.model;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import scheddtop.measure.history.History;
import scheddtop.measure.history.HistoryBucket;
import scheddtop.measure.history.TimeAxis;

/**
 * The moment that is being looked at, and the span that charts show.
 *
 * @param time nothing while following the present
 * @param chosenSpan nothing until the user zooms
 */
public record TimeCursor(OptionalLong time, OptionalLong chosenSpan) {
    static final TimeCursor PRESENT = new TimeCursor(OptionalLong.empty(), OptionalLong.empty());

    private static final List<Long> SPANS = Stream.of(
                    1, 2, 3, 5, 7, 10, 15, 20, 30, 45, 60, 90, 120, 180, 360, 540, 720, 1080, 1440)
            .map(minutes -> minutes * 60_000L)
            .toList();
    private static final long LONGEST_FITTED_LIVE = 600_000;

    public TimeCursor at(long moment) {
        return new TimeCursor(OptionalLong.of(moment), chosenSpan);
    }

    public TimeCursor released() {
        return new TimeCursor(OptionalLong.empty(), chosenSpan);
    }

    /** Until the user zooms, the span grows with the history, so that a chart is never mostly empty. */
    long span(long historyMillis, boolean whole) {
        long wanted = whole ? historyMillis : Math.min(historyMillis, LONGEST_FITTED_LIVE);
        return chosenSpan.orElseGet(() -> SPANS.stream()
                .filter(candidate -> candidate >= wanted)
                .findFirst()
                .orElse(SPANS.get(SPANS.size() - 1)));
    }

    /** Zooms by at least a factor of two, as far as the spans go. */
    public TimeCursor zoomed(long span, int direction) {
        Stream<Long> beyond = SPANS.stream().filter(other -> direction > 0 ? other >= 2 * span : 2 * other <= span);
        return new TimeCursor(
                time,
                OptionalLong.of(beyond.min(Comparator.comparingLong(other -> Math.abs(other - span)))
                        .orElse(SPANS.get(direction > 0 ? SPANS.size() - 1 : 0))));
    }

    /** An axis that ends now, or as many half spans earlier as it takes to hold the cursor. */
    TimeAxis axis(long now, long span, int columns) {
        long behind = now - time.orElse(now) - span * 9 / 10;
        return TimeAxis.ending(behind <= 0 ? now : now - (behind / (span / 2) + 1) * (span / 2), span, columns);
    }

    /**
     * Moves by a column of so many milliseconds or by a sample, whichever is longer. It lands on the busiest sample of
     * that column, which is the one that the chart drew there. Moving past the present lets go of the cursor.
     */
    public TimeCursor moved(int direction, long step, History history, long earliest, long now) {
        long from = time.orElse(now + 1);
        Optional<HistoryBucket> here = history.at(from);
        long column = Math.floorDiv(from - 1, step) * step;
        long target = direction < 0
                ? Math.min(
                        time.isEmpty() ? now : column,
                        here.map(HistoryBucket::from).orElse(from))
                : Math.max(column + step, here.map(HistoryBucket::to).orElse(from)) + 1;
        if (target > now) {
            return released();
        }
        if (target <= earliest && time.isPresent()) {
            return this;
        }
        long start = Math.floorDiv(target - 1, step) * step;
        long low = direction < 0 ? start : target - 1;
        long high = direction < 0 ? target : Math.min(now, start + step);
        return at(history.busiest(low, high)
                .map(bucket -> Math.min(bucket.to(), high))
                .orElse(target));
    }
}
