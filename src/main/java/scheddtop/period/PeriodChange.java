package scheddtop.period;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.history.Aggregate;
import scheddtop.sample.DaemonId;
import scheddtop.text.Unit;

/**
 * How one daemon differs between an earlier period and a later one.
 *
 * @param parts the causes and users whose share of all the time moved, the largest move first
 * @param ended the kinds of finding that only the earlier period has
 * @param began those that only the later has
 * @param settings those that differ between the ends of the two
 */
public record PeriodChange(
        DaemonId daemon,
        double dutyBefore,
        double dutyAfter,
        List<Part> parts,
        List<String> ended,
        List<String> began,
        List<String> remaining,
        List<SettingChange> settings) {
    /** A smaller move is noise. */
    private static final double NOTABLE = 0.05;

    /** One cause's or one user's share of all the time. */
    public record Part(String name, boolean isUser, double before, double after) {
        double size() {
            return Math.abs(after - before);
        }
    }

    /** The daemons of either period that changed or are still in trouble, the most changed first. */
    public static List<PeriodChange> between(PeriodSummary before, PeriodSummary after) {
        return Stream.concat(before.daemons().stream(), after.daemons().stream())
                .map(DaemonSummary::id)
                .distinct()
                .map(daemon -> of(daemon, before, after))
                .filter(change -> change.size() >= NOTABLE || !change.remaining.isEmpty())
                .sorted(Comparator.comparingDouble(PeriodChange::size).reversed())
                .toList();
    }

    private static PeriodChange of(DaemonId daemon, PeriodSummary before, PeriodSummary after) {
        Workload earlier = workloadOf(daemon, before);
        Workload later = workloadOf(daemon, after);
        List<String> had = idsOf(daemon, before, finding -> true);
        // A trouble that reaches from the earlier period into the later, and stops there, has ended.
        List<String> has = idsOf(
                daemon,
                after,
                finding -> finding.since() > before.period().to()
                        || finding.isActive()
                        || finding.lastSeen() >= after.period().to());
        List<Part> parts = Stream.concat(
                        parts(earlier, later, Workload::byCause, Activity::label, false),
                        parts(earlier, later, Workload::byUser, Identity::account, true))
                .filter(part -> part.size() >= NOTABLE)
                .sorted(Comparator.comparingDouble(Part::size).reversed())
                .toList();
        return new PeriodChange(
                daemon,
                earlier.duty(),
                later.duty(),
                parts,
                had.stream().filter(id -> !has.contains(id)).toList(),
                has.stream().filter(id -> !had.contains(id)).toList(),
                had.stream().filter(has::contains).toList(),
                SettingChange.between(settingsOf(daemon, before), settingsOf(daemon, after)));
    }

    private static <K> Stream<Part> parts(
            Workload before,
            Workload after,
            Function<Workload, Map<K, Double>> sums,
            Function<K, String> name,
            boolean isUser) {
        return Stream.of(before, after)
                .flatMap(workload -> sums.apply(workload).keySet().stream())
                .distinct()
                .map(key -> new Part(
                        name.apply(key),
                        isUser,
                        sums.apply(before).getOrDefault(key, 0.0) / before.seconds(),
                        sums.apply(after).getOrDefault(key, 0.0) / after.seconds()));
    }

    private static Map<String, String> settingsOf(DaemonId daemon, PeriodSummary summary) {
        return summary.daemons().stream()
                .filter(one -> one.id().equals(daemon))
                .map(one -> one.configuration().values())
                .findAny()
                .orElse(Map.of());
    }

    private static Workload workloadOf(DaemonId daemon, PeriodSummary summary) {
        return summary.daemons().stream()
                .filter(one -> one.id().equals(daemon))
                .map(DaemonSummary::workload)
                .findAny()
                .orElse(Workload.NONE);
    }

    private static List<String> idsOf(DaemonId daemon, PeriodSummary summary, Predicate<Finding> counted) {
        return summary.incidentsOf(daemon).stream()
                .flatMap(incident -> incident.findings().stream())
                .filter(counted)
                .filter(finding -> summary.period().overlaps(finding.since(), finding.lastSeen()))
                .map(Finding::id)
                .distinct()
                .toList();
    }

    private double size() {
        double moved =
                parts.stream().mapToDouble(Part::size).reduce(Math.abs(dutyAfter - dutyBefore), Aggregate.HIGHEST::of);
        return (Double.isNaN(moved) ? 0 : moved)
                + (ended.isEmpty() && began.isEmpty() ? 0 : 1)
                + (settings.isEmpty() ? 0 : 2);
    }

    /** Such as "ap1 went from 97% to 4% busy. No longer: saturated." */
    public String sentence() {
        String load = Double.isNaN(dutyBefore + dutyAfter)
                ? " was not measured in the " + (Double.isNaN(dutyAfter) ? "later" : "earlier") + " period."
                : Math.abs(dutyAfter - dutyBefore) < NOTABLE
                        ? " stayed about " + Unit.SHARE.format(dutyAfter) + " busy."
                        : " went from " + Unit.SHARE.format(dutyBefore) + " to " + Unit.SHARE.format(dutyAfter)
                                + " busy.";
        String tuned = settings.isEmpty()
                ? ""
                : " changed " + settings.stream().map(SettingChange::toString).collect(joining(", ")) + ". It";
        return daemon.shortName()
                + tuned
                + load
                + Stream.of(Map.entry("Ended", ended), Map.entry("New", began), Map.entry("Still there", remaining))
                        .filter(group -> !group.getValue().isEmpty())
                        .map(group -> " " + group.getKey() + ": " + String.join(", ", group.getValue()) + ".")
                        .collect(joining());
    }
}
