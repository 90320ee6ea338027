package scheddtop.collect.pool;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.Address;
import scheddtop.collect.cedar.Client;
import scheddtop.collect.cedar.Command;
import scheddtop.collect.cedar.Credentials;
import scheddtop.collect.cedar.Query;
import scheddtop.collect.cedar.QueryException;
import scheddtop.collect.cedar.QueryException.Problem;
import scheddtop.collect.condor.CondorConfig;
import scheddtop.collect.condor.Connector;
import scheddtop.collect.condor.PoolException;

/** One pool's collectors, which are replicas of each other. It belongs to one thread. */
public final class Replicas {
    /** How long a pool's collectors may be silent before they count as gone. */
    public static final Duration LISTING_WAIT = Duration.ofSeconds(8);

    /** How long one replica has to itself before the next is asked too. */
    private static final long HEAD_START_MILLIS = 700;

    private static final Duration LISTING_TIMEOUT = Duration.ofMinutes(5);
    private static final Duration FOLLOW_UP_TIMEOUT = Duration.ofMinutes(1);

    private final String name;
    private final Connector connector;
    /** The one that answered last comes first. */
    private final List<Replica> replicas;

    private final Semaphore answers = new Semaphore(0);

    /** A collector's answer to the listing. */
    public record Answer(List<Ad> ads, Credentials credentials) {}

    private final class Replica {
        private final Address address;
        private final Client client;
        /** Outlives our wait for it, so that a slow collector is never asked twice at once. */
        private @Nullable CompletableFuture<Answer> pending;

        Replica(Address address, Client client) {
            this.address = address;
            this.client = client;
        }

        CompletableFuture<Answer> ask(Query query) {
            if (pending == null) {
                CompletableFuture<Answer> answer = new CompletableFuture<>();
                pending = answer;
                Threads.daemon("collector", () -> {
                            try {
                                List<Ad> ads = new ArrayList<>();
                                answer.complete(
                                        new Answer(ads, client.query(address, query, LISTING_TIMEOUT, ads::add)));
                            } catch (QueryException e) {
                                answer.completeExceptionally(e);
                            }
                            answers.release();
                        })
                        .start();
            }
            return pending;
        }
    }

    private Replicas(String name, List<Address> addresses, Connector connector) {
        this.name = name;
        this.connector = connector;
        this.replicas = addresses.stream()
                .map(address -> new Replica(address, connector.newClient()))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** The pools that were asked for or, failing that and any address, the configured one. */
    public static List<Replicas> of(Watchlist watchlist, CondorConfig config, Connector connector)
            throws PoolException {
        List<String> pools =
                watchlist.pools().isEmpty() && watchlist.addresses().isEmpty()
                        ? config.get("COLLECTOR_HOST").stream().toList()
                        : watchlist.pools();
        List<Replicas> all = new ArrayList<>();
        for (String pool : new LinkedHashSet<>(pools)) {
            List<Address> addresses = new ArrayList<>();
            for (String entry : CondorConfig.items(pool)) {
                Address address = Address.parse(entry, config.collectorPort())
                        .orElseThrow(() -> new PoolException(
                                "'" + entry + "' is not a collector's address", "give HOST or HOST:PORT"));
                addresses.add(
                        address.main().port() == 0
                                ? config.addressIn("COLLECTOR_ADDRESS_FILE").orElse(address)
                                : address);
            }
            if (addresses.isEmpty()) {
                throw new PoolException("the pool's name is empty", "give HOST or HOST:PORT");
            }
            all.add(new Replicas(pool, addresses, connector));
        }
        return all;
    }

    public String name() {
        return name;
    }

    /** The replica that answered last. */
    Address inUse() {
        return replicas.get(0).address;
    }

    /** Asks the replicas in turn, without waiting for a silent one, and returns the first answer. */
    public Answer list(Query query, Duration wait) throws QueryException, InterruptedException {
        long deadline = WaitingClock.millis() + wait.toMillis();
        Map<Replica, CompletableFuture<Answer>> waiting = new LinkedHashMap<>();
        Iterator<Replica> unasked = List.copyOf(replicas).iterator();
        QueryException failure = null;
        answers.drainPermits();
        while ((unasked.hasNext() || !waiting.isEmpty()) && WaitingClock.millis() < deadline) {
            if (unasked.hasNext()) {
                Replica next = unasked.next();
                waiting.put(next, next.ask(query));
            }
            if (waiting.values().stream().noneMatch(Future::isDone)) {
                var unused = answers.tryAcquire(HEAD_START_MILLIS, TimeUnit.MILLISECONDS);
            }
            for (Replica replica : List.copyOf(waiting.keySet())) {
                CompletableFuture<Answer> answer = replica.ask(query);
                if (answer.isDone()) {
                    waiting.remove(replica);
                    replica.pending = null;
                    try {
                        Answer first = answer.get();
                        Collections.swap(replicas, 0, replicas.indexOf(replica));
                        return first;
                    } catch (ExecutionException e) {
                        failure = (QueryException) e.getCause();
                    }
                }
            }
        }
        throw failure != null && waiting.isEmpty()
                ? failure
                : new QueryException(Problem.TIMED_OUT, "no answer within " + wait.toSeconds() + " s");
    }

    /** A client for another daemon of this pool. */
    Client newClient() {
        return connector.newClient();
    }

    /** Asks the replica that just answered the listing. */
    void query(Command query, Consumer<Ad> each) throws QueryException {
        Replica replica = replicas.get(0);
        replica.client.query(replica.address, query, FOLLOW_UP_TIMEOUT, each);
    }
}
