package scheddtop.measure.reasons;

import static java.lang.Double.NaN;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import scheddtop.classad.Ad;
import scheddtop.classad.expr.Expression;
import scheddtop.measure.matching.Fit;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.sample.topic.Obstacle;
import scheddtop.sample.topic.WaitReason;
import scheddtop.text.Wrapping;

/** What keeps jobs from being matched at all: their kind, their own times, or what they ask of a machine. */
record OwnObstacles(ScheddState schedd, DagTrees dags) {

    Optional<Obstacle> of(Shape shape) {
        if (schedd.stopping()) {
            return Optional.of(Obstacle.of(WaitReason.SCHEDD_STOPPING));
        }
        return ofKind(shape).or(() -> ofTime(shape)).or(() -> ofFit(shape.fit()));
    }

    private Optional<Obstacle> ofKind(Shape shape) {
        if (shape.job().string("ManagedManager").toLowerCase(Locale.ROOT).contains("router")) {
            return Optional.of(Obstacle.of(WaitReason.ROUTED));
        }
        return switch (shape.universe()) {
            case Shape.GRID ->
                Optional.of(Obstacle.of(WaitReason.GRID)
                        .saying(Wrapping.cut(shape.job().string("GridJobStatus"), 40)));
            case Shape.PARALLEL -> Optional.of(Obstacle.of(WaitReason.PARALLEL));
            case Shape.SCHEDULER ->
                ofTime(shape).or(() -> Optional.of(local(shape, "Scheduler", CondorSetting.START_SCHEDULER_UNIVERSE)));
            case Shape.LOCAL ->
                ofTime(shape).or(() -> Optional.of(local(shape, "Local", CondorSetting.START_LOCAL_UNIVERSE)));
            default -> Optional.empty();
        };
    }

    private Obstacle local(Shape shape, String universe, CondorSetting setting) {
        Ad counted = schedd.counted();
        Obstacle local = Obstacle.of(WaitReason.LOCAL);
        if (Expression.of(counted, "Start" + universe + "Universe")
                .evaluate(counted, shape.job(), Map.of())
                .isFalse()) {
            return local.setBy(setting.name()).counting(counted.number("Total" + universe + "JobsRunning"));
        }
        double running = schedd.userRecords()
                .getOrDefault(shape.user(), Ad.EMPTY)
                .numberOr("NumSchedulerRunning", runningDags(shape.user()));
        if (shape.universe() == Shape.SCHEDULER && running >= counted.number("MaxRunningSchedulerJobsPerOwner")) {
            return local.setBy(CondorSetting.MAX_RUNNING_SCHEDULER_JOBS_PER_OWNER.name())
                    .counting(running);
        }
        return local;
    }

    private double runningDags(String user) {
        return (double) dags.all().stream()
                .filter(dag -> dag.running() && dag.user().equals(user))
                .count();
    }

    /** A deferral is a clause of the job's requirements, so it must be tested before them. */
    private Optional<Obstacle> ofTime(Shape shape) {
        double coolDown = shape.number("JobCoolDownExpiration") - schedd.now();
        double untilStart = shape.number("DeferralTime") - schedd.now();
        if (coolDown > 0) {
            return Optional.of(Obstacle.of(WaitReason.COOL_DOWN)
                    .setBy("SYSTEM_ON_VACATE_COOL_DOWN")
                    .at(coolDown, NaN));
        }
        if (untilStart
                > shape.job().numberOr("DeferralPrepTime", 0) + shape.job().numberOr("ScheddInterval", 0)) {
            return Optional.of(Obstacle.of(WaitReason.DEFERRED).at(untilStart, NaN));
        }
        boolean missed = untilStart < 0
                && shape.fit().outcome() == Fit.Outcome.CLAUSE_UNMET
                && shape.fit().clause().contains("DeferralWindow");
        return missed ? Optional.of(Obstacle.of(WaitReason.DEFERRAL_MISSED).at(-untilStart, NaN)) : Optional.empty();
    }

    private static Optional<Obstacle> ofFit(Fit fit) {
        return switch (fit.outcome()) {
            case CLAUSE_UNMET -> Optional.of(byClause(WaitReason.UNMET_CLAUSE, fit));
            case TOO_LARGE ->
                Optional.of(
                        Obstacle.of(WaitReason.TOO_LARGE).named(fit.clause()).at(fit.requested(), fit.largest()));
            case DRAINING -> Optional.of(byClause(WaitReason.DRAINING, fit));
            case START_REFUSES -> Optional.of(byClause(WaitReason.START_REFUSES, fit));
            case NOT_MATCHED, NO_SLOTS, CANNOT_TELL, TAKEN, FREE -> Optional.empty();
        };
    }

    static Obstacle byClause(WaitReason reason, Fit fit) {
        return Obstacle.of(reason).saying(fit.clause()).counting(fit.slots());
    }
}
