package scheddtop.diagnosis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.sample.DaemonId;
import scheddtop.sample.State;

/** Turns what the rules detect into findings that begin and end, and remembers those that have ended. */
final class FindingLog {
    /** A trouble that is present, or lately was. */
    private static final class Episode {
        private final Rule rule;
        private final long since;
        private Detection latest;
        private Detection worst;
        private long until;

        /** When the rule last held, which may be after {@code until}. */
        private long heldAt;

        /** Whether it has lasted long enough to be a finding. */
        private boolean raised;

        private boolean holds;

        /** Whether its cause is deliberate, and always has been. */
        private boolean excused = true;

        private Optional<Finding.Link> cause = Optional.empty();

        Episode(Rule rule, Detection first, long now) {
            this.rule = rule;
            this.since = first.since().orElse(now);
            this.latest = first;
            this.worst = first;
        }

        void hold(Detection detection, RuleContext context) {
            // Once evidence shows whose trouble it is, the vaguer account is of no more use.
            worst = isOf(detection.trouble()) ? worst.worstWith(detection) : detection;
            latest = detection;
            heldAt = context.now();
            until = detection.until().orElse(heldAt);
            raised |= heldAt - since >= rule.minimumSeconds(context) * 1000;
            holds = true;
        }

        boolean isOf(Trouble trouble) {
            return latest.trouble().scope().equals(trouble.scope())
                    && latest.trouble().variant().equals(trouble.variant());
        }

        /** An alarm that has sunk to a note is over, and the note is told beside it. */
        boolean mayGoOnAs(Detection detection) {
            return !wasAlarm() || detection.severity() != Severity.NOTE;
        }

        boolean wasAlarm() {
            return raised && !excused && worst.severity() != Severity.NOTE;
        }

        Finding finding(DaemonId daemon) {
            return finding(daemon, holds ? Finding.Phase.ACTIVE : Finding.Phase.EASING);
        }

        Finding finding(DaemonId daemon, Finding.Phase phase) {
            Detection shown = phase == Finding.Phase.ACTIVE ? latest : worst;
            return new Finding(
                    rule.id(), daemon, raised && !excused ? shown : latest.asNote(), since, until, phase, cause);
        }
    }

    /** The evidence for a question comes within this. */
    private static final long WITHDRAWN_MILLIS = 15_000;

    private final int remembered;
    private final Map<DaemonId, List<Episode>> open = new HashMap<>();
    private final Deque<Finding> ended = new ArrayDeque<>();

    FindingLog(int remembered) {
        this.remembered = remembered;
    }

    /** Since when a rule has held for a daemon; nothing unless it did at the last sample. */
    OptionalLong holdingSince(DaemonId daemon, Rule rule) {
        for (Episode episode : open.getOrDefault(daemon, List.of())) {
            if (episode.holds && episode.rule.equals(rule)) {
                return OptionalLong.of(episode.since);
            }
        }
        return OptionalLong.empty();
    }

    /** Ends whatever a daemon had, as it is no longer watched. */
    void forget(DaemonId daemon) {
        open.getOrDefault(daemon, List.of()).forEach(episode -> end(episode, daemon));
        open.remove(daemon);
    }

    /** Takes all that one rule detects now. */
    void update(Rule rule, List<Detection> detections, RuleContext context) {
        DaemonId daemon = context.daemon().id();
        List<Episode> all = open.computeIfAbsent(daemon, id -> new ArrayList<>());
        if (all.isEmpty() && detections.isEmpty()) {
            return;
        }
        List<Episode> earlier = new ArrayList<>(all);
        earlier.removeIf(episode -> !episode.rule.equals(rule));
        List<Episode> gone = new ArrayList<>(earlier);
        gone.removeIf(episode -> detections.stream()
                .anyMatch(detection -> episode.isOf(detection.trouble()) && episode.mayGoOnAs(detection)));
        List<Episode> held = new ArrayList<>();
        for (Detection detection : detections) {
            Episode episode = earlier.stream()
                    .filter(known -> known.isOf(detection.trouble()) && known.mayGoOnAs(detection))
                    .findFirst()
                    .or(() -> takeRescoped(gone, detection))
                    .orElse(null);
            if (episode != null && rule.isEvent() && detection.since().orElse(context.now()) > episode.until) {
                end(episode, daemon);
                all.remove(episode);
                episode = null;
            }
            if (episode == null) {
                episode = new Episode(rule, detection, context.now());
                all.add(episode);
            }
            episode.hold(detection, context);
            held.add(episode);
        }
        earlier.removeAll(held);
        earlier.retainAll(all);
        for (Episode episode : earlier) {
            if (episode.holds) {
                episode.raised &=
                        !episode.latest.trouble().isProvisional() || context.now() - episode.since > WITHDRAWN_MILLIS;
                episode.until = Math.min(episode.until, Math.max(episode.since, rule.timeOfFigures(context)));
            }
            if (!episode.wasAlarm()
                    || context.now() - episode.heldAt >= context.threshold(Threshold.CLEAR_SECONDS) * 1000) {
                end(episode, daemon);
                all.remove(episode);
            }
            // A daemon that keeps us waiting has given no sign of getting better.
            episode.holds &= !rule.isEvent() && context.daemon().state() == State.UNRESPONSIVE;
        }
    }

    /** A trouble that evidence has narrowed from the daemon to a user or a cluster, or the reverse, is still the same. */
    private static Optional<Episode> takeRescoped(List<Episode> gone, Detection detection) {
        Trouble trouble = detection.trouble();
        Optional<Episode> same = gone.stream()
                .filter(episode -> episode.holds
                        && episode.mayGoOnAs(detection)
                        && (episode.latest.trouble().variant().equals(trouble.variant())
                                || episode.latest.trouble().getClass() != trouble.getClass())
                        && episode.latest.trouble().scope().overlaps(trouble.scope()))
                .findFirst();
        same.ifPresent(gone::remove);
        return same;
    }

    /** Notes the cause of each of a daemon's findings. One that is over keeps the cause that it had. */
    void relate(DaemonId daemon) {
        List<Episode> all = open.getOrDefault(daemon, List.of());
        if (all.isEmpty()) {
            return;
        }
        Map<Finding.Link, Finding.Link> causes = CausesAndEffects.of(
                all.stream().map(episode -> episode.finding(daemon)).toList());
        for (Episode episode : all) {
            Finding finding = episode.finding(daemon);
            if (finding.isOngoing() || episode.cause.isEmpty()) {
                episode.cause = Optional.ofNullable(causes.get(finding.link()));
            }
            episode.excused &= all.stream()
                    .anyMatch(other -> other.latest.trouble().isDeliberate()
                            && episode.cause.equals(
                                    Optional.of(other.finding(daemon).link())));
        }
    }

    private void end(Episode episode, DaemonId daemon) {
        if (episode.wasAlarm()) {
            ended.addLast(episode.finding(daemon, Finding.Phase.ENDED));
        }
        if (ended.size() > remembered) {
            ended.removeFirst();
        }
    }

    /**
     * A daemon's findings and notes, worst first, and in the order of the rules where that is equal. Someone who has
     * asked is also told, in notes, of what has not yet lasted long enough to be a finding.
     */
    List<Finding> current(DaemonId daemon, boolean asked, List<Rule> rules) {
        List<Episode> all = open.getOrDefault(daemon, List.of());
        if (all.isEmpty()) {
            return List.of();
        }
        return all.stream()
                .filter(episode -> episode.raised || (asked && episode.rule.isTellingWhenBrief()))
                .sorted(Comparator.comparingInt(episode -> rules.indexOf(episode.rule)))
                .map(episode -> episode.finding(daemon))
                .sorted(Finding.WORST_FIRST)
                .toList();
    }

    List<Finding> ended() {
        return List.copyOf(ended);
    }
}
