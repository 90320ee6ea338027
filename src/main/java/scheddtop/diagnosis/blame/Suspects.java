package scheddtop.diagnosis.blame;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** The one rule for accusing anyone: they must account for two thirds of the evidence. */
public final class Suspects {
    private static final double MOST = 2.0 / 3;

    /** Several may share the blame, if each has at least this much of it. */
    private static final double MUCH = 0.25;

    /** Of a longer list, an answer names only so many. */
    public static final int MOST_NAMED = 3;

    private Suspects() {}

    public static <T> Optional<T> one(List<T> all, ToDoubleFunction<T> weight) {
        return one(all, weight, 0);
    }

    /** The same against a whole that may be more than the items add up to. */
    public static <T> Optional<T> one(List<T> all, ToDoubleFunction<T> weight, double whole) {
        double least = MOST * Math.max(whole, sum(all, weight));
        return all.stream()
                .filter(item -> least > 0 && weight.applyAsDouble(item) >= least)
                .findAny();
    }

    /** The few that each account for much, if together they account for most. Heaviest first. */
    public static <T> List<T> few(List<T> all, ToDoubleFunction<T> weight) {
        double whole = sum(all, weight);
        List<T> heavy = all.stream()
                .filter(item -> whole > 0 && weight.applyAsDouble(item) >= MUCH * whole)
                .sorted(Comparator.comparingDouble(weight).reversed())
                .toList();
        return sum(heavy, weight) >= MOST * whole ? heavy : List.of();
    }

    private static <T> double sum(List<T> items, ToDoubleFunction<T> weight) {
        return items.stream().mapToDouble(weight).filter(Double::isFinite).sum();
    }
}
