package scheddtop.diagnosis.blame;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import scheddtop.sample.topic.MachineUse;
import scheddtop.sample.topic.Runs;

/**
 * An execution point on which nearly every run fails at once, while the same people's jobs do well elsewhere.
 *
 * @param failures the runs that failed there
 * @param others the runs that did not
 * @param failedElsewhere with {@code ranElsewhere}, the runs of the same users on machines that are not suspected
 */
public record BadMachine(
        String name,
        Proof proof,
        double failures,
        double others,
        double users,
        double typicalSeconds,
        double failedElsewhere,
        double ranElsewhere) {

    /** One job's earlier failures are booked to the last machine that it tried, so several jobs must agree. */
    private static final double FEWEST_JOBS = 3;

    private static final double NEARLY_ALL = 0.9;
    private static final double FEW = 0.2;

    /** When more machines than this fail alike, it is something that they share, or the jobs. */
    private static final int MOST_MACHINES = 5;

    public enum Proof {
        /** Only one person's jobs have run there, and nothing else works there either. */
        ONE_USER,
        /** Two people's jobs fail alike there, and nothing else runs there. */
        TWO_USERS,
        /** The very work that fails there does well elsewhere, or more people's fails alike. */
        SURE
    }

    /** Finds them among recent runs.
     *
     * @param othersLast whether some jobs are known to run for long somewhere, though no query has said where
     */
    public static List<BadMachine> among(
            List<Runs> runs, List<MachineUse> uses, double fewestFailures, boolean othersLast) {
        Map<String, List<Runs>> byMachine = runs.stream()
                .filter(group -> !group.machine().isEmpty() && !group.failedOnTheAccessPoint())
                .collect(groupingBy(Runs::machine, TreeMap::new, Collectors.toList()));
        Map<String, List<Runs>> suspects = new TreeMap<>(byMachine);
        suspects.values().removeIf(there -> !failsAtOnce(there, fewestFailures));
        List<Runs> elsewhere = byMachine.entrySet().stream()
                .filter(machine -> !suspects.containsKey(machine.getKey()))
                .flatMap(machine -> machine.getValue().stream())
                .toList();
        if (suspects.size() > MOST_MACHINES) {
            return List.of();
        }
        List<BadMachine> bad = new ArrayList<>();
        suspects.forEach((name, there) -> judge(name, there, elsewhere, othersLast)
                .filter(machine ->
                        (machine.proof == Proof.SURE && machine.ranElsewhere > 0) || !hasLastingJobs(name, there, uses))
                .filter(machine ->
                        machine.proof != Proof.ONE_USER || (suspects.size() == 1 && isAlone(machine, there, uses)))
                .ifPresent(bad::add));
        return bad;
    }

    private static boolean failsAtOnce(List<Runs> there, double fewestFailures) {
        List<Runs> failed = failed(there);
        double failures = sum(failed, Runs::runs);
        return failures >= fewestFailures
                && sum(failed, Runs::jobs) >= FEWEST_JOBS
                && failures
                        >= NEARLY_ALL
                                * sum(
                                        there.stream()
                                                .filter(group -> group.end() != Runs.End.STILL_RUNNING)
                                                .toList(),
                                        Runs::runs)
                && sum(failed, Runs::seconds) <= Runs.QUICK_FAILURE_SECONDS * failures
                // A job that began since the failures did, and lasts, clears the machine. An older one says nothing.
                && there.stream()
                        .noneMatch(group -> group.end() == Runs.End.STILL_RUNNING
                                && failed.stream().anyMatch(bad -> group.lastAge() < bad.firstAge()));
    }

    private static boolean hasLastingJobs(String name, List<Runs> there, List<MachineUse> uses) {
        return there.stream().anyMatch(group -> group.end() == Runs.End.STILL_RUNNING)
                || uses.stream().anyMatch(use -> use.machine().equals(name) && use.lastingJobs() > 0);
    }

    private static Optional<BadMachine> judge(String name, List<Runs> there, List<Runs> elsewhere, boolean othersLast) {
        List<Runs> failed = failed(there);
        Set<String> users = failed.stream().map(Runs::user).collect(toSet());
        List<Runs> theirs =
                elsewhere.stream().filter(group -> users.contains(group.user())).toList();
        double failures = sum(failed, Runs::runs);
        double failedElsewhere = sum(failed(theirs), Runs::runs);
        double ranElsewhere = sum(theirs, Runs::runs);
        boolean anyWell =
                othersLast || elsewhere.stream().anyMatch(group -> !group.end().isFailure());
        if (ranElsewhere > 0 ? failedElsewhere > FEW * ranElsewhere : !anyWell) {
            return Optional.empty();
        }
        return Optional.of(new BadMachine(
                name,
                proofOf(failed, theirs),
                failures,
                sum(
                                there.stream()
                                        .filter(group -> group.end() != Runs.End.STILL_RUNNING)
                                        .toList(),
                                Runs::runs)
                        - failures,
                users.size(),
                sum(failed, Runs::seconds) / failures,
                failedElsewhere,
                ranElsewhere));
    }

    /** One person's broken jobs that churn through a free core leave the machine's other jobs running, whoever's they are. */
    private static boolean isAlone(BadMachine machine, List<Runs> there, List<MachineUse> uses) {
        return machine.others == 0
                && there.stream().allMatch(group -> group.end() == Runs.End.EXITED_BADLY)
                && uses.stream()
                        .anyMatch(use -> use.machine().equals(machine.name)
                                && use.slots() >= FEWEST_JOBS
                                && use.lastingJobs() == 0);
    }

    /** One user's jobs may differ in their input, so for them only a failure that is none of the job's own doing counts. */
    private static Proof proofOf(List<Runs> failed, List<Runs> elsewhere) {
        int alike = failed.stream()
                .collect(groupingBy(
                        group -> List.of(group.end(), group.code()), Collectors.mapping(Runs::user, toSet())))
                .values()
                .stream()
                .mapToInt(Set::size)
                .max()
                .orElse(0);
        boolean sameWorkDoesWell = failed.stream()
                .anyMatch(bad -> (alike > 1 || bad.end() == Runs.End.CAME_BACK)
                        && elsewhere.stream()
                                .anyMatch(good -> !good.end().isFailure()
                                        && (good.cluster() == bad.cluster()
                                                || (good.dag() > 0 && good.dag() == bad.dag()))));
        if (sameWorkDoesWell || alike > 2) {
            return Proof.SURE;
        }
        return alike > 1 ? Proof.TWO_USERS : Proof.ONE_USER;
    }

    private static List<Runs> failed(List<Runs> runs) {
        return runs.stream().filter(group -> group.end().isFailure()).toList();
    }

    private static double sum(List<Runs> runs, ToDoubleFunction<Runs> figure) {
        return runs.stream().mapToDouble(figure).sum();
    }
}
