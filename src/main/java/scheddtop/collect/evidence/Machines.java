package scheddtop.collect.evidence;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.classad.Literals;
import scheddtop.collect.cedar.AdType;
import scheddtop.collect.cedar.Query;
import scheddtop.sample.topic.MachineUse;
import scheddtop.sample.topic.Runs;

/** Asks the collector what else runs on the machines with the most failed runs. It costs the schedd nothing. */
final class Machines {
    private static final int MOST_ASKED = 5;

    private Machines() {}

    static List<MachineUse> fetch(Round round) {
        Map<String, Double> failures = new HashMap<>();
        Stream.of(Runs.LEFT_THE_QUEUE, Runs.STILL_QUEUED)
                .flatMap(topic -> round.known(topic).stream())
                .filter(runs -> runs.end().isFailure() && !runs.machine().isEmpty())
                .forEach(runs -> failures.merge(runs.machine(), runs.runs(), Double::sum));
        List<String> worst = failures.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(MOST_ASKED)
                .map(Map.Entry::getKey)
                .toList();
        String hosts = worst.stream()
                .map(name -> "Machine == " + Literals.quote(name.substring(name.lastIndexOf('@') + 1)))
                .collect(Collectors.joining(" || "));
        List<Ad> slots = worst.isEmpty()
                ? List.of()
                : round.askCollector(Query.of(AdType.STARTD)
                        .where(hosts)
                        .select(List.of("Name", "Activity", "JobStart", "MyCurrentTime")));
        return worst.stream()
                .map(machine -> use(
                        machine,
                        slots.stream()
                                .filter(slot -> RunQueries.machineOf(slot.string("Name"))
                                        .equals(machine))
                                .toList()))
                .toList();
    }

    /** A slot's ad may be minutes old, so a job that it shows only just begun may be one of the failures, or may have lasted. */
    private static MachineUse use(String machine, List<Ad> slots) {
        return new MachineUse(machine, slots.size(), (double) slots.stream()
                .filter(slot -> slot.string("Activity").equals("Busy")
                        && slot.number("MyCurrentTime") - slot.number("JobStart") >= Runs.BRIEF_SECONDS)
                .count());
    }
}
