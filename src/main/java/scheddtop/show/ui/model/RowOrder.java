package scheddtop.show.ui.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.measure.stats.Daemon;
import scheddtop.sample.DaemonId;

/**
 * The order of daemons on the screen: by trouble, then by class of load, then by name. A daemon leaves its class only
 * when its load is well outside it, so that rows move only for a change that matters.
 */
public record RowOrder(Map<DaemonId, Integer> classes, List<Daemon> daemons) {
    public static final RowOrder NONE = new RowOrder(Map.of(), List.of());

    private static final double BUSY = 0.25;
    private static final double VERY_BUSY = 0.6;
    private static final double MARGIN = 0.12;

    public RowOrder next(PoolStatus poolStatus) {
        Map<DaemonId, Integer> next = new HashMap<>();
        SortedMap<Integer, List<Daemon>> byRank = new TreeMap<>(Comparator.reverseOrder());
        for (Daemon daemon : poolStatus.daemons()) {
            double duty = poolStatus.steadyDuty(daemon);
            int loadClass =
                    Math.max(classOf(duty), Math.min(classes.getOrDefault(daemon.id(), 0), classOf(duty + MARGIN)));
            if (loadClass > 0) {
                next.put(daemon.id(), loadClass);
            }
            // A load that hovers between a warning and a critical finding is one trouble.
            int rank = !daemon.state().answers() ? 4 : poolStatus.trouble(daemon) > 0 ? 3 : loadClass;
            byRank.computeIfAbsent(rank, any -> new ArrayList<>()).add(daemon);
        }
        return new RowOrder(
                Map.copyOf(next), byRank.values().stream().flatMap(List::stream).toList());
    }

    private static int classOf(double duty) {
        return duty >= VERY_BUSY ? 2 : duty >= BUSY ? 1 : 0;
    }
}
