package scheddtop.measure.history;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import scheddtop.measure.accounting.Change;
import scheddtop.measure.accounting.Counters;
import scheddtop.measure.accounting.Interval;

/**
 * The counters of one process at some earlier moments, oldest first and ending with the latest. They reach back a
 * quarter of an hour, ever more sparsely. Unlike {@link History} they hold every attribute.
 */
public record Baselines(List<Counters> counters) {
    public static final Baselines NONE = new Baselines(List.of());

    public Optional<Counters> latest() {
        return counters.isEmpty() ? Optional.empty() : Optional.of(counters.get(counters.size() - 1));
    }

    /** Adds the latest, and drops those that stand closer together than their age divided by {@code detail}. */
    public Baselines plus(Counters latest, int detail) {
        List<Counters> kept = new ArrayList<>(counters.size() + 1);
        for (int i = 0; i < counters.size(); i++) {
            long next = (i + 1 < counters.size() ? counters.get(i + 1) : latest).time();
            long age = latest.time() - next;
            boolean redundant = kept.isEmpty()
                    ? age >= Window.QUARTER_HOUR.millis()
                    : (next - kept.get(kept.size() - 1).time()) * detail <= age;
            if (!redundant) {
                kept.add(counters.get(i));
            }
        }
        kept.add(latest);
        return new Baselines(Collections.unmodifiableList(kept));
    }

    /** The interval that comes nearest to a window that ends at a time; nothing if that time is out of reach. */
    public Optional<Interval> over(Window window, long until) {
        int before = (int)
                counters.stream().takeWhile(earlier -> earlier.time() < until).count();
        if (before == counters.size()) {
            return Optional.empty();
        }
        Counters end = counters.get(before);
        if (window == Window.LIFETIME) {
            return Optional.of(Interval.upTo(end));
        }
        return counters.subList(0, before).stream()
                .min(Comparator.comparingLong(start -> Math.abs(end.time() - start.time() - window.millis())))
                .map(start -> Interval.between(start, end));
    }

    /** The change over the shortest kept stretch that ends now and is at least so long, or else over all there is. */
    public Optional<Change> lasting(long millis) {
        int last = counters.size() - 1;
        int first = last - 1;
        while (first > 0 && counters.get(last).time() - counters.get(first).time() < millis) {
            first--;
        }
        return first < 0 ? Optional.empty() : Optional.of(new Change(counters.get(first), counters.get(last)));
    }

    /** How fast an attribute moved, up or down, in each column of a time axis; NaN where that is not known. */
    public double[] speeds(String attribute, TimeAxis axis) {
        double[] peaks = axis.blank();
        for (int i = 1; i < counters.size(); i++) {
            Counters before = counters.get(i - 1);
            Counters after = counters.get(i);
            double moved = after.ad().number(attribute) - before.ad().number(attribute);
            axis.raise(peaks, before.time(), after.time(), Math.abs(moved) * 1000 / (after.time() - before.time()));
        }
        return peaks;
    }
}
