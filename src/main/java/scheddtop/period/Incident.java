package scheddtop.period;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Finding;
import scheddtop.diagnosis.Load;
import scheddtop.diagnosis.RuleIds;
import scheddtop.sample.DaemonId;

/**
 * One trouble, as it was to whoever was there: a finding, or several that each tell of a slow daemon and follow closely.
 *
 * @param findings the worst first
 * @param load the heaviest load in that time, if there was one
 * @param peak the highest duty cycle in that time; NaN if none was measured
 */
public record Incident(
        DaemonId daemon, long since, long until, List<Finding> findings, Optional<Load> load, double peak) {
    private static final long SAME_TROUBLE_MILLIS = 20_000;

    /** The incidents of one daemon. */
    static List<Incident> of(DaemonSummary daemon, List<Finding> findings, List<Load> loads) {
        List<Incident> incidents = new ArrayList<>();
        List<Finding> slow = new ArrayList<>();
        for (Finding finding : findings.stream()
                .sorted(Comparator.comparingLong(Finding::since))
                .toList()) {
            if (!RuleIds.OF_A_SLOW_DAEMON.contains(finding.id())) {
                incidents.add(from(daemon, List.of(finding), List.of()));
                continue;
            }
            if (!slow.isEmpty() && finding.since() > endOf(slow) + SAME_TROUBLE_MILLIS) {
                incidents.add(from(daemon, slow, loads));
                slow.clear();
            }
            slow.add(finding);
        }
        if (!slow.isEmpty()) {
            incidents.add(from(daemon, slow, loads));
        }
        return incidents;
    }

    private static long endOf(List<Finding> findings) {
        return findings.stream().mapToLong(Finding::lastSeen).max().orElseThrow();
    }

    private static Incident from(DaemonSummary daemon, List<Finding> findings, List<Load> loads) {
        long until = endOf(findings);
        long since = findings.get(0).since();
        Comparator<Finding> worstFirst = Comparator.comparing(Finding::severity)
                .thenComparing(finding -> finding.advice().blamesAnyone())
                .thenComparingLong(finding -> finding.lastSeen() - finding.since())
                .reversed();
        return new Incident(
                daemon.id(),
                since,
                until,
                findings.stream().sorted(worstFirst).toList(),
                loads.stream()
                        .filter(load -> load.overlaps(since, until))
                        .max(Comparator.comparingDouble(load -> load.duty() * (load.until() - load.since()))),
                daemon.peak(since, Math.max(until, since + 1)));
    }

    public Finding worst() {
        return findings.get(0);
    }

    /** Whether it was still going on when the samples ended. */
    public boolean isOngoing() {
        return findings.stream()
                .anyMatch(finding ->
                        finding.isActive() && finding.verdict().until().isEmpty());
    }

    public List<String> ids() {
        return findings.stream().map(Finding::id).distinct().toList();
    }

    /** Everyone whom its findings blame, and those behind the load if that was the trouble. */
    public Advice blame() {
        return Stream.concat(
                        findings.stream().map(Finding::advice),
                        load.filter(any -> ids().contains(RuleIds.SATURATED)).map(Load::advice).stream())
                .map(Advice::inHindsight)
                .reduce(Advice.NONE, Advice::plus);
    }

    /** Such as "queries: poll.sh of user2". */
    public String brief() {
        String what = load.filter(any -> worst().id().equals(RuleIds.SATURATED))
                .map(heaviest -> "saturated by " + heaviest.cause().what())
                .orElse(worst().id());
        return (worst().advice().blamesAnyone() ? worst().advice() : blame()).after(what);
    }
}
