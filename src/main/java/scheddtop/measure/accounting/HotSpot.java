package scheddtop.measure.accounting;

import java.util.Comparator;

/**
 * The time that one probe took.
 *
 * @param calls NaN where the daemon does not count them
 */
public record HotSpot(Probe probe, Activity activity, double seconds, double calls) {
    public static final Comparator<HotSpot> LARGEST_FIRST =
            Comparator.comparingDouble(HotSpot::seconds).reversed();

    HotSpot plus(HotSpot other) {
        return new HotSpot(
                probe,
                seconds >= other.seconds ? activity : other.activity,
                seconds + other.seconds,
                calls + other.calls);
    }
}
