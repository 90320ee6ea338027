package scheddtop.period;

import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.HotSpot;
import scheddtop.measure.accounting.Identity;

/**
 * Busy time in sums.
 *
 * @param seconds the time that was measured, busy or not
 * @param byCause it adds up to the busy time
 * @param byUser the part that the schedd books to people
 */
public record Workload(double seconds, Map<Activity, Double> byCause, Map<String, Double> byUser) {
    public static final Workload NONE = new Workload(0, Map.of(), Map.of());

    /** Adds up breakdowns, or other workloads. */
    static final class Sum {
        private final Map<Activity, Double> byCause = new EnumMap<>(Activity.class);
        private final Map<String, Double> byUser = new TreeMap<>();
        private double seconds;

        Sum add(Breakdown breakdown) {
            seconds += breakdown.seconds();
            for (HotSpot spot : breakdown.spots()) {
                byCause.merge(spot.activity(), spot.seconds(), Double::sum);
                String user = spot.probe().user();
                if (user != null && Identity.isPerson(user)) {
                    byUser.merge(user, spot.seconds(), Double::sum);
                }
            }
            return this;
        }

        void add(Workload other) {
            seconds += other.seconds;
            other.byCause.forEach((cause, busy) -> byCause.merge(cause, busy, Double::sum));
            other.byUser.forEach((user, busy) -> byUser.merge(user, busy, Double::sum));
        }

        Workload total() {
            return new Workload(seconds, largestFirst(byCause), largestFirst(byUser));
        }

        private static <K> Map<K, Double> largestFirst(Map<K, Double> sums) {
            Map<K, Double> sorted = new LinkedHashMap<>();
            sums.entrySet().stream()
                    .sorted(Map.Entry.<K, Double>comparingByValue().reversed())
                    .forEach(entry -> sorted.put(entry.getKey(), entry.getValue()));
            return Collections.unmodifiableMap(sorted);
        }
    }

    /** The same with no other user than one. */
    Workload of(String user) {
        Map<String, Double> theirs = new LinkedHashMap<>(byUser);
        theirs.keySet().removeIf(name -> !Identity.isNamed(name, user));
        return new Workload(seconds, byCause, theirs);
    }

    public double busy() {
        return byCause.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    public double duty() {
        return busy() / seconds;
    }
}
