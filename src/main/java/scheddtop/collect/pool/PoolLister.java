package scheddtop.collect.pool;

import static java.lang.Double.NaN;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.AdType;
import scheddtop.collect.cedar.Query;
import scheddtop.collect.cedar.QueryException;
import scheddtop.sample.DaemonId;
import scheddtop.sample.DaemonType;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;
import scheddtop.sample.Source;
import scheddtop.sample.State;
import scheddtop.sample.topic.CollectorInUse;

/** Asks one pool's collector, now and then, which daemons there are and what the pool's side looks like. */
final class PoolLister implements Runnable {
    private static final long TICK_MILLIS = 250;
    private static final long SHORTEST_MILLIS = 5_000;
    private static final long LONGEST_MILLIS = 60_000;
    private static final int POLLS_PER_LISTING = 6;
    private static final Query NEGOTIATORS = Query.of(AdType.NEGOTIATOR)
            .select(List.of(
                    "Name",
                    "LastHeardFrom",
                    "DaemonStartTime",
                    "LastNegotiationCycleScheddsOutOfTime0",
                    "LastNegotiationCycleSubmittersOutOfTime0",
                    "LastNegotiationCycleDuration0"));

    private final Replicas collectors;
    private final LivePool pool;
    private final Watchlist watchlist;
    private final SlotSurvey survey;
    private final CentralManager manager;
    private final CollectorClock clock = new CollectorClock();
    private final CompletableFuture<List<String>> firstNames = new CompletableFuture<>();
    private Set<DaemonId> read = Set.of();
    private Set<Poller> failing = Set.of();
    private long lastListing;
    private long lostSince;
    private long listings;
    private volatile boolean surveyed;
    private volatile boolean listed;
    private boolean absentReported;
    private final AbsentSchedds absent;

    PoolLister(Replicas collectors, Watchlist watchlist, LivePool pool) {
        this.collectors = collectors;
        this.watchlist = watchlist;
        this.pool = pool;
        this.manager = new CentralManager(collectors, () -> clock.at(pool.now()));
        this.survey = new SlotSurvey(collectors, pool::now);
        this.absent = new AbsentSchedds(pool, collectors.name(), watchlist);
    }

    /** The names in the first listing, or the {@link QueryException} that it ended in. */
    CompletableFuture<List<String>> firstNames() {
        return firstNames;
    }

    /** Whether the first count of the slots has come in, or has proved impossible. */
    boolean hasSurveyed() {
        return surveyed;
    }

    CentralManager manager() {
        return manager;
    }

    boolean hasListed() {
        return listed;
    }

    String name() {
        return collectors.name();
    }

    @Override
    public void run() {
        try {
            while (true) {
                if (isDue()) {
                    list();
                }
                if (!absentReported && watchlist.type() == DaemonType.SCHEDD && pool.isListed()) {
                    absent.report();
                    absentReported = true;
                }
                surveySlots();
                surveyed = true;
                manager.serve(watchlist.readsListing() ? TICK_MILLIS / 5 : TICK_MILLIS, lostSince == 0);
            }
        } catch (InterruptedException closed) {
            firstNames.cancel(false);
        }
    }

    /** A daemon that has begun to fail may have moved or left, so it brings the next listing forward. */
    private boolean isDue() {
        long since = pool.now() - lastListing;
        return since >= interval() || (since >= SHORTEST_MILLIS && !failing.containsAll(failingNow()));
    }

    private Set<Poller> failingNow() {
        return pool.registry().pollers().stream().filter(Poller::isFailing).collect(Collectors.toSet());
    }

    private long interval() {
        long delay = pool.delay().toMillis();
        if (watchlist.readsListing()) {
            return listings == 1 ? pool.pollInterval().firstMillis(0) : delay;
        }
        return Math.max(SHORTEST_MILLIS, Math.min(LONGEST_MILLIS, POLLS_PER_LISTING * delay));
    }

    private void list() throws InterruptedException {
        long asked = pool.now();
        failing = failingNow();
        listings++;
        try {
            Replicas.Answer answer = collectors.list(
                    watchlist.listing(), listings == 1 ? pool.firstListingWait() : Replicas.LISTING_WAIT);
            List<Ad> all = answer.ads();
            long answered = pool.now();
            List<Ad> wanted = all.stream()
                    .filter(ad -> watchlist.names().accepts(watchlist.type().nameIn(ad)))
                    .toList();
            lostSince = 0;
            pool.deliver(CollectorInUse.TOPIC
                    .withSummary(answered, new CollectorInUse(collectors.inUse().text()))
                    .aboutPool(name()));
            pool.awaitEarlierPools(this);
            if (watchlist.readsListing()) {
                clock.learn(asked, answered, answer.credentials().began(), all.stream());
                deliverAsReadings(wanted, (answered - asked) / 1000.0);
            } else {
                Map<DaemonId, Ad> copies = pool.registry().update(name(), wanted);
                pool.registry()
                        .forget(answered - watchlist.forgetAfter().toMillis(), watchlist::expects)
                        .forEach(daemon -> pool.deliver(new Sample.Departure(answered, daemon)));
                pool.wake();
                List<Ad> negotiators = extra(NEGOTIATORS);
                long now = pool.now();
                clock.learn(
                        asked, now, answer.credentials().began(), Stream.concat(all.stream(), negotiators.stream()));
                pool.deliver(new Sample.Listing(now, name(), clock.at(now), copies, negotiators));
            }
            absentReported = false;
            if (!listed) {
                completeFirstListing(all.stream().map(watchlist.type()::nameIn).toList());
            }
        } catch (QueryException e) {
            lostSince = lostSince == 0 ? asked : lostSince;
            pool.deliver(new Sample.CollectorLost(pool.now(), name(), e.reason()));
            State state = e.problem() == QueryException.Problem.TIMED_OUT ? State.UNRESPONSIVE : State.UNREACHABLE;
            read.forEach(id ->
                    pool.deliver(new Sample.Failure(pool.now(), id, state, lostSince, "the collector: " + e.reason())));
            firstNames.completeExceptionally(e);
        }
        lastListing = listings == 1 ? pool.now() : asked;
    }

    /** The search for absent schedds holds up the start only if a name that was asked for may be among them. */
    private void completeFirstListing(List<String> names) {
        if (watchlist.type() != DaemonType.SCHEDD
                || watchlist.names().mismatch(names, "").isEmpty()) {
            firstNames.complete(names);
        }
        if (watchlist.type() == DaemonType.SCHEDD) {
            firstNames.complete(Stream.concat(names.stream(), absent.search(names, this::extra).stream())
                    .toList());
        }
        listed = true;
    }

    /** Asks for something that a listing can do without. */
    private List<Ad> extra(Query query) {
        List<Ad> ads = new ArrayList<>();
        try {
            collectors.query(query, ads::add);
            return List.copyOf(ads);
        } catch (QueryException e) {
            return List.of();
        }
    }

    private void deliverAsReadings(List<Ad> ads, double replySeconds) {
        DaemonType type = watchlist.type();
        long now = pool.now();
        Set<DaemonId> present = new HashSet<>();
        pool.deliver(new Sample.Listing(now, name(), NaN, Map.of(), List.of()));
        for (Ad ad : ads.subList(0, Math.min(ads.size(), PollerRegistry.MAX_DAEMONS))) {
            DaemonId id = new DaemonId(type, type.nameIn(ad), watchlist.pools().size() > 1 ? name() : "");
            present.add(id);
            pool.deliver(new Sample.Reading(
                    now,
                    id,
                    type == DaemonType.COLLECTOR ? Source.DIRECT : Source.COLLECTOR,
                    ad,
                    List.of(),
                    new Poll(replySeconds, "", NaN, NaN, NaN)));
        }
        read.stream()
                .filter(id -> !present.contains(id))
                .forEach(id -> pool.deliver(
                        new Sample.Failure(now, id, State.MISSING, now, "the collector no longer lists it")));
        read = present;
    }

    private void surveySlots() {
        boolean allSlots = pool.wantsAllSlots();
        if (lostSince == 0 && (allSlots || watchlist.type() == DaemonType.SCHEDD) && survey.isDue(allSlots)) {
            try {
                pool.deliver(survey.take(Math.max(SHORTEST_MILLIS, interval()), allSlots, clock.at(pool.now())));
            } catch (QueryException e) {
                // The next listing says whether the collector is gone.
                lastListing = 0;
            }
        }
    }
}
