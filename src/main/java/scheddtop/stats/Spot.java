package scheddtop.stats;

import java.util.Comparator;

/**
 * The time that one probe took.
 *
 * @param calls NaN where the daemon does not count them
 */
public record Spot(Probe probe, Activity activity, double seconds, double calls) {
    static final Comparator<Spot> LARGEST_FIRST =
            Comparator.comparingDouble(Spot::seconds).reversed();

    Spot plus(Spot other) {
        return new Spot(
                probe,
                seconds >= other.seconds ? activity : other.activity,
                seconds + other.seconds,
                calls + other.calls);
    }
}
