package scheddtop.period;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import scheddtop.diagnosis.finding.CausalChain;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.load.BusySpell;
import scheddtop.sample.DaemonId;

/**
 * One trouble, as it was to whoever was there: a finding with those that follow from it.
 *
 * @param findings the cause, and then its effects
 * @param load the heaviest load in that time, if the daemon was slow and had one
 * @param peak the highest duty cycle in that time; NaN if none was measured
 */
public record Incident(
        DaemonId daemon, long since, long until, List<Finding> findings, Optional<BusySpell> load, double peak) {
    private static final Set<Effect> OF_A_SLOW_DAEMON =
            Set.of(Effect.SATURATES, Effect.STALLS, Effect.SLOWS_CALLS, Effect.STOPS_ANSWERS);

    /** The incidents of one daemon. */
    static List<Incident> of(DaemonSummary daemon, List<Finding> findings, List<BusySpell> spells) {
        return CausalChain.of(findings).stream()
                .map(chain -> from(daemon, chain.all(), spells))
                .toList();
    }

    private static Incident from(DaemonSummary daemon, List<Finding> findings, List<BusySpell> spells) {
        long since = findings.stream().mapToLong(Finding::since).min().orElseThrow();
        long until = findings.stream().mapToLong(Finding::lastSeen).max().orElseThrow();
        boolean slow =
                findings.stream().anyMatch(finding -> OF_A_SLOW_DAEMON.stream().anyMatch(finding::has));
        return new Incident(
                daemon.id(),
                since,
                until,
                findings,
                spells.stream()
                        .filter(spell -> slow && spell.overlaps(since, until))
                        .max(Comparator.comparingDouble(spell -> spell.duty() * (spell.until() - spell.since()))),
                daemon.peak(since, Math.max(until, since + 1)));
    }

    public Finding cause() {
        return findings.get(0);
    }

    /** That of its worst finding. */
    public Severity severity() {
        return Collections.max(findings.stream().map(Finding::severity).toList());
    }

    /** Whether it was still going on when the samples ended. */
    public boolean isOngoing() {
        return findings.stream().anyMatch(Finding::isOngoing);
    }

    public List<String> ids() {
        return findings.stream().map(Finding::id).distinct().toList();
    }

    /** Everyone whom its findings blame, those of the cause first. */
    public Remedy blame() {
        return findings.stream().map(finding -> finding.remedy().culpritsOnly()).reduce(Remedy.NONE, Remedy::plus);
    }

    /** Such as "saturated by queries: poll.sh of user2". */
    public String brief() {
        return cause().remedy().after(cause().trouble().label(cause().id()));
    }
}
