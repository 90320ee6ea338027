package scheddtop.diagnosis.waiting;

import static java.lang.Double.isNaN;

import java.util.Map;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.reasons.Throttles;
import scheddtop.sample.topic.Obstacle;
import scheddtop.sample.topic.WaitingJobs;
import scheddtop.text.Unit;

/** Says in a phrase what some jobs wait for. */
public final class ReasonText {
    private static final Map<String, Double> BYTES_PER_UNIT = Map.of("memory", 0x1p20, "disk", 0x1p10);

    private ReasonText() {}

    /** Takes what the reasons rest on, since a job that flocks has other pools that were not seen. */
    public static String of(Obstacle what, WaitingJobs.Survey survey) {
        String machine = survey.flocks() ? "no machine in this pool" : "no machine";
        if (lacksDetail(what)) {
            return what.reason().id().replace('-', ' ');
        }
        return switch (what.reason()) {
            case DAG_THROTTLE -> dagThrottle(what);
            case FACTORY -> factory(what);
            case SCHEDD_STOPPING -> "the schedd is shutting down peacefully, and starts no more jobs";
            case GRID ->
                what.text().isEmpty()
                        ? "grid jobs that have yet to be submitted to their site"
                        : "grid jobs whose site has them as " + what.text();
            case ROUTED -> "the job router has passed them on, and their copies wait";
            case PARALLEL -> "parallel jobs, for which the dedicated scheduler is gathering slots";
            case LOCAL ->
                what.setting().isEmpty()
                        ? "they run on the access point, and start at the schedd's next pass"
                        : what.setting() + " lets no more start"
                                + (isNaN(what.count()) ? "" : ", with " + count(what.count()) + " running");
            case COOL_DOWN ->
                "cooling down after a failed run, for " + Unit.AGE.format(what.amount()) + " more at least";
            case DEFERRED ->
                "deferred by their own start time, the first for " + Unit.AGE.format(what.amount()) + " more";
            case DEFERRAL_MISSED ->
                "their deferral time passed " + Unit.AGE.format(what.amount()) + " ago, and their window has closed";
            case UNMET_CLAUSE ->
                machine + " has "
                        + (what.text().contains("AvailableGPUs")
                                ? "the GPUs that request_gpus and require_gpus ask for"
                                : what.text())
                        + "; " + slots(what.count(), "meets", "meet") + " the rest";
            case TOO_LARGE ->
                machine + " is large enough: " + request(what) + ", and the largest has " + amount(what.bound(), what);
            case DRAINING ->
                "the " + Unit.count(what.count(), "slot") + " that would fit" + (what.count() == 1 ? " is" : " are")
                        + " draining" + (what.text().isEmpty() ? "" : ": " + what.text());
            case START_REFUSES ->
                "the START of the " + Unit.count(what.count(), "slot") + " that they accept refuses them, by "
                        + what.text();
            case USER_CAP ->
                Identity.account(what.holder()) + " runs " + outOf(what)
                        + " that their user record's MaxJobsRunning allows";
            case CONCURRENCY_LIMIT -> concurrency(what);
            case CEILING -> Identity.account(what.holder()) + " is at their ceiling, " + coresOf(what);
            case GROUP_QUOTA -> what.name() + " is at its quota, " + coresOf(what) + ", and takes no surplus";
            case SCHEDD_LIMIT ->
                isNaN(what.bound())
                        ? "the schedd asks for no matches, by its " + what.setting()
                        : "the schedd runs " + outOf(what) + " that " + what.setting() + " allows";
            case START_DELAYED -> "they have their slots, and JOB_START_DELAY spaces their starts";
            case AWAITING_ROUTE -> "the job router has not taken them: their route is full, or none accepts them";
            case NEGOTIATOR_DOWN ->
                isNaN(what.amount())
                        ? "the pool has no negotiator"
                        : "the negotiator has not finished a cycle for " + Unit.AGE.format(what.amount());
            case NO_SLOTS -> (survey.flocks() ? "this" : "the") + " pool has no slots at all";
            case OUT_OF_TIME ->
                "the negotiator ran out of time, by " + what.setting()
                        + (what.amount() > 0 ? ", on " + ahead(what) : "");
            case NEVER_OFFERED ->
                "never offered to the negotiator: " + ahead(what) + " go first, and use up the " + count(what.bound())
                        + " requests a cycle that " + what.setting() + " leaves";
            case NOT_YET_CONSIDERED -> "new, and slots are free; the negotiator's next cycles should match them";
            case PACED ->
                "being matched, at the " + count(what.bound()) + " a cycle that " + what.setting() + " allows";
            case FRAGMENTED ->
                "no slot has room now: " + request(what) + ", and the most free on one is " + amount(what.bound(), what)
                        + ", beside " + Unit.count(what.count(), "free core");
            case FAIR_SHARE ->
                "the pool is full, and their priority of " + count(what.amount()) + " is behind "
                        + Identity.account(what.holder()) + "'s " + count(what.bound())
                        + (isNaN(what.count()) ? "" : "; their fair share is " + Unit.count(what.count(), "core"));
            case POOL_FULL -> "every slot that fits is taken; the next free one goes by priority";
            case CANNOT_TELL ->
                "cannot tell whether a machine fits"
                        + (what.text().isEmpty() ? "" : ", as this cannot be evaluated here: " + what.text());
            case UNEXPLAINED -> unexplained(what, survey);
        };
    }

    /** Of very many reasons, the smallest are recorded without their details. */
    private static boolean lacksDetail(Obstacle what) {
        return what.equals(Obstacle.of(what.reason()))
                && switch (what.reason()) {
                    case SCHEDD_STOPPING,
                            ROUTED,
                            PARALLEL,
                            AWAITING_ROUTE,
                            NEGOTIATOR_DOWN,
                            NO_SLOTS,
                            NOT_YET_CONSIDERED,
                            POOL_FULL,
                            CANNOT_TELL -> false;
                    case GRID, LOCAL, UNEXPLAINED -> false;
                    default -> true;
                };
    }

    private static String dagThrottle(Obstacle what) {
        return switch (what.setting()) {
            case Throttles.MAX_JOBS -> "held back by its -maxjobs " + count(what.bound());
            case Throttles.MAX_IDLE ->
                "held back by its -maxidle " + count(what.bound()) + ", until its idle jobs start";
            default -> "ready, and held back by DAGMan: by a category's MAXJOBS, or by how fast it submits";
        };
    }

    private static String factory(Obstacle what) {
        return switch (what.setting()) {
            case Throttles.FACTORY_MAX_IDLE ->
                "yet to be made, as max_idle is " + count(what.bound()) + ", until its idle jobs start";
            case Throttles.FACTORY_LIMIT -> "yet to be made, as max_materialize is " + count(what.bound());
            default -> "yet to be made; the factory is catching up, or its owner's queue is at a limit";
        };
    }

    private static String concurrency(Obstacle what) {
        String use = isNaN(what.amount()) || isNaN(what.bound())
                ? ""
                : ", " + Unit.PLAIN.format(what.amount()) + " of " + Unit.PLAIN.format(what.bound()) + " in use";
        return "the concurrency limit " + what.name() + " is reached" + use
                + (what.holder().isEmpty()
                        ? ""
                        : "; " + Identity.account(what.holder()) + " has " + Unit.PLAIN.format(what.count()));
    }

    private static String unexplained(Obstacle what, WaitingJobs.Survey survey) {
        if (isNaN(what.count())) {
            return isNaN(survey.slots())
                    ? "unexplained, as they could not be matched with the pool's slots"
                    : "unexplained, as they are of too many kinds to list";
        }
        return "unexplained: " + slots(what.count(), "fits", "fit") + " and some room is free"
                + (what.text().isEmpty() ? "" : ", yet the negotiator says \"" + what.text() + "\"")
                + (survey.accountingSeen() ? "" : "; its quotas and ceilings could not be read")
                + (survey.userRecordsSeen() ? "" : "; the user records could not be read");
    }

    /** Such as "10,000 jobs of cluster 2, in 10,000 autoclusters, that find no slot". */
    public static String ahead(Obstacle what) {
        String clusters = what.inTheWay().isEmpty() ? "" : " of " + Whose.clusters(what.inTheWay());
        return Unit.count(what.amount(), "job") + clusters
                + (what.count() > 1 ? " in " + count(what.count()) + " autoclusters" : "")
                + (what.amount() == 1 ? " that finds" : " that find") + " no slot";
    }

    private static String request(Obstacle what) {
        return "request_" + what.name() + " is at least " + amount(what.amount(), what);
    }

    private static String amount(double amount, Obstacle what) {
        Double bytes = BYTES_PER_UNIT.get(what.name());
        if (bytes == null) {
            return Unit.PLAIN.format(amount);
        }
        boolean roundAlike = Unit.BYTES.format(what.amount() * bytes).equals(Unit.BYTES.format(what.bound() * bytes));
        return roundAlike
                ? Unit.COUNT.format(amount) + Unit.BYTES.format(bytes).replace("1.0", "")
                : Unit.BYTES.format(amount * bytes);
    }

    private static String slots(double count, String one, String many) {
        return Unit.count(count, "slot") + " " + (count == 1 ? one : many);
    }

    private static String outOf(Obstacle what) {
        return count(what.amount()) + " of the " + Unit.count(what.bound(), "job");
    }

    private static String coresOf(Obstacle what) {
        return count(what.amount()) + " of " + Unit.count(what.bound(), "core");
    }

    private static String count(double number) {
        return Unit.COUNT.format(number);
    }
}
