package scheddtop.collect.waiting;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import scheddtop.collect.evidence.Fetcher;
import scheddtop.collect.evidence.NotFetched;
import scheddtop.collect.evidence.Round;
import scheddtop.measure.reasons.DagTrees;
import scheddtop.measure.reasons.ScheddState;
import scheddtop.measure.stats.CollectorCopy;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.SettingValue;
import scheddtop.measure.stats.UserRecords;
import scheddtop.sample.topic.AskedJobs;
import scheddtop.sample.topic.Dag;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.WaitingJobs;
import scheddtop.sample.topic.WhyRound;

/** The fetchers of the topics on waiting jobs. */
public final class WaitingFetchers {
    private WaitingFetchers() {}

    public static List<Fetcher> of(List<PoolLookup> pools) {
        return List.of(
                Fetcher.ofItems(Dag.TOPIC, round -> fetchDags(round).all()),
                new Fetcher(
                        AskedJobs.TOPIC, round -> JobLookup.find(question(round).orElseThrow(), dags(round), round)),
                new Fetcher(WaitingJobs.TOPIC, round -> waiting(round, poolOf(round.daemon(), pools))));
    }

    private static Evidence<?, ?> waiting(Round round, Optional<PoolLookup> pool) {
        DagTrees dags = dags(round);
        JobChoice chosen =
                question(round).map(asked -> JobChoice.of(asked, dags)).orElse(JobChoice.ALL);
        try {
            return new WaitingQueries(round, scheddOf(round), dags, pool).run(chosen);
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
            throw new NotFetched(WhyRound.Reason.SILENT);
        }
    }

    private static Optional<AskedJobs.Question> question(Round round) {
        return round.daemon().evidence().current(AskedJobs.TOPIC, round.now()).map(Evidence::summary);
    }

    /** The last query that the budget allows is kept for the idle jobs. */
    private static DagTrees dags(Round round) {
        return round.daemon().mayHaveDags() && round.queriesLeft() > 1
                ? fetchDags(round)
                : new DagTrees(round.known(Dag.TOPIC));
    }

    private static DagTrees fetchDags(Round round) {
        return DagTrees.in(JobGroups.distinct(round.ask(JobGroups.DAGS)));
    }

    private static ScheddState scheddOf(Round round) {
        Daemon daemon = round.daemon();
        return ScheddState.of(
                daemon.ad(),
                daemon.totals().ad(),
                daemon.isDraining(),
                setting -> daemon.setting(setting)
                        .orElseGet(() -> new SettingValue(
                                setting.name(), round.setting(setting.name()).string("Value"), "", 0)),
                daemon.liveJobs().map(UserRecords::ads).orElse(Map.of()));
    }

    private static Optional<PoolLookup> poolOf(Daemon daemon, List<PoolLookup> pools) {
        CollectorCopy copy = daemon.collectorCopy();
        return pools.stream()
                .filter(pool -> copy == null ? pools.size() == 1 : pool.name().equals(copy.pool()))
                .findFirst();
    }
}
