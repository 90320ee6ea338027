package scheddtop.collect.host;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.sample.topic.ResourceUser;

/** Which programs use the machine's CPU, or its disk. It reads every process twice, so it is for when one is short. */
final class ResourceUsers {
    private static final long APART_MILLIS = 400;
    private static final int KEPT = 8;
    private static final int PIDS_KEPT = 20;

    private record Program(long uid, String name, boolean daemon) {}

    private final Proc proc;
    private final ProcessTable processes;
    private final ScheddProcess schedd;

    ResourceUsers(Proc proc, ProcessTable processes, ScheddProcess schedd) {
        this.proc = proc;
        this.processes = processes;
        this.schedd = schedd;
    }

    List<ResourceUser> cpu() throws InterruptedException {
        return measure(ProcessStat::cpuSeconds, process -> true).stream()
                .map(user -> new ResourceUser(user.account(), user.program(), user.pids(), user.cores(), Double.NaN))
                .toList();
    }

    /** Those that write, and have a file open on the file system of the queue log. */
    List<ResourceUser> disk() throws InterruptedException {
        Set<String> device = proc.numbersIn(schedd.pid() + "/fd")
                .filter(descriptor -> proc.target(schedd.pid(), descriptor).endsWith("job_queue.log"))
                .mapToObj(descriptor -> deviceOf(schedd.pid(), descriptor))
                .collect(Collectors.toSet());
        return measure(
                        process -> (double) Arrays.stream(proc.numbers(process.pid(), "io", "write_bytes"))
                                .sum(),
                        process -> proc.numbersIn(process.pid() + "/fd")
                                .anyMatch(descriptor -> isOpenForWriting(process.pid(), descriptor)
                                        && device.contains(deviceOf(process.pid(), descriptor))))
                .stream()
                .map(user -> new ResourceUser(
                        user.account(), user.program(), user.pids(), Double.NaN, user.bytesPerSecond()))
                .toList();
    }

    /** The flags are in octal, and the last digit is 0 for reading only. */
    private boolean isOpenForWriting(long pid, long descriptor) {
        return Arrays.stream(proc.numbers(pid, "fdinfo/" + descriptor, "flags")).anyMatch(flags -> flags % 10 != 0);
    }

    /** Asks the kernel's table of mounts, since a look at the file itself would wait for the busy disk. */
    private String deviceOf(long pid, long descriptor) {
        String mount = Arrays.stream(proc.numbers(pid, "fdinfo/" + descriptor, "mnt_id"))
                        .sum() + " ";
        return proc.read(pid, "mountinfo")
                .lines()
                .filter(line -> line.startsWith(mount))
                .map(line -> line.split(" ")[2])
                .findFirst()
                .orElse(pid + "/" + descriptor);
    }

    /** How fast a counter rises for each program, which is given as both of its figures. */
    private List<ResourceUser> measure(ToDoubleFunction<ProcessStat> counter, Predicate<ProcessStat> counts)
            throws InterruptedException {
        long began = System.nanoTime();
        Map<Long, Double> before = others().collect(Collectors.toMap(ProcessStat::pid, counter::applyAsDouble));
        Thread.sleep(APART_MILLIS);
        double seconds = (System.nanoTime() - began) / 1e9;
        Map<Program, Map<Long, Double>> rates = new HashMap<>();
        others().forEach(process -> {
            double rate = (counter.applyAsDouble(process) - before.getOrDefault(process.pid(), 0.0)) / seconds;
            long uid = rate > 0 ? proc.uid(process.pid()) : -1;
            if (uid >= 0 && counts.test(process)) {
                rates.computeIfAbsent(
                                new Program(
                                        uid, process.program(), schedd.isDaemon(process) || process.isCondorDaemon()),
                                program -> new TreeMap<>())
                        .put(process.pid(), rate);
            }
        });
        List<ResourceUser> users = new ArrayList<>();
        rates.forEach((program, byPid) -> {
            double rate =
                    byPid.values().stream().mapToDouble(Double::doubleValue).sum();
            users.add(new ResourceUser(
                    processes.account(program.uid()),
                    program.name(),
                    program.daemon()
                            ? List.of()
                            : byPid.keySet().stream().limit(PIDS_KEPT).toList(),
                    rate,
                    rate));
        });
        return users.stream()
                .sorted(Comparator.comparingDouble(ResourceUser::cores).reversed())
                .limit(KEPT)
                .toList();
    }

    private Stream<ProcessStat> others() {
        return proc.numbersIn("")
                .filter(pid ->
                        pid != schedd.pid() && pid != ProcessHandle.current().pid())
                .boxed()
                .flatMap(pid -> proc.stat(pid).stream());
    }
}
