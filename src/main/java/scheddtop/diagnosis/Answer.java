package scheddtop.diagnosis;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.history.HistoryBucket;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Host;
import scheddtop.measure.stats.Metric;
import scheddtop.measure.stats.Metrics;
import scheddtop.measure.stats.Question;
import scheddtop.measure.stats.RunEnds;
import scheddtop.sample.State;
import scheddtop.text.TimeFormat;
import scheddtop.text.Unit;

/**
 * The answer to "why" for one daemon, in the order in which it is read.
 *
 * @param parts what is wrong, worst first, and then the notes; there is always one
 * @param limits what could not be looked at, each with what would bring it in reach
 */
public record Answer(List<Part> parts, List<Advice.Fact> figures, List<String> limits) {
    /** How long a finding that has ended is still worth telling of. */
    private static final long ENDED_MILLIS = 600_000;

    private static final double HEAVY_DUTY = 0.25;

    /**
     * One verdict with its evidence and commands.
     *
     * @param isTrouble false for what has ended, and for a load that is too light to harm anyone
     */
    public record Part(Severity severity, String verdict, Advice advice, boolean isTrouble) {
        static Part trouble(Severity severity, String verdict, Advice advice) {
            return new Part(severity, verdict, advice, true);
        }

        static Part remark(String verdict, Advice advice) {
            return new Part(Severity.NOTE, verdict, advice, false);
        }

        public boolean isTroubleOf(String user) {
            return isTrouble && advice.blames(user);
        }
    }

    public static Answer of(Daemon daemon, Assessment assessment) {
        long now = assessment.time();
        String name = daemon.id().shortName();
        List<Finding> active =
                assessment.findingsOf(daemon).stream().filter(Finding::isActive).toList();
        Optional<Explanation> load = assessment
                .explanationOf(daemon)
                .filter(why -> daemon.state().answers()
                        && active.stream().noneMatch(finding -> finding.id().equals(RuleIds.SATURATED)));
        List<Part> parts = new ArrayList<>();
        active.forEach(finding -> parts.add(Part.trouble(finding.severity(), finding.evidence(), finding.advice())));
        // A stall that fills the window is the load, and has just been told.
        load.filter(why -> why.duty() >= HEAVY_DUTY
                        && active.stream()
                                .noneMatch(finding -> finding.id().equals(RuleIds.STALL)
                                        && finding.advice().equals(why.advice())))
                .ifPresent(why -> parts.add(
                        Part.trouble(Severity.NOTE, name + " is " + why.sentence(Tense.PRESENT), why.advice())));
        assessment
                .notesOf(daemon)
                .forEach(note -> parts.add(Part.trouble(Severity.NOTE, note.evidence(), note.advice())));
        if (parts.isEmpty()) {
            parts.add(Part.remark(
                    load.map(why -> "Nothing is wrong with " + name + ". It is " + why.sentence(Tense.PRESENT))
                            .orElse(
                                    daemon.state().answers()
                                            ? daemon.whyNoBreakdown()
                                            : name + " is late in answering."),
                    Advice.NONE));
        }
        assessment.timeline().stream()
                .filter(finding -> finding.daemon().equals(daemon.id())
                        && !finding.isActive()
                        && now - finding.lastSeen() <= ENDED_MILLIS)
                .limit(3)
                .forEach(finding -> parts.add(ended(finding, daemon, now)));
        return new Answer(List.copyOf(parts), figures(daemon, assessment), limits(daemon, now));
    }

    /** What is remembered of an earlier moment. */
    public static Answer at(long moment, Daemon daemon, Assessment assessment) {
        String name = daemon.id().shortName();
        List<Finding> findings = assessment.findingsAt(moment, daemon);
        List<Part> parts = new ArrayList<>();
        findings.forEach(finding -> parts.add(Part.trouble(
                finding.severity(), finding.verdict().past(), finding.advice().inHindsight())));
        if (findings.stream().noneMatch(finding -> finding.id().equals(RuleIds.SATURATED))) {
            daemon.history()
                    .at(moment)
                    .flatMap(HistoryBucket::breakdown)
                    .ifPresent(then -> parts.add(Part.remark(
                            name + " was " + Cause.of(then).sentence(then, Tense.PAST),
                            assessment
                                    .loadAt(moment, daemon)
                                    .map(load -> load.advice().inHindsight())
                                    .orElse(Advice.NONE))));
        }
        return new Answer(
                parts.isEmpty()
                        ? List.of(Part.remark("Nothing was measured of " + name + " then.", Advice.NONE))
                        : List.copyOf(parts),
                daemon.history().at(moment).stream()
                        .map(then -> new Advice.Fact(
                                "jobs",
                                jobs(metric -> daemon.history().value(then, metric)),
                                new Origin("history", then.to())))
                        .toList(),
                List.of());
    }

    private static String jobs(ToDoubleFunction<Metric> read) {
        return Stream.of(Metrics.RUNNING, Metrics.IDLE, Metrics.HELD)
                .map(metric -> Unit.COUNT.format(read.applyAsDouble(metric)) + " "
                        + metric.title().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", "));
    }

    private static Part ended(Finding finding, Daemon daemon, long now) {
        Advice advice = finding.advice().inHindsight();
        double before = daemon.history()
                .breakdown(finding.since(), Math.max(finding.since() + 1, finding.lastSeen()))
                .map(Breakdown::duty)
                .orElse(NaN);
        if (!isNaN(before) && !isNaN(Metrics.DUTY.read(daemon, now))) {
            advice = advice.noting(
                    "busy",
                    Unit.SHARE.format(before) + " then, " + Unit.SHARE.format(Metrics.DUTY.read(daemon, now)) + " now",
                    new Origin("its ad", now - (long) (1000 * daemon.ageSeconds(now))));
        }
        return Part.remark(
                "Ended at " + TimeFormat.clock(finding.lastSeen()) + ", after "
                        + Unit.AGE.format((finding.lastSeen() - finding.since()) / 1000.0) + ": "
                        + finding.verdict().past(),
                advice);
    }

    private static List<Advice.Fact> figures(Daemon daemon, Assessment assessment) {
        long now = assessment.time();

        List<Advice.Fact> figures = new ArrayList<>();
        if (!isNaN(Metrics.TOTALS_AGE.read(daemon, now))) {
            figures.add(new Advice.Fact(
                    "jobs",
                    jobs(metric -> metric.read(daemon, now)),
                    new Origin(
                            daemon.liveJobs().isPresent() ? "user records" : "its last count",
                            now - (long) (1000 * Metrics.TOTALS_AGE.read(daemon, now)))));
        }
        RunEnds runs = daemon.latestRuns();
        if (runs.ended() > 0) {
            figures.add(new Advice.Fact(
                    "runs", runs.inWords(), new Origin("its ad", now - (long) (1000 * daemon.ageSeconds(now)))));
        }
        Host.of(daemon, now).filter(Host::isVisible).ifPresent(host -> {
            Origin origin = new Origin(Origin.PROC, host.time());
            figures.add(new Advice.Fact(
                    "schedd",
                    "pid " + host.pid() + ", " + Unit.BYTES.format(host.residentBytes())
                            + (isNaN(host.openFiles()) ? "" : ", " + Unit.count(host.openFiles(), "open file"))
                            + (host.shadowBytes() > 0 ? ", shadows " + Unit.BYTES.format(host.shadowBytes()) : ""),
                    origin));
            double blocked = host.blockedShare(daemon.history());
            if (daemon.state() == State.OK && Double.isFinite(blocked)) {
                figures.add(new Advice.Fact(
                        "time",
                        Unit.SHARE.format(host.cpuShare()) + " on a CPU, " + Unit.SHARE.format(host.runQueueShare())
                                + " waiting for one, " + Unit.SHARE.format(blocked) + " blocked",
                        origin));
            }
        });
        Question.of(daemon, now)
                .filter(question -> question.queries() > 0)
                .ifPresent(question -> figures.add(new Advice.Fact(
                        "asking",
                        "cost it " + Unit.count(question.queries(), "fork") + "; the answers took "
                                + Unit.SECONDS.format(question.seconds()),
                        new Origin(Origin.JOB_QUERY, question.time()))));
        return List.copyOf(figures);
    }

    private static List<String> limits(Daemon daemon, long now) {
        String host = Host.of(daemon, now)
                .map(
                        seen -> !seen.isVisible()
                                ? "Its process is hidden here, as by hidepid or a container; root on its machine would see it."
                                : seen.isSeenByRoot()
                                        ? ""
                                        : "As root this would also tell which client or file it waits for, and whose connections are its own.")
                .orElse("Run this on "
                        + daemon.ad()
                                .string("Machine")
                                .transform(machine -> machine.isEmpty() ? "its machine" : machine)
                        + " to see its process and its clients.");
        String queue = Question.of(daemon, now)
                .map(question -> question.answered() ? question.heldBack() : "Its queue has not answered yet.")
                .orElse("Nobody asked its queue at this time.");
        return Stream.of(host, queue).filter(limit -> !limit.isEmpty()).toList();
    }

    /** Every command, in the order shown. */
    public List<Advice.Command> commands() {
        return parts.stream()
                .flatMap(part -> part.advice().commands().stream())
                .distinct()
                .toList();
    }

    /** The same with only the parts that blame one user. */
    public Answer about(String user) {
        List<Part> theirs =
                parts.stream().filter(part -> part.isTroubleOf(user)).toList();
        return new Answer(
                theirs.isEmpty()
                        ? Stream.concat(
                                        Stream.of(Part.remark(
                                                "No trouble here is put down to " + Identity.account(user) + ".",
                                                Advice.NONE)),
                                        parts.stream())
                                .toList()
                        : theirs,
                figures,
                limits);
    }
}
