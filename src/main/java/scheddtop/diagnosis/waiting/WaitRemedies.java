package scheddtop.diagnosis.waiting;

import static java.lang.Double.isNaN;

import scheddtop.classad.Release;
import scheddtop.diagnosis.blame.ToolLines;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.measure.reasons.Throttles;
import scheddtop.sample.topic.Negotiation;
import scheddtop.sample.topic.Obstacle;
import scheddtop.sample.topic.WaitingJobs;
import scheddtop.text.Unit;

/** The setting that binds some waiting jobs, and the commands that go with their reason. No person is blamed. */
record WaitRemedies(RuleContext context, Origin origin) {

    Remedy of(WaitingJobs jobs) {
        Obstacle what = jobs.obstacle();
        if (!what.setting().isEmpty()) {
            return setting(what).plus(commandsFor(what));
        }
        return switch (what.reason()) {
            case UNMET_CLAUSE, TOO_LARGE, START_REFUSES, CANNOT_TELL, UNEXPLAINED -> analysis(jobs);
            case DRAINING ->
                inspect(
                        "lists them, and why",
                        "condor_status",
                        "-constraint",
                        "Draining",
                        "-af",
                        "Name",
                        "DrainReason");
            case AWAITING_ROUTE ->
                Remedy.NONE.inspecting(
                        ToolLines.of("condor_config_val", context, "-schedd", "-dump", "JOB_ROUTER_ROUTE"),
                        "lists the routes, with their limits");
            case FAIR_SHARE -> inspect("lists everyone's priority", "condor_userprio");
            default -> Remedy.NONE;
        };
    }

    private Remedy commandsFor(Obstacle what) {
        return switch (what.reason()) {
            case DAG_THROTTLE -> dagThrottle(what);
            case FACTORY -> ownThrottle(what, "lets twice as many jobs into the queue");
            case USER_CAP ->
                Remedy.NONE.changing(
                        ToolLines.of(
                                "condor_qusers", context, what.holder(), "-edit", what.setting() + "=" + doubled(what)),
                        "doubles that cap");
            case CEILING ->
                Remedy.NONE.changing(
                        ToolLines.inPool("condor_userprio", context, "-setceiling", what.holder(), doubled(what)),
                        "doubles that ceiling");
            case CONCURRENCY_LIMIT, GROUP_QUOTA, OUT_OF_TIME ->
                context.known(Negotiation.TOPIC)
                        .map(seen -> seen.summary().name())
                        .filter(name -> !name.isEmpty())
                        .map(name -> inspect(
                                "shows where it is set",
                                "condor_config_val",
                                "-name",
                                name,
                                "-negotiator",
                                "-verbose",
                                what.setting()))
                        .orElse(Remedy.NONE);
            default ->
                Remedy.NONE.inspecting(
                        ToolLines.of("condor_config_val", context, "-schedd", "-verbose", what.setting()),
                        "shows where it is set");
        };
    }

    /** From 25.10 DAGMan no longer reads its throttles from its job. */
    private Remedy dagThrottle(Obstacle what) {
        if (Release.in(context.ad().string("CondorVersion"))
                .filter(release -> release.isBefore(25, 10))
                .isPresent()) {
            return ownThrottle(what, "doubles that throttle, within minutes");
        }
        String option = what.setting().equals(Throttles.MAX_JOBS) ? "--nodes" : "--idle";
        Remedy remedy = Remedy.NONE;
        for (long dag : what.inTheWay()) {
            remedy = remedy.changing(
                    ToolLines.ofHtcondor(context, "dag", "throttle", option, doubled(what), Long.toString(dag)),
                    "doubles that throttle");
        }
        return remedy;
    }

    private Remedy ownThrottle(Obstacle what, String effect) {
        Remedy remedy = Remedy.NONE;
        for (long cluster : what.inTheWay()) {
            remedy = remedy.changing(
                    ToolLines.of("condor_qedit", context, Long.toString(cluster), what.setting(), doubled(what)),
                    effect);
        }
        return remedy;
    }

    private Remedy setting(Obstacle what) {
        String evidence =
                isNaN(what.bound()) ? "which they wait for" : "which allows " + Unit.PLAIN.format(what.bound());
        return Remedy.NONE.blaming(Culprit.Kind.SETTING, what.setting(), evidence, origin);
    }

    private Remedy analysis(WaitingJobs jobs) {
        return jobs.clusters().isEmpty()
                ? Remedy.NONE
                : Remedy.NONE.inspecting(
                        ToolLines.of(
                                "condor_q",
                                context,
                                "-better-analyze",
                                jobs.clusters().get(0) + "." + jobs.job()),
                        "goes through one of them, clause by clause");
    }

    private Remedy inspect(String effect, String tool, String... arguments) {
        return Remedy.NONE.inspecting(ToolLines.inPool(tool, context, arguments), effect);
    }

    private static String doubled(Obstacle what) {
        return Long.toString(Math.max(1, 2 * (long) what.bound()));
    }
}
