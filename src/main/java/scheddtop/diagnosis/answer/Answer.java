package scheddtop.diagnosis.answer;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.Stream;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.diagnosis.blame.Suspects;
import scheddtop.diagnosis.finding.CausalChain;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.load.BusyWindow;
import scheddtop.diagnosis.load.Cause;
import scheddtop.diagnosis.load.Load;
import scheddtop.diagnosis.waiting.Waiting;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.history.HistoryBucket;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metrics;
import scheddtop.text.TimeFormat;
import scheddtop.text.Unit;

/**
 * The answer to "why" for one daemon, in the order in which it is read.
 *
 * @param parts what is wrong, worst first and each cause before its effects, and then the notes; there is always one
 * @param waiting why its jobs wait, if someone has asked
 * @param outOfReach what could not be looked at, each with what would bring it in reach
 */
public record Answer(List<Part> parts, Optional<Waiting> waiting, List<Remedy.Fact> figures, List<String> outOfReach) {
    /** How long a finding that has ended is still worth telling of. */
    private static final long ENDED_MILLIS = 600_000;

    public enum Kind {
        TROUBLE,
        /** It follows from the nearest trouble above it. */
        EFFECT,
        /** It has ended, or is too light to harm anyone. */
        REMARK
    }

    /** One sentence with its evidence and commands. */
    public record Part(Kind kind, Severity severity, String sentence, Remedy remedy) {
        static Part remark(String sentence, Remedy remedy) {
            return new Part(Kind.REMARK, Severity.NOTE, sentence, remedy);
        }

        public boolean isTroubleOf(String user) {
            return kind != Kind.REMARK && remedy.blames(user);
        }
    }

    public static Answer of(Daemon daemon, PoolStatus status) {
        String name = daemon.id().shortName();
        List<Finding> active = Stream.concat(
                        status.findingsOf(daemon).stream().filter(Finding::isActive), status.notesOf(daemon).stream())
                .toList();
        Optional<BusyWindow> busy =
                status.busyWindowOf(daemon).filter(window -> daemon.state().answers());
        List<Load> loads =
                new ArrayList<>(busy.map(window -> untoldLoads(window, active)).orElse(List.of()));
        List<Part> parts = new ArrayList<>();
        for (CausalChain chain : CausalChain.of(active)) {
            // A load matters more than a note does.
            if (chain.worst().severity() == Severity.NOTE) {
                busy.ifPresent(window -> tell(loads, load -> load.explainedBy().isEmpty(), window, daemon, parts));
            }
            Remedy told = Remedy.NONE;
            for (Finding finding : chain.all()) {
                parts.add(new Part(
                        finding.equals(chain.cause()) ? Kind.TROUBLE : Kind.EFFECT,
                        finding.severity(),
                        finding.evidence(),
                        withPastEffects(finding, status.findingsOf(daemon)).beyond(told)));
                told = told.plus(finding.remedy());
            }
            busy.ifPresent(window -> tell(
                    loads,
                    load -> chain.all().stream()
                            .anyMatch(finding -> load.explainedBy().equals(Optional.of(finding.id()))),
                    window,
                    daemon,
                    parts));
        }
        busy.ifPresent(window -> tell(loads, load -> true, window, daemon, parts));
        Optional<Waiting> waiting = status.waitingAt(daemon);
        waiting.flatMap(Waiting::asked).ifPresent(asked -> {
            parts.removeIf(part -> part.severity() == Severity.NOTE);
            parts.add(0, Part.remark(asked.sentence(), asked.remedy()));
        });
        if (parts.isEmpty()) {
            boolean jobsWait = waiting.map(Waiting::jobs).orElseGet(() -> Metrics.IDLE.read(daemon, status.time())) > 0;
            parts.add(Part.remark(
                    busy.map(window -> (jobsWait ? name + "'s schedd is healthy" : "Nothing is wrong with " + name)
                                    + ". It is " + window.sentence(window.main(), Tense.PRESENT))
                            .orElse(
                                    daemon.state().answers()
                                            ? daemon.whyNoBreakdown()
                                            : name + " is late in answering."),
                    Remedy.NONE));
        }
        status.timeline().stream()
                .filter(finding -> finding.daemon().equals(daemon.id())
                        && !finding.isActive()
                        && !isOfActive(finding, active)
                        && status.time() - finding.lastSeen() <= ENDED_MILLIS)
                .limit(Suspects.MOST_NAMED)
                .forEach(finding -> parts.add(ended(finding, daemon, status.time())));
        boolean troubled = parts.size() > 1 || parts.get(0).kind() != Kind.REMARK;
        return new Answer(
                List.copyOf(parts),
                waiting,
                Figures.of(daemon, troubled, status.time()),
                OutOfReach.of(daemon, status));
    }

    /** A stall is told once it is over, and its culprit was seen during the silence that it caused. */
    private static Remedy withPastEffects(Finding cause, List<Finding> all) {
        return all.stream()
                .filter(effect -> !effect.isActive() && isOfActive(effect, List.of(cause)))
                .map(effect -> effect.remedy().culpritsOnly())
                .reduce(cause.remedy(), Remedy::plus);
    }

    private static boolean isOfActive(Finding effect, List<Finding> active) {
        return active.stream().anyMatch(cause -> effect.explainedBy().equals(Optional.of(cause.link())));
    }

    /** The heavy loads but for the largest, if a finding of saturation or of the stall that it is has told that. */
    private static List<Load> untoldLoads(BusyWindow window, List<Finding> active) {
        if (!window.isHeavy()) {
            return List.of();
        }
        boolean told = active.stream()
                .anyMatch(finding -> finding.has(Effect.SATURATES)
                        || (finding.has(Effect.STALLS)
                                && window.main().symptomOf().contains(Effect.STALLS)));
        return window.loads().stream()
                .skip(told ? 1 : 0)
                .filter(load -> !load.symptomOf().contains(Effect.STALLS) || load.equals(window.main()))
                .toList();
    }

    /** Moves some of the loads into the answer. */
    private static void tell(
            List<Load> loads, Predicate<Load> which, BusyWindow window, Daemon daemon, List<Part> parts) {
        String name = daemon.id().shortName();
        for (Load load : loads.stream().filter(which).toList()) {
            OptionalDouble since = window.dutySinceEndOf(load, daemon);
            if (since.isPresent()) {
                parts.add(Part.remark(
                        name + " is " + Unit.SHARE.format(since.getAsDouble()) + " busy now. Just before, it was "
                                + window.sentence(load, Tense.PAST),
                        load.remedy().culpritsOnly()));
                continue;
            }
            boolean effect = load.explainedBy().isPresent() && !parts.isEmpty();
            parts.add(new Part(
                    effect ? Kind.EFFECT : Kind.TROUBLE,
                    Severity.NOTE,
                    name + " is " + window.sentence(load, Tense.PRESENT),
                    effect ? Remedy.NONE : load.remedy()));
        }
        loads.removeIf(which);
    }

    /** What is remembered of an earlier moment. */
    public static Answer at(long moment, Daemon daemon, PoolStatus status) {
        String name = daemon.id().shortName();
        List<Finding> findings = status.findingsAt(moment, daemon);
        List<Part> parts = new ArrayList<>();
        for (CausalChain chain : CausalChain.of(findings)) {
            for (Finding finding : chain.all()) {
                parts.add(new Part(
                        finding.equals(chain.cause()) ? Kind.TROUBLE : Kind.EFFECT,
                        finding.severity(),
                        finding.inThePast(),
                        finding.remedy().culpritsOnly()));
            }
        }
        Optional<HistoryBucket> then = daemon.history().at(moment);
        if (findings.stream().noneMatch(finding -> finding.has(Effect.SATURATES))) {
            then.flatMap(HistoryBucket::breakdown)
                    .ifPresent(busy -> parts.add(Part.remark(
                            name + " was " + Cause.of(busy).sentence(busy, Tense.PAST),
                            status.spellAt(moment, daemon)
                                    .map(spell -> spell.remedy().culpritsOnly())
                                    .orElse(Remedy.NONE))));
        }
        if (parts.isEmpty()) {
            parts.add(Part.remark("Nothing was measured of " + name + " then.", Remedy.NONE));
        }
        return new Answer(
                List.copyOf(parts),
                Optional.empty(),
                then.stream()
                        .map(bucket -> new Remedy.Fact(
                                "jobs",
                                Figures.jobs(metric -> daemon.history().value(bucket, metric)),
                                new Origin("history", bucket.to())))
                        .toList(),
                List.of());
    }

    private static Part ended(Finding finding, Daemon daemon, long now) {
        Remedy remedy = finding.remedy().culpritsOnly();
        double before = daemon.history()
                .breakdown(finding.since(), Math.max(finding.since() + 1, finding.lastSeen()))
                .map(Breakdown::duty)
                .orElse(Double.NaN);
        double duty = Metrics.DUTY.read(daemon, now);
        if (Double.isFinite(before + duty)) {
            remedy = remedy.noting(
                    "busy",
                    Unit.SHARE.format(before) + " then, " + Unit.SHARE.format(duty) + " now",
                    Figures.originOfAd(daemon, now));
        }
        return Part.remark(
                "Ended at " + TimeFormat.clock(finding.lastSeen()) + ", after "
                        + Unit.AGE.format((finding.lastSeen() - finding.since()) / 1000.0) + ": " + finding.inThePast(),
                remedy);
    }

    /** Every command, in the order shown. */
    public List<Remedy.Command> commands() {
        return Stream.concat(
                        parts.stream().flatMap(part -> part.remedy().commands().stream()),
                        waiting.stream().flatMap(reasons -> reasons.commands().stream()))
                .distinct()
                .toList();
    }

    /** The same with only the parts that blame one user, and with their waiting and held jobs. */
    public Answer about(String user) {
        List<Part> theirs = new ArrayList<>(parts);
        theirs.removeIf(part -> !part.isTroubleOf(user));
        if (theirs.isEmpty()) {
            theirs.add(Part.remark(Identity.account(user) + " causes no trouble here.", Remedy.NONE));
            theirs.addAll(parts);
        }
        Optional<Waiting> ofUser = waiting.map(all -> all.about(user));
        return new Answer(
                List.copyOf(theirs),
                ofUser,
                ofUser.map(Waiting::heldFacts).filter(held -> !held.isEmpty()).orElse(figures),
                outOfReach);
    }
}
