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
    private static final int FEWEST_SCANS = 50;
    private static final int MOST_WATCHED = 30;
    /** One or two new sockets may be chance. */
    private static final int FEWEST_SOCKETS = 3;

    /** The share is the part of the time for which a process had a socket that it lacked at first. */
    record Rate(double perSecond, double share) {}

    private SocketRates() {}

    /** The rates of those of some processes that open any. Only root can see another account's. */
    static Map<Long, Rate> of(List<Long> pids, Proc proc) throws InterruptedException {
        Map<Long, Set<Long>> atFirst = new TreeMap<>();
        Map<Long, Set<Long>> opened = new HashMap<>();
        Map<Long, Integer> connected = new HashMap<>();
        awake(pids, proc).forEach(pid -> atFirst.put(pid, proc.sockets(pid)));
        long began = System.nanoTime();
        int scans = 0;
        for (; !atFirst.isEmpty() && (System.nanoTime() - began < WATCH_NANOS || scans < FEWEST_SCANS); scans++) {
            atFirst.forEach((pid, old) -> {
                Set<Long> fresh = new HashSet<>(proc.sockets(pid));
                fresh.removeAll(old);
                opened.computeIfAbsent(pid, any -> new HashSet<>()).addAll(fresh);
                connected.merge(pid, fresh.isEmpty() ? 0 : 1, Integer::sum);
            });
            LockSupport.parkNanos(REST_NANOS);
        }
        double seconds = (System.nanoTime() - began) / 1e9;
        Map<Long, Rate> rates = new TreeMap<>();
        for (Map.Entry<Long, Set<Long>> process : opened.entrySet()) {
            if (process.getValue().size() >= FEWEST_SOCKETS) {
                rates.put(
                        process.getKey(),
                        new Rate(
                                process.getValue().size() / seconds,
                                connected.getOrDefault(process.getKey(), 0) / (double) scans));
            }
        }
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
