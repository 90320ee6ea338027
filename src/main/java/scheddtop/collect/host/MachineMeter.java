package scheddtop.collect.host;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import scheddtop.sample.topic.MachineLoad;

/** Reads how much CPU and memory the whole machine has left, over the last half minute or so. */
final class MachineMeter {
    private static final long WINDOW_MILLIS = 30_000;
    // These are columns of the kernel's line on all CPUs. Those from the guest's on are counted in the first ones too.
    private static final int IDLE = 3;
    private static final int WAITING_FOR_DISK = 4;
    private static final int GUEST = 8;

    private record Ticks(long time, long all, long idle) {}

    private final Deque<Ticks> earlier = new ArrayDeque<>();

    MachineLoad read(Proc proc, long now) {
        List<String> cpus =
                proc.read("stat").lines().filter(line -> line.startsWith("cpu")).toList();
        long[] ticks = cpus.isEmpty() ? new long[0] : Proc.numbers(cpus.get(0));
        double available = proc.read("meminfo")
                .lines()
                .filter(line -> line.startsWith("MemAvailable:"))
                .mapToDouble(line -> 1024.0 * Proc.numbers(line)[0])
                .findAny()
                .orElse(Double.NaN);
        if (ticks.length < GUEST) {
            return new MachineLoad(Double.NaN, Double.NaN, available);
        }
        while (earlier.size() > 1 && now - earlier.getFirst().time() > WINDOW_MILLIS) {
            earlier.removeFirst();
        }
        earlier.addLast(new Ticks(now, Arrays.stream(ticks, 0, GUEST).sum(), ticks[IDLE] + ticks[WAITING_FOR_DISK]));
        double cores = cpus.size() - 1;
        double idle = (earlier.getLast().idle() - earlier.getFirst().idle())
                / (double) (earlier.getLast().all() - earlier.getFirst().all());
        return new MachineLoad(cores, cores * (1 - idle), available);
    }
}
