package scheddtop.ui;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import scheddtop.history.History;
import scheddtop.history.HistoryBucket;
import scheddtop.history.TimeAxis;

/** The span that charts show, and the moment in it that is being looked at. */
public final class TimeCursor {
    private static final List<Long> SPANS = Stream.of(1, 2, 5, 10, 15, 30, 60, 180, 360, 720, 1440)
            .map(minutes -> minutes * 60_000L)
            .toList();
    private static final long LONGEST_FITTED_LIVE = 600_000;

    private OptionalLong time = OptionalLong.empty();
    private OptionalLong chosenSpan = OptionalLong.empty();
    private long span = SPANS.get(0);
    /** The axis last drawn, by whose columns the cursor moves. */
    private TimeAxis axis = TimeAxis.ending(0, SPANS.get(0), 60);

    /** The moment; nothing while following the present. */
    public OptionalLong time() {
        return time;
    }

    public long span() {
        return span;
    }

    public void set(long moment) {
        time = OptionalLong.of(moment);
    }

    void clear() {
        time = OptionalLong.empty();
    }

    /** Until the user zooms, the span grows with the history, so that a chart is never mostly empty. */
    void fit(long historyMillis, boolean saved) {
        long wanted = saved ? historyMillis : Math.min(historyMillis, LONGEST_FITTED_LIVE);
        span = chosenSpan.orElseGet(() -> SPANS.stream()
                .filter(candidate -> candidate >= wanted)
                .findFirst()
                .orElse(SPANS.get(SPANS.size() - 1)));
    }

    void zoom(int direction) {
        span = SPANS.get(Math.max(0, Math.min(SPANS.size() - 1, SPANS.indexOf(span) + direction)));
        chosenSpan = OptionalLong.of(span);
    }

    /** An axis that ends now, or as many half spans earlier as it takes to hold the cursor. */
    public TimeAxis axis(long now, int columns) {
        long behind = now - time.orElse(now) - span * 9 / 10;
        axis = TimeAxis.ending(behind <= 0 ? now : now - (behind / (span / 2) + 1) * (span / 2), span, columns);
        return axis;
    }

    /**
     * Moves by a column or by a sample, whichever is longer, and lands on the busiest sample of that column, which is
     * the one that the chart drew there. Moving past the present lets go of the cursor.
     */
    void move(int direction, History history, long earliest, long now) {
        long from = time.orElse(now + 1);
        Optional<HistoryBucket> here = history.at(from);
        long column = Math.floorDiv(from - 1, axis.step()) * axis.step();
        long target = direction < 0
                ? Math.min(
                        time.isEmpty() ? now : column,
                        here.map(HistoryBucket::from).orElse(from))
                : Math.max(column + axis.step(), here.map(HistoryBucket::to).orElse(from)) + 1;
        if (target > now) {
            clear();
        } else if (target > earliest || time.isEmpty()) {
            long start = Math.floorDiv(target - 1, axis.step()) * axis.step();
            long low = direction < 0 ? start : target - 1;
            long high = direction < 0 ? target : Math.min(now, start + axis.step());
            set(history.busiest(low, high)
                    .map(bucket -> Math.min(bucket.to(), high))
                    .orElse(target));
        }
    }
}
