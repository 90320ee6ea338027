package scheddtop.measure.reasons;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.Map;
import java.util.Optional;
import scheddtop.classad.Ad;
import scheddtop.classad.expr.Expression;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Standing;
import scheddtop.sample.topic.Obstacle;
import scheddtop.sample.topic.WaitReason;

/** The limits that keep sound jobs from starting, whatever slots are free. */
record Limits(ScheddState schedd, PoolState pool, Offers offers) {

    Optional<Obstacle> on(Shape shape) {
        return userCap(shape)
                .or(() -> concurrency(shape))
                .or(() -> ceiling(shape))
                .or(() -> quota(shape))
                .or(this::ofSchedd);
    }

    private Optional<Obstacle> userCap(Shape shape) {
        Ad record = schedd.userRecords().getOrDefault(shape.user(), Ad.EMPTY);
        double cap = Standing.capIn(record, schedd.ad());
        return record.number("NumRunning") >= cap
                ? Optional.of(Obstacle.of(WaitReason.USER_CAP)
                        .setBy(Throttles.USER_CAP)
                        .heldBy(shape.user())
                        .at(record.number("NumRunning"), cap))
                : Optional.empty();
    }

    /** Where the negotiator keeps its figures to itself, its reason for refusing a job still names the limit. */
    private Optional<Obstacle> concurrency(Shape shape) {
        for (Map.Entry<String, Double> wanted : shape.limits().entrySet()) {
            String name = wanted.getKey();
            ConcurrencyLimit limit = pool.limits()
                    .getOrDefault(
                            name,
                            new ConcurrencyLimit(
                                    ConcurrencyLimit.settingsOf(name).get(0), NaN, NaN, "", NaN));
            double spare = limit.most() - limit.used();
            if (spare < wanted.getValue()
                    || (isNaN(spare) && offers.rejectionOf(shape).equals("concurrency limit " + name + " reached"))) {
                return Optional.of(Obstacle.of(WaitReason.CONCURRENCY_LIMIT)
                        .setBy(limit.setting())
                        .named(name)
                        .at(limit.used(), limit.most())
                        .heldBy(limit.holder())
                        .counting(limit.held()));
            }
        }
        return Optional.empty();
    }

    private Optional<Obstacle> ceiling(Shape shape) {
        return pool.shares()
                .of(shape.submitter())
                .filter(share -> share.used() >= share.ceiling())
                .map(share -> Obstacle.of(WaitReason.CEILING)
                        .setBy(Throttles.CEILING)
                        .heldBy(share.submitter())
                        .at(share.used(), share.ceiling()));
    }

    private Optional<Obstacle> quota(Shape shape) {
        return pool.shares()
                .binding(shape.submitter(), shape.cores())
                .map(quota -> Obstacle.of(WaitReason.GROUP_QUOTA)
                        .setBy(quota.setting())
                        .named(quota.group().group())
                        .at(quota.used(), quota.most()));
    }

    private Optional<Obstacle> ofSchedd() {
        Obstacle limit = Obstacle.of(WaitReason.SCHEDD_LIMIT);
        double running = schedd.ad().number("ShadowsRunning");
        double most = schedd.counted().number("MaxJobsRunning");
        if (running >= most) {
            return Optional.of(
                    limit.setBy(CondorSetting.MAX_JOBS_RUNNING.name()).at(running, most));
        }
        return Expression.of(schedd.counted(), "CurbMatchmaking")
                        .evaluate(schedd.counted())
                        .isTrue()
                ? Optional.of(limit.setBy(CondorSetting.CURB_MATCHMAKING.name()))
                : Optional.empty();
    }
}
