package scheddtop.collect.waiting;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import scheddtop.classad.Ad;
import scheddtop.classad.Known;
import scheddtop.classad.expr.Expression;
import scheddtop.classad.expr.Name;
import scheddtop.collect.evidence.Round;
import scheddtop.measure.matching.Fit;
import scheddtop.measure.reasons.DagTrees;
import scheddtop.measure.reasons.Factories;
import scheddtop.measure.reasons.JobId;
import scheddtop.measure.reasons.PoolState;
import scheddtop.measure.reasons.ScheddState;
import scheddtop.measure.reasons.Shape;
import scheddtop.measure.reasons.Split;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metrics;
import scheddtop.measure.stats.SettingValue;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.Obstacle;
import scheddtop.sample.topic.WaitReason;
import scheddtop.sample.topic.WaitingJobs;

/** Finds why one schedd's jobs wait, with as few queries of its queue as the answer needs. */
record WaitingQueries(Round round, ScheddState schedd, DagTrees dags, Optional<PoolLookup> pool) {

    /** What stock slots ask about a job, for a schedd that does not say what its pool's slots do. */
    private static final List<String> USUALLY_ASKED = List.of(
            "MappingMethod", "RequestedCatalogs", "RequestedCatalogIDs", "catalogs", "CatalogID", "CatalogSize");

    Evidence<WaitingJobs.Survey, WaitingJobs> run(JobChoice chosen) throws InterruptedException {

        Set<String> attributes = jobAttributes();
        List<Ad> groups = idleGroups(JobChoice.ALL, attributes);
        Matching matching = Matching.of(groups, pool.map(PoolLookup::slots));
        if (attributes.addAll(
                matching.jobAttributes().stream().filter(JobGroups::isPlainName).toList())) {
            groups = idleGroups(JobChoice.ALL, attributes);
            matching = Matching.of(groups, pool.map(PoolLookup::slots));
        }
        Function<Ad, Fit> matcher = matching.at((long) schedd.now());
        // The jobs that were asked about are matched first, in case there are more than there is time for.
        List<Shape> asked = chosen.isAll() ? List.of() : shapes(idleGroups(chosen, attributes), matcher);
        List<Shape> all = shapes(groups, matcher);
        List<Shape> shapes = chosen.isAll() ? all : asked;

        List<WaitingJobs> unmade = unmade();
        List<WaitingJobs> parts = new ArrayList<>(dags.heldBack());
        parts.addAll(unmade);
        parts.removeIf(chosen.includes().negate());

        PoolState state = stateFor(shapes);
        Split split = new Split(all, schedd, state, dags);
        parts.addAll(split.of(shapes, split.dependsOnAge(shapes) ? newJobs(state, unmade) : job -> false));
        double unlisted = Metrics.IDLE.read(round.daemon(), round.now())
                - all.stream().mapToDouble(Shape::jobs).sum();
        if (chosen.isAll()
                && unlisted > 0
                && groups.size() >= 0.99 * chosen.grouped("", attributes).limit()) {
            parts.add(new WaitingJobs("", 0, List.of(), 0, unlisted, Obstacle.of(WaitReason.UNEXPLAINED)));
        }
        return WaitingJobs.TOPIC.with(
                round.now(),
                new WaitingJobs.Survey(
                        matching.slots().map(slots -> (double) slots.count()).orElse(NaN),
                        schedd.flocks(),
                        !state.shares().isEmpty(),
                        !schedd.userRecords().isEmpty()),
                Split.joined(parts));
    }

    private List<WaitingJobs> unmade() {
        double unmade = Metrics.UNMATERIALIZED.read(round.daemon(), round.now());
        if (Known.showsNone(unmade)) {
            return List.of();
        }
        return round.queriesLeft() > 0
                ? Factories.unmade(round.ask(JobGroups.FACTORIES), dags)
                : List.of(new WaitingJobs("", 0, List.of(), 0, unmade, Obstacle.of(WaitReason.FACTORY)));
    }

    private PoolState stateFor(List<Shape> shapes) throws InterruptedException {
        if (pool.isEmpty() || shapes.isEmpty()) {
            return PoolState.UNSEEN;
        }
        Daemon daemon = round.daemon();
        double ahead = daemon.ad().number("MyCurrentTime") + daemon.ageSeconds(round.now()) - round.now() / 1000.0;
        return pool.get()
                .stateFor(
                        shapes,
                        ahead,
                        daemon.setting(CondorSetting.NEGOTIATOR_INTERVAL)
                                .map(SettingValue::number)
                                .orElse(NaN));
    }

    private Set<String> jobAttributes() {
        Set<String> attributes = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        attributes.addAll(Shape.ATTRIBUTES);
        attributes.addAll(USUALLY_ASKED);
        attributes.addAll(List.of(schedd.ad().string("SignificantAttributes").split("[, ]+")));
        for (String start : List.of("StartSchedulerUniverse", "StartLocalUniverse")) {
            Name.in(Expression.of(schedd.counted(), start))
                    .filter(name -> !name.isOwnIn(schedd.counted()))
                    .forEach(name -> attributes.add(name.attribute()));
        }
        attributes.remove("Rank");
        attributes.removeIf(name -> !JobGroups.isPlainName(name));
        return attributes;
    }

    private List<Ad> idleGroups(JobChoice chosen, Set<String> attributes) {
        return JobGroups.distinct(round.ask(chosen.grouped("JobStatus == 1", attributes)));
    }

    private static List<Shape> shapes(List<Ad> groups, Function<Ad, Fit> matcher) {
        return groups.stream()
                .sorted(Comparator.comparingDouble(group -> -group.number("JobCount")))
                .map(group -> Shape.of(group, matcher))
                .toList();
    }

    /** A factory's jobs bear the date of their cluster, so any of them may have been made just now. */
    private Predicate<JobId> newJobs(PoolState state, List<WaitingJobs> unmade) {
        if (round.queriesLeft() == 0) {
            return job -> schedd.ad().number("RecentJobsSubmitted") > 0;
        }
        double since = isNaN(state.settledAt()) ? schedd.now() - PoolState.STOCK_SETTLING_SECONDS : state.settledAt();
        Set<JobId> recent = new HashSet<>();
        round.ask(JobGroups.idleSince((long) since)).forEach(group -> recent.addAll(JobId.in(group)));
        Set<Long> factories =
                unmade.stream().flatMap(factory -> factory.clusters().stream()).collect(Collectors.toSet());
        return job -> recent.contains(job) || factories.contains((long) job.cluster());
    }
}
