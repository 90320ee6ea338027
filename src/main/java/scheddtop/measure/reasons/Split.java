package scheddtop.measure.reasons;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.sample.topic.Obstacle;
import scheddtop.sample.topic.WaitReason;
import scheddtop.sample.topic.WaitingJobs;

/** Puts each idle job down to the first reason that holds for it. */
public final class Split {
    /** Past so many parts, the smaller ones keep only their user and reason. */
    private static final int MOST_IN_DETAIL = 300;

    private final DagTrees dags;
    private final OwnObstacles own;
    private final Limits limits;
    private final Turns turns;
    private final double startsDelayed;

    /** Takes all the idle jobs, since some wait for others. */
    public Split(List<Shape> queue, ScheddState schedd, PoolState pool, DagTrees dags) {
        Offers offers = new Offers(queue, dags, pool.settledAt());
        this.dags = dags;
        this.own = new OwnObstacles(schedd, dags);
        this.limits = new Limits(schedd, pool, offers);
        this.turns = new Turns(schedd, pool, offers);
        this.startsDelayed = schedd.ad().numberOr("NumJobStartsDelayed", 0);
    }

    /** Whether it makes a difference how long some of the jobs have been idle, which takes another query to learn. */
    public boolean dependsOnAge(List<Shape> shapes) {
        return shapes.stream().anyMatch(shape -> obstacleOf(shape, true).reason() == WaitReason.NOT_YET_CONSIDERED);
    }

    /** Takes which jobs are too new for the negotiator to have considered them for sure. */
    public List<WaitingJobs> of(List<Shape> shapes, Predicate<JobId> isNew) {
        List<WaitingJobs> parts = new ArrayList<>();
        double delayedLeft = startsDelayed;
        for (Shape shape : shapes) {
            Map<Boolean, List<JobId>> byAge = shape.ids().stream().collect(Collectors.partitioningBy(isNew));
            double left = shape.jobs();
            if (delayedLeft > 0 && own.of(shape).isEmpty()) {
                // A job that has its slot looks like any other, so only their number is known.
                double delayed = Math.min(delayedLeft, left);
                parts.add(part(
                        shape,
                        shape.ids(),
                        delayed,
                        Obstacle.of(WaitReason.START_DELAYED).setBy(CondorSetting.JOB_START_DELAY.name())));
                delayedLeft -= delayed;
                left -= delayed;
            }
            List<JobId> young = byAge.getOrDefault(true, List.of());
            double youngJobs = young.isEmpty()
                    ? 0
                    : Math.rint(left * young.size() / shape.ids().size());
            if (youngJobs > 0) {
                parts.add(part(shape, young, youngJobs, obstacleOf(shape, true)));
            }
            if (left > youngJobs) {
                parts.add(
                        part(shape, byAge.getOrDefault(false, List.of()), left - youngJobs, obstacleOf(shape, false)));
            }
        }
        return joined(parts);
    }

    private Obstacle obstacleOf(Shape shape, boolean isNew) {
        return own.of(shape).or(() -> limits.on(shape)).orElseGet(() -> turns.of(shape, isNew));
    }

    private WaitingJobs part(Shape shape, List<JobId> ids, double jobs, Obstacle obstacle) {
        JobId first = ids.stream()
                .min(Comparator.comparingInt(JobId::cluster).thenComparingInt(JobId::job))
                .orElse(new JobId(0, 0));
        return new WaitingJobs(
                shape.user(),
                dags.rootOfNode(shape.job()),
                WaitingJobs.firstOf(JobId.clustersOf(ids)),
                first.job(),
                jobs,
                obstacle);
    }

    /** Joins the parts that have the same user, DAG and obstacle, largest first. */
    public static List<WaitingJobs> joined(List<WaitingJobs> parts) {
        List<WaitingJobs> all = joinedBy(
                parts, part -> List.of(part.user(), part.dag(), part.obstacle().withoutFigures()));
        if (all.size() <= MOST_IN_DETAIL) {
            return all;
        }
        List<WaitingJobs> rest = all.stream()
                .skip(MOST_IN_DETAIL)
                .map(part -> new WaitingJobs(
                        part.user(), part.dag(), part.clusters(), part.job(), part.jobs(), Obstacle.of(part.reason())))
                .toList();
        return Stream.concat(
                        all.stream().limit(MOST_IN_DETAIL),
                        joinedBy(rest, part -> List.of(part.user(), part.reason())).stream())
                .toList();
    }

    private static List<WaitingJobs> joinedBy(List<WaitingJobs> parts, Function<WaitingJobs, List<Object>> key) {
        Map<List<Object>, WaitingJobs> joined = new LinkedHashMap<>();
        parts.forEach(part -> joined.merge(key.apply(part), part, WaitingJobs::plus));
        return joined.values().stream()
                .sorted(Comparator.comparingDouble(WaitingJobs::jobs).reversed())
                .toList();
    }
}
