package scheddtop.collect.host;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;

/** How fast processes open new sockets, for connections that last too briefly to be traced through the kernel's table. */
final class SocketRates {
    private static final long WAKING_MILLIS = 100;
    private static final long WATCH_NANOS = 300_000_000;
    private static final long REST_NANOS = 100_000;
    private static final int MOST_WATCHED = 30;
    /** One or two new sockets may be chance. */
    private static final int FEWEST_SOCKETS = 3;

    private SocketRates() {}

    /** Sockets a second, for those of some processes that open any. Only root can see another account's. */
    static Map<Long, Double> of(List<Long> pids, Proc proc) throws InterruptedException {
        Map<Long, Set<Long>> seen = new TreeMap<>();
        Map<Long, Integer> atFirst = new HashMap<>();
        for (long pid : awake(pids, proc)) {
            seen.put(pid, new HashSet<>(proc.sockets(pid)));
        }
        seen.forEach((pid, sockets) -> atFirst.put(pid, sockets.size()));
        long began = System.nanoTime();
        while (!seen.isEmpty() && System.nanoTime() - began < WATCH_NANOS) {
            seen.forEach((pid, sockets) -> sockets.addAll(proc.sockets(pid)));
            LockSupport.parkNanos(REST_NANOS);
        }
        double seconds = (System.nanoTime() - began) / 1e9;
        Map<Long, Double> rates = new TreeMap<>();
        seen.forEach((pid, sockets) -> {
            int opened = sockets.size() - atFirst.getOrDefault(pid, 0);
            if (opened >= FEWEST_SOCKETS) {
                rates.put(pid, opened / seconds);
            }
        });
        return rates;
    }

    /** Those that ran most in a moment. Nearly all processes sleep throughout. */
    private static List<Long> awake(List<Long> pids, Proc proc) throws InterruptedException {
        Map<Long, Double> ran = new HashMap<>();
        pids.forEach(pid -> ran.put(pid, Usage.schedulerSeconds(proc, pid)[0]));
        Thread.sleep(WAKING_MILLIS);
        ran.replaceAll((pid, before) -> Usage.schedulerSeconds(proc, pid)[0] - before);
        return ran.entrySet().stream()
                .filter(process -> process.getValue() > 0)
                .sorted(Map.Entry.<Long, Double>comparingByValue().reversed())
                .limit(MOST_WATCHED)
                .map(Map.Entry::getKey)
                .toList();
    }
}
