package scheddtop.measure.reasons;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import scheddtop.measure.matching.Fit;
import scheddtop.measure.stats.NegotiatorState;
import scheddtop.measure.stats.OutOfTime;
import scheddtop.sample.topic.Obstacle;
import scheddtop.sample.topic.Share;
import scheddtop.sample.topic.WaitReason;
import scheddtop.text.Wrapping;

/** Why jobs wait that nothing forbids to run: the negotiator, the jobs before them, or a pool without room. */
final class Turns {
    /** In a pool that is this full, the free slots are those that jobs have just left, and the next cycle fills them. */
    private static final double FULL_SHARE = 0.9;

    /** Less will do where the negotiator has just refused such a job, which shows that there was no room then. */
    private static final double LATELY_FULL_SHARE = 0.5;

    /** Priorities drift all the time, and a smaller difference decides nothing for long. */
    private static final double CLEARLY_WORSE = 1.1;

    private final ScheddState schedd;
    private final PoolState pool;
    private final Offers offers;
    private final List<Share> largestHolders;

    Turns(ScheddState schedd, PoolState pool, Offers offers) {
        this.schedd = schedd;
        this.pool = pool;
        this.offers = offers;
        this.largestHolders = pool.shares()
                .holders()
                .sorted(Comparator.comparingDouble(Share::used).reversed())
                .toList();
    }

    /** Takes whether the jobs are too new for the negotiator to have considered them for sure. */
    Obstacle of(Shape shape, boolean isNew) {
        Fit fit = shape.fit();
        boolean unmatched = pool.negotiator() == NegotiatorState.ABSENT;
        if (schedd.hasRouter() && (unmatched || fit.outcome() == Fit.Outcome.NO_SLOTS)) {
            return Obstacle.of(WaitReason.AWAITING_ROUTE);
        }
        if (!pool.negotiator().matches() && !(unmatched && schedd.flocks())) {
            return Obstacle.of(WaitReason.NEGOTIATOR_DOWN).at(unmatched ? NaN : pool.silentSeconds(), NaN);
        }
        return switch (fit.outcome()) {
            case NO_SLOTS -> Obstacle.of(WaitReason.NO_SLOTS);
            case TAKEN -> withoutRoom(shape);
            case FREE -> outOfTime(shape).orElseGet(() -> besideFreeSlots(shape, isNew));
            case CANNOT_TELL -> outOfTime(shape).orElse(OwnObstacles.byClause(WaitReason.CANNOT_TELL, fit));
            default -> outOfTime(shape).orElse(Obstacle.of(WaitReason.UNEXPLAINED));
        };
    }

    private Optional<Obstacle> outOfTime(Shape shape) {
        for (OutOfTime cycle : pool.outOfTime()) {
            if (cycle.submitters().contains(shape.submitter())) {
                return Optional.of(
                        offers.aheadOf(shape).as(WaitReason.OUT_OF_TIME, "NEGOTIATOR_MAX_TIME_PER_SUBMITTER", NaN));
            }
            if (cycle.hasSchedd(schedd.ad())) {
                return Optional.of(Obstacle.of(WaitReason.OUT_OF_TIME).setBy("NEGOTIATOR_MAX_TIME_PER_SCHEDD"));
            }
        }
        return Optional.empty();
    }

    private Obstacle besideFreeSlots(Shape shape, boolean isNew) {
        Fit fit = shape.fit();
        boolean refused = !offers.rejectionOf(shape).isEmpty();
        Offers.Ahead ahead = offers.aheadOf(shape);
        if (fit.freeCores() <= (1 - (refused ? LATELY_FULL_SHARE : FULL_SHARE)) * fit.cores()) {
            return byPriority(shape);
        }
        if (isNew && !refused) {
            return Obstacle.of(WaitReason.NOT_YET_CONSIDERED);
        }
        if (!refused && !isNaN(pool.settledAt()) && ahead.refused() >= schedd.requestsPerCycle()) {
            return ahead.as(WaitReason.NEVER_OFFERED, schedd.requestsSetting(), schedd.requestsPerCycle());
        }
        if (!refused && schedd.hasRouter()) {
            return Obstacle.of(WaitReason.AWAITING_ROUTE);
        }
        boolean beingMatched = pool.shares()
                .of(shape.submitter())
                .filter(share -> share.used() >= schedd.requestsPerCycle())
                .isPresent();
        return !refused && beingMatched && schedd.ad().number("RecentJobsStarted") >= schedd.requestsPerCycle()
                ? Obstacle.of(WaitReason.PACED).setBy(schedd.requestsSetting()).at(NaN, schedd.requestsPerCycle())
                : Obstacle.of(WaitReason.UNEXPLAINED)
                        .saying(Wrapping.cut(offers.rejectionOf(shape), 80))
                        .counting(fit.slots());
    }

    private Obstacle withoutRoom(Shape shape) {
        Fit fit = shape.fit();
        return fit.requested() > fit.largest() && fit.freeCores() >= shape.cores()
                ? Obstacle.of(WaitReason.FRAGMENTED)
                        .named(fit.clause())
                        .at(fit.requested(), fit.largest())
                        .counting(fit.freeCores())
                : byPriority(shape);
    }

    /** Priorities decide only among the submitters of one group. */
    private Obstacle byPriority(Shape shape) {
        Share own = pool.shares().of(shape.submitter()).orElse(null);
        if (own == null || own.used() + shape.cores() <= own.allotted()) {
            return Obstacle.of(WaitReason.POOL_FULL);
        }
        for (Share holder : largestHolders) {
            if (holder.group().equals(own.group()) && own.priority() > CLEARLY_WORSE * holder.priority()) {
                return Obstacle.of(WaitReason.FAIR_SHARE)
                        .heldBy(holder.submitter())
                        .at(own.priority(), holder.priority())
                        .counting(own.allotted());
            }
        }
        return Obstacle.of(WaitReason.POOL_FULL);
    }
}
