package scheddtop.diagnosis.rule;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import scheddtop.diagnosis.blame.BadMachine;
import scheddtop.diagnosis.blame.HoldBlame;
import scheddtop.diagnosis.blame.JobBlame;
import scheddtop.diagnosis.blame.RecentRuns;
import scheddtop.diagnosis.blame.ToolLines;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Scope;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.stats.Metrics;
import scheddtop.sample.topic.HeldGroup;
import scheddtop.sample.topic.Runs;
import scheddtop.text.Unit;

/** Sorts failed runs by what they follow: a machine, the site's policy, one piece of work, or nothing that can be told. */
final class FailureSources {
    /** When this many people's runs fail in the same way, it is something that they share. */
    private static final int USERS_ALIKE = 3;

    /** A hold reason gives the system's number for a disk that is full or failing. */
    private static final Pattern STORAGE_ERROR = Pattern.compile("\\(errno[ =](5|28)\\b");

    record OnMachine(BadMachine machine) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + "'s jobs" + tense.of("fail", "failed") + "on one machine: "
                    + Unit.COUNT.format(machine.failures()) + " of "
                    + Unit.count(machine.failures() + machine.others(), "run") + " on " + machine.name()
                    + " failed within " + Unit.AGE.format(Math.max(1, machine.typicalSeconds())) + ", for "
                    + Unit.count(machine.users(), "user") + ". "
                    + (machine.ranElsewhere() > 0
                            ? "Elsewhere " + Unit.COUNT.format(machine.failedElsewhere()) + " of "
                                    + Unit.COUNT.format(machine.ranElsewhere()) + " did."
                            : "Elsewhere jobs" + tense.of("run", "ran") + "on.");
        }

        @Override
        public Scope scope() {
            return new Scope.OfMachine(machine.name());
        }

        @Override
        public Set<Effect> effects() {
            return Set.of(Effect.FAILS_RUNS);
        }

        /** Jobs that do well there may be found a moment later. */
        @Override
        public boolean isProvisional() {
            return true;
        }

        @Override
        public double size() {
            return machine.failures();
        }
    }

    /** Runs that failed in one way. {@code whose} follows the word "runs". */
    record Alike(Scope scope, String whose, Runs.End end, long code, double runs) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            String how = switch (end) {
                case HELD -> code == HeldGroup.BY_SITE_POLICY ? "were held by the site's policy" : "ended in a hold";
                case RETRIED -> "exited with code " + code + " and went round again";
                default -> "came back without having run";
            };
            return daemon + "'s jobs" + tense.of("keep", "kept") + "failing: " + Unit.count(runs, "run") + " " + whose
                    + " " + how + ".";
        }

        @Override
        public Set<Effect> effects() {
            return end == Runs.End.HELD ? Set.of(Effect.FAILS_RUNS, Effect.HOLDS_JOBS) : Set.of(Effect.FAILS_RUNS);
        }

        @Override
        public boolean isProvisional() {
            return true;
        }

        @Override
        public double size() {
            return runs;
        }

        @Override
        public String variant() {
            return end + " " + code;
        }
    }

    private FailureSources() {}

    /** Takes whether the counters show runs failing, or ending at once, just now. */
    static List<Detection> machines(RecentRuns recent, boolean goingOn, RuleContext context) {
        List<Detection> found = new ArrayList<>();
        for (BadMachine machine : recent.badMachines()) {
            boolean sure = machine.proof() == BadMachine.Proof.SURE;
            Origin origin = context.known(Runs.STILL_QUEUED)
                    .map(queue -> Origin.jobQuery(queue.time()))
                    .orElse(new Origin("history", context.timeOf(Runs.LEFT_THE_QUEUE)));
            Remedy remedy = Remedy.of(
                            sure
                                    ? "The jobs are sound; its StarterLog has each error."
                                    : "Nothing runs well there, but it may yet be the jobs. Their error files, or its StarterLog, would settle it.")
                    .blaming(Culprit.Kind.MACHINE, machine.name(), "where nearly every run fails", origin);
            // A master knows only its one startd by that command, so a second startd on a host is left to a person.
            if (sure && machine.ranElsewhere() > 0 && !machine.name().contains("@")) {
                remedy = remedy.curedBy(
                        ToolLines.inPool("condor_off", context, "-peaceful", "-startd", "-name", machine.name()),
                        "takes it out; running jobs finish");
            }
            double age = (context.now() - origin.time()) / 1000.0;
            boolean lately = recent.all().stream()
                    .anyMatch(runs ->
                            runs.machine().equals(machine.name()) && runs.lastAge() + age <= 3 * Runs.BRIEF_SECONDS);
            if (goingOn || lately) {
                found.add(Detection.warning(new OnMachine(machine), remedy));
            }
        }
        return found;
    }

    /** The failures of jobs that are still in the queue, other than those on bad machines. */
    static List<Detection> others(RecentRuns recent, Severity severity, RuleContext context) {
        double fewest = context.threshold(Threshold.FAILING_RUNS);
        Map<List<Object>, List<Runs>> byWay = new LinkedHashMap<>();
        for (Runs runs : recent.all()) {
            if (runs.end().isFailure()
                    && runs.end() != Runs.End.EXITED_BADLY
                    && !recent.isOnBadMachine(runs)
                    && !(runs.end() == Runs.End.CAME_BACK
                            && !recent.badMachines().isEmpty())) {
                byWay.computeIfAbsent(List.of(runs.end(), runs.code()), way -> new ArrayList<>())
                        .add(runs);
            }
        }
        List<Detection> found = new ArrayList<>();
        for (List<Runs> alike : byWay.values()) {
            Runs all = alike.stream().reduce(Runs::plus).orElseThrow();
            if (all.runs() < fewest) {
                continue;
            }
            if (followsTheJobs(alike, recent)) {
                for (Runs work : RecentRuns.byWork(alike.stream(), fewest)) {
                    if (work.runs() >= fewest && recent.mayBeTheMachines(work)) {
                        found.add(ofWorkOrMachine(work, severity, context));
                    } else if (work.runs() >= fewest && work.runs() > recent.wellLike(work)) {
                        found.add(ofWork(work, severity, context));
                    }
                }
            } else {
                found.add(ofNobody(all, users(alike), severity, context));
            }
        }
        return found;
    }

    /** A job that never got to run may be any machine's victim, unless other people's jobs do well just there. */
    private static boolean followsTheJobs(List<Runs> alike, RecentRuns recent) {
        Runs any = alike.get(0);
        if (isBySitePolicy(any)
                || alike.stream()
                        .anyMatch(runs -> STORAGE_ERROR.matcher(runs.reason()).find())
                || users(alike) >= USERS_ALIKE) {
            return false;
        }
        return any.end() != Runs.End.CAME_BACK
                || recent.all().stream()
                        .anyMatch(good -> !good.end().isFailure()
                                && alike.stream().anyMatch(bad -> bad.machine().equals(good.machine())));
    }

    private static boolean isBySitePolicy(Runs runs) {
        return runs.end() == Runs.End.HELD && runs.code() == HeldGroup.BY_SITE_POLICY;
    }

    private static long users(List<Runs> runs) {
        return runs.stream().map(Runs::user).distinct().count();
    }

    private static Detection ofNobody(Runs all, long users, Severity severity, RuleContext context) {
        Origin origin = Origin.jobQuery(context.timeOf(Runs.STILL_QUEUED));
        Remedy remedy;
        if (isBySitePolicy(all)) {
            remedy = Remedy.of("If it is not meant to, correct the policy and release the jobs.")
                    .plus(HoldBlame.sitePolicy(all.reason(), "which holds running jobs", origin, context));
        } else {
            remedy = Remedy.of(
                    all.end() != Runs.End.CAME_BACK || users >= USERS_ALIKE
                            ? "They fail alike, so look for something that they share, such as storage."
                            : "No run is known to do well there, so the execution points may be at fault; the ShadowLog has each error.");
            remedy = all.machine().isEmpty()
                    ? remedy
                    : remedy.noting("perhaps", all.machine() + ", where they all ran", origin);
        }
        return Detection.of(
                context.idleForSlots() > 0 || context.metric(Metrics.RUNNING) > 0 ? severity : Severity.NOTE,
                new Alike(
                        new Scope.OfDaemon(),
                        "of " + Unit.count((double) users, "user"),
                        all.end(),
                        all.code(),
                        all.runs()),
                all.reason().isEmpty() ? remedy : remedy.noting("reason", all.reason(), origin));
    }

    private static Detection ofWorkOrMachine(Runs work, Severity severity, RuleContext context) {
        Origin origin = Origin.jobQuery(context.timeOf(Runs.STILL_QUEUED));
        Remedy remedy = Remedy.of(
                        "The same jobs do well on other machines. Their error files, or its StarterLog, would tell whether it is that machine or their input.")
                .noting("perhaps", work.machine() + ", where they all ran", origin);
        return Detection.of(
                severity,
                new Alike(
                        JobBlame.scopeOf(work, work.dag(), context),
                        "on " + work.machine(),
                        work.end(),
                        work.code(),
                        work.runs()),
                work.reason().isEmpty() ? remedy : remedy.noting("reason", work.reason(), origin));
    }

    private static Detection ofWork(Runs work, Severity severity, RuleContext context) {
        boolean held = work.end() == Runs.End.HELD;
        boolean known = work.cluster() + work.dag() > 0;
        boolean released = held && work.runs() >= 2 * work.jobs();
        String afterHold = released
                ? "A release policy sends them round again, so mend what the hold reason names."
                : "Mend what the hold reason names, then release the jobs.";
        Remedy remedy = Remedy.of(held ? afterHold : "Their error files and logs say why.")
                .plus(JobBlame.jobs(
                        work,
                        work.dag(),
                        "with " + Unit.count(work.runs(), "failed run")
                                + (held ? ": " + HoldBlame.reasonOf(work.code(), work.reason()) : ""),
                        Origin.jobQuery(context.timeOf(Runs.STILL_QUEUED)),
                        context));
        boolean moreToCome = !held
                || released
                || (known
                        ? JobBlame.hasUnstarted(work.cluster(), work.dag(), context)
                        : context.users().stream()
                                .anyMatch(user ->
                                        user.isNamed(work.user()) && user.jobs().idle() > 0));
        if (known && released) {
            remedy = remedy.changing(
                    ToolLines.where(
                            JobBlame.selecting(work.cluster(), work.dag()),
                            "condor_qedit",
                            context,
                            "PeriodicRelease",
                            "false"),
                    "keeps them held, unless the policy is the site's");
        } else if (known && moreToCome) {
            // A job that goes round is hardly ever idle, and one that has only just begun again has nothing to lose.
            String unstarted = held
                    ? "JobStatus == 1"
                    : "(JobStatus == 1 || JobStatus == 2 && NumShadowStarts > 2 && time() - EnteredCurrentStatus < "
                            + (long) Runs.BRIEF_SECONDS + ")";
            remedy = remedy.curedBy(
                    ToolLines.where(
                            JobBlame.toHold(work.cluster(), work.dag(), unstarted, context), "condor_hold", context),
                    (work.dag() > 0 ? "pauses the DAG, and " : "")
                            + (held ? "holds those that have yet to start" : "holds those that wait or go round"));
        }
        String whose = work.dag() > 0
                ? "of DAG " + work.dag()
                : known ? "of cluster " + work.cluster() : "of " + Identity.account(work.user());
        return Detection.of(
                moreToCome ? severity : Severity.NOTE,
                new Alike(JobBlame.scopeOf(work, work.dag(), context), whose, work.end(), work.code(), work.runs()),
                remedy);
    }
}
