package scheddtop.diagnosis;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import scheddtop.diagnosis.Finding.Phase;
import scheddtop.sample.DaemonId;
import scheddtop.sample.State;

/** Turns the verdicts of rules into findings that begin and end, and remembers those that have ended. */
final class FindingLog {
    private static final int MAX_ENDED = 1_000;

    /** A rule that holds, or lately held, for one daemon. */
    private record Episode(Verdict latest, Verdict worst, long since, long lastSeen, boolean raised, boolean holds) {
        Finding finding(String rule, DaemonId daemon) {
            return new Finding(rule, daemon, latest, since, lastSeen, holds ? Phase.ACTIVE : Phase.EASING);
        }
    }

    private final List<Rule> rules;
    private final Map<DaemonId, Map<String, Episode>> episodes = new HashMap<>();
    private final Deque<Finding> ended = new ArrayDeque<>();

    FindingLog(List<Rule> rules) {
        this.rules = rules;
    }

    void examine(RuleContext context) {
        DaemonId daemon = context.daemon().id();
        Map<String, Episode> open = episodes.computeIfAbsent(daemon, id -> new HashMap<>());
        long now = context.now();
        for (Rule rule : rules) {
            Episode before = open.get(rule.id());
            Verdict verdict =
                    (before != null && before.holds() ? rule.recheck(context) : rule.check(context)).orElse(null);
            if (verdict != null) {
                long since = before == null ? now : before.since();
                Verdict worst = before == null
                                || verdict.severity().compareTo(before.worst().severity()) >= 0
                        ? verdict
                        : before.worst();
                boolean raised =
                        (before != null && before.raised()) || now - since >= rule.minimumSeconds(context) * 1000;
                open.put(rule.id(), new Episode(verdict, worst, since, now, raised, true));
            } else if (before != null
                    && before.raised()
                    && now - before.lastSeen() < context.limit(Threshold.CLEAR_SECONDS) * 1000) {
                // A daemon that keeps us waiting has given no sign of getting better.
                boolean holds = before.holds() && context.daemon().state() == State.UNRESPONSIVE;
                open.put(
                        rule.id(),
                        new Episode(before.latest(), before.worst(), before.since(), before.lastSeen(), true, holds));
            } else if (before != null) {
                open.remove(rule.id());
                if (before.raised()) {
                    remember(new Finding(
                            rule.id(), daemon, before.worst(), before.since(), before.lastSeen(), Phase.ENDED));
                }
            }
        }
    }

    /** A daemon's findings, worst first, and in the order of the rules where that is equal. */
    List<Finding> current(DaemonId daemon) {
        Map<String, Episode> open = episodes.getOrDefault(daemon, Map.of());
        if (open.isEmpty()) {
            return List.of();
        }
        return rules.stream()
                .flatMap(rule -> Stream.ofNullable(open.get(rule.id()))
                        .filter(Episode::raised)
                        .map(episode -> episode.finding(rule.id(), daemon)))
                .sorted(Finding.WORST_FIRST)
                .toList();
    }

    List<Finding> ended() {
        return List.copyOf(ended);
    }

    private void remember(Finding finding) {
        ended.addLast(finding);
        if (ended.size() > MAX_ENDED) {
            ended.removeFirst();
        }
    }
}
