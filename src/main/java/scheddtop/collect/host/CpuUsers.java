package scheddtop.collect.host;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;

/** Which programs use the machine's CPU. It reads every process twice, so it is for when the schedd is short of it. */
final class CpuUsers {
    private static final long APART_MILLIS = 400;
    private static final int KEPT = 8;
    private static final int PIDS_KEPT = 20;

    private CpuUsers() {}

    static List<Ad> measure(Proc proc, ProcessTable processes, ScheddProcess schedd) throws InterruptedException {
        long began = System.nanoTime();
        Map<Long, Double> before = all(proc).collect(Collectors.toMap(ProcessStat::pid, ProcessStat::cpuSeconds));
        Thread.sleep(APART_MILLIS);
        double seconds = (System.nanoTime() - began) / 1e9;
        ToDoubleFunction<ProcessStat> used = process -> process.cpuSeconds() - before.getOrDefault(process.pid(), 0.0);
        return all(proc)
                .filter(process -> used.applyAsDouble(process) > 0
                        && process.pid() != schedd.pid()
                        && process.parent() != schedd.pid()
                        && process.pid() != ProcessHandle.current().pid())
                .collect(Collectors.groupingBy(process -> Map.entry(proc.uid(process.pid()), process.program())))
                .entrySet()
                .stream()
                .filter(kind -> kind.getKey().getKey() >= 0)
                .map(kind -> new AdBuilder()
                        .string("Account", processes.account(kind.getKey().getKey()))
                        .string("Program", kind.getKey().getValue())
                        .real(
                                "Cores",
                                kind.getValue().stream().mapToDouble(used).sum() / seconds)
                        .string(
                                "ScriptPids",
                                kind.getValue().stream()
                                        .limit(PIDS_KEPT)
                                        .map(process -> Long.toString(process.pid()))
                                        .collect(joining(" ")))
                        .build())
                .sorted(Comparator.comparingDouble(ad -> -ad.number("Cores")))
                .limit(KEPT)
                .toList();
    }

    private static Stream<ProcessStat> all(Proc proc) {
        return proc.numbersIn("").boxed().flatMap(pid -> proc.stat(pid).stream());
    }
}
