package scheddtop.collect.evidence;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.classad.Known;
import scheddtop.collect.cedar.Command;
import scheddtop.collect.cedar.ConfigQuery;
import scheddtop.collect.cedar.HistoryQuery;
import scheddtop.collect.cedar.JobQuery;
import scheddtop.collect.cedar.QueryException;
import scheddtop.collect.cedar.TimedFilter;
import scheddtop.collect.pool.DaemonAccess;
import scheddtop.diagnosis.DaemonUpdate;
import scheddtop.measure.history.Aggregate;
import scheddtop.measure.stats.CollectorCopy;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Host;
import scheddtop.measure.stats.Metrics;
import scheddtop.measure.stats.SettingValue;
import scheddtop.sample.State;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.Topic;
import scheddtop.sample.topic.WhyRound;

/** The requests that one question makes of one schedd, one at a time and within a budget of the schedd's own time. */
public final class Round {
    private static final double BUDGET_SECONDS = 0.25;
    /** What the schedd pays for one job query, which is mostly the fork and so grows with its memory. */
    private static final double FORK_SECONDS = 0.02;

    private static final double FORK_SECONDS_PER_GIB = 0.05;
    /** What it pays for a request that needs no copy of itself. */
    private static final double PLAIN_SECONDS = 0.002;

    private final DaemonAccess pool;
    private final Map<Command, List<Ad>> answers = new HashMap<>();
    private final CompletableFuture<@Nullable Void> settled = new CompletableFuture<>();
    private volatile DaemonUpdate latest;
    private double spent;
    private int queries;
    private long waitedMillis;

    Round(DaemonAccess pool, DaemonUpdate latest) {
        this.pool = pool;
        this.latest = latest;
    }

    void update(DaemonUpdate newer) {
        latest = newer;
    }

    /** Completes with the first update whose figures hold still. */
    CompletableFuture<@Nullable Void> settled() {
        return settled;
    }

    /** The daemon as the monitor last judged it, with all that this round has delivered so far. */
    public DaemonUpdate latest() {
        return latest;
    }

    public Daemon daemon() {
        return latest.daemon();
    }

    public long now() {
        return pool.now();
    }

    /** The items that are known on a topic. */
    public <I extends Record> List<I> known(Topic<?, I> topic) {
        return daemon().evidence().current(topic, now()).map(Evidence::items).orElse(List.of());
    }

    /** One setting, as {@link ConfigQuery} gives it. */
    public Ad setting(String name) {
        return ask(new ConfigQuery(name)).get(0);
    }

    /** Sends the schedd a request and waits. One that was sent before costs nothing. */
    public List<Ad> ask(Command command) {
        List<Ad> earlier = answers.get(command);
        if (earlier != null) {
            return earlier;
        }
        // A schedd that was answering a moment ago is probably in a long pass, and the request waits for that to end.
        if (!daemon().state().answers() && (answers.isEmpty() || daemon().state() != State.UNRESPONSIVE)) {
            throw new NotFetched(WhyRound.Reason.SILENT);
        }
        if (!Requests.isNative(daemon())) {
            throw new NotFetched(WhyRound.Reason.NOT_NATIVE);
        }
        boolean forks = command instanceof JobQuery || command instanceof TimedFilter;
        if (forks) {
            checkForWorker();
            if (queriesLeft() == 0) {
                throw new NotFetched(WhyRound.Reason.TOO_COSTLY);
            }
        }
        spent += forks ? forkSeconds() : PLAIN_SECONDS;
        queries += forks || command instanceof HistoryQuery ? 1 : 0;
        long began = now();
        try {
            List<Ad> answer = pool.ask(daemon().id(), command).join();
            answers.put(command, answer);
            return answer;
        } catch (CompletionException failed) {
            throw new NotFetched(WhyRound.Reason.DECLINED);
        } finally {
            waitedMillis += now() - began;
        }
    }

    /** Asks the collector of the schedd's pool, and waits. */
    List<Ad> askCollector(Command command) {
        CollectorCopy copy = daemon().collectorCopy();
        List<Ad> ads = new ArrayList<>();
        try {
            pool.managers().stream()
                    .filter(manager -> copy != null && manager.name().equals(copy.pool()))
                    .findAny()
                    .orElseThrow(() -> new NotFetched(WhyRound.Reason.DECLINED))
                    .askCollector(command, ads::add);
        } catch (QueryException | InterruptedException e) {
            throw new NotFetched(WhyRound.Reason.DECLINED);
        }
        return ads;
    }

    /** How many more job queries the budget allows. Even the largest schedd is asked once. */
    public int queriesLeft() {
        return Math.max(queries == 0 ? 1 : 0, Math.min(WhyRound.MOST_QUERIES - queries, (int)
                ((BUDGET_SECONDS - spent) / forkSeconds())));
    }

    private double forkSeconds() {
        return FORK_SECONDS
                + FORK_SECONDS_PER_GIB * Aggregate.HIGHEST.of(0, Metrics.MEMORY.read(daemon(), now())) / (1 << 30);
    }

    /** With no worker to spare, the schedd would walk the queue itself while everyone else waits. */
    private void checkForWorker() {
        CondorSetting name = CondorSetting.SCHEDD_QUERY_WORKERS;
        double workers = daemon().setting(name)
                .filter(known -> known.time() >= daemon().configuredAt())
                .orElseGet(() -> new SettingValue("", setting(name.name()).string("Value"), "", 0))
                .number();
        if (Known.showsNone(workers)) {
            throw new NotFetched(WhyRound.Reason.NO_WORKERS);
        }
        if (daemon().inInterval(interval -> interval.change().orZero("DCSocket_QueryJobAdsContinuation")) > 0
                || (queries == 0
                        && Host.of(daemon(), now())
                                .filter(host -> host.usage().workers() >= workers)
                                .isPresent())) {
            throw new NotFetched(WhyRound.Reason.WORKERS_TAKEN);
        }
    }

    WhyRound summary() {
        return new WhyRound(queries, waitedMillis / 1000.0, "");
    }
}
