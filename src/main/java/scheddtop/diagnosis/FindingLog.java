package scheddtop.diagnosis;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.diagnosis.Finding.Phase;
import scheddtop.sample.DaemonId;
import scheddtop.sample.State;

/** Turns the verdicts of rules into findings that begin and end, and remembers those that have ended. */
final class FindingLog {

    /**
     * A rule that holds, or lately held, for one daemon.
     *
     * @param heldAt when the rule last held, which may be after {@code until}
     * @param raised whether it has lasted long enough to be a finding
     */
    private record Episode(
            Verdict latest, Verdict worst, long since, long until, long heldAt, boolean raised, boolean holds) {
        Finding finding(String rule, DaemonId daemon, Phase phase) {
            return new Finding(
                    rule,
                    daemon,
                    !raised ? latest.asNote() : phase == Phase.ACTIVE ? latest : worst,
                    since,
                    until,
                    phase);
        }
    }

    private final List<Rule> rules;
    private final int limit;
    private final Map<DaemonId, Map<String, Episode>> episodes = new HashMap<>();
    private final Deque<Finding> ended = new ArrayDeque<>();

    FindingLog(List<Rule> rules, int limit) {
        this.limit = limit;
        this.rules = rules;
    }

    /** Since when a rule has held for a daemon; nothing unless it did at the last look. */
    OptionalLong holdingSince(DaemonId daemon, String rule) {
        Episode episode = episodes.getOrDefault(daemon, Map.of()).get(rule);
        return episode != null && episode.holds() ? OptionalLong.of(episode.since()) : OptionalLong.empty();
    }

    /** Ends whatever a daemon had, as it is no longer watched. */
    void forget(DaemonId daemon) {
        episodes.getOrDefault(daemon, Map.of()).forEach((rule, episode) -> end(rule, episode, daemon));
        episodes.remove(daemon);
    }

    /** Applies every rule, and returns the ids of those that hold. */
    Set<String> examine(RuleContext context) {
        Map<String, Episode> open = episodes.computeIfAbsent(context.daemon().id(), id -> new HashMap<>());
        for (Rule rule : rules) {
            Episode before = open.get(rule.id());
            Optional<Verdict> verdict = before != null && before.holds() ? rule.recheck(context) : rule.check(context);
            Episode after = verdict.isPresent()
                    ? held(rule, before, verdict.get(), context)
                    : before == null ? null : quiet(rule, before, context);
            if (after != null) {
                open.put(rule.id(), after);
            } else if (before != null) {
                open.remove(rule.id());
            }
        }
        return open.isEmpty()
                ? Set.of()
                : open.entrySet().stream()
                        .filter(entry -> entry.getValue().holds())
                        .map(Map.Entry::getKey)
                        .collect(Collectors.toUnmodifiableSet());
    }

    private Episode held(Rule rule, @Nullable Episode before, Verdict verdict, RuleContext context) {
        long now = context.now();
        long since = verdict.since().orElse(now);
        Verdict worst = verdict;
        boolean raised = false;
        if (before != null && rule.isEvent() && since > before.until()) {
            end(rule.id(), before, context.daemon().id());
        } else if (before != null) {
            since = before.since();
            worst = before.worst().worstWith(verdict);
            raised = before.raised();
        }
        raised |= now - since >= rule.minimumSeconds(context) * 1000;
        return new Episode(verdict, worst, since, verdict.until().orElse(now), now, raised, true);
    }

    private @Nullable Episode quiet(Rule rule, Episode before, RuleContext context) {
        if (!before.raised()
                || before.worst().severity() == Severity.NOTE
                || (before.holds()
                        && rule.isExplainedAway(
                                before.finding(rule.id(), context.daemon().id(), Phase.EASING), context))) {
            return null;
        }
        if (context.now() - before.heldAt() >= context.limit(Threshold.CLEAR_SECONDS) * 1000) {
            end(rule.id(), before, context.daemon().id());
            return null;
        }
        // A daemon that keeps us waiting has given no sign of getting better.
        boolean holds = before.holds() && !rule.isEvent() && context.daemon().state() == State.UNRESPONSIVE;
        return new Episode(
                before.latest(), before.worst(), before.since(), before.until(), before.heldAt(), true, holds);
    }

    private void end(String rule, Episode episode, DaemonId daemon) {
        if (episode.raised() && episode.worst().severity() != Severity.NOTE) {
            ended.addLast(episode.finding(rule, daemon, Phase.ENDED));
        }
        if (ended.size() > limit) {
            ended.removeFirst();
        }
    }

    /**
     * A daemon's findings and notes, worst first, and in the order of the rules where that is equal. Someone who has
     * asked is also told, in notes, of what has not yet lasted long enough to be a finding.
     */
    List<Finding> current(DaemonId daemon, boolean asked) {
        Map<String, Episode> open = episodes.getOrDefault(daemon, Map.of());
        if (open.isEmpty()) {
            return List.of();
        }
        return rules.stream()
                .flatMap(rule -> Stream.ofNullable(open.get(rule.id()))
                        .filter(episode -> episode.raised() || (asked && rule.isTellingWhenBrief()))
                        .map(episode ->
                                episode.finding(rule.id(), daemon, episode.holds() ? Phase.ACTIVE : Phase.EASING)))
                .sorted(Finding.WORST_FIRST)
                .toList();
    }

    List<Finding> ended() {
        return List.copyOf(ended);
    }
}
