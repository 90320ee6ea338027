package scheddtop.collect.pool;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.Address;
import scheddtop.collect.cedar.Client;
import scheddtop.collect.cedar.Command;
import scheddtop.collect.cedar.QueryException;

/**
 * One pool's collector and negotiators, for questions beyond the listing. Those to the collector are put by the
 * thread that lists the pool, between two listings, so that it never has two of ours in flight.
 */
public final class CentralManager {
    private static final Duration NEGOTIATOR_TIMEOUT = Duration.ofMinutes(5);
    private static final Duration NEGOTIATOR_WAIT = Duration.ofMillis(1_500);

    private record Errand(Command command, Consumer<Ad> each, CompletableFuture<Void> done) {}

    private record Open(Address address, Command command, CompletableFuture<List<Ad>> answer) {}

    private final Replicas collectors;
    private final DoubleSupplier clock;
    private final boolean shared;
    private final BlockingQueue<Errand> errands = new LinkedBlockingQueue<>();
    private final Map<String, Client> negotiators = new HashMap<>();
    private final Map<String, Open> opened = new HashMap<>();

    CentralManager(Replicas collectors, DoubleSupplier clock) {
        this(collectors, clock, true);
    }

    private CentralManager(Replicas collectors, DoubleSupplier clock, boolean shared) {
        this.collectors = collectors;
        this.clock = clock;
        this.shared = shared;
    }

    /** For a thread that has just listed a pool which nobody else is asking. */
    public static CentralManager after(Replicas.Answer listing, Replicas collectors) {
        CollectorClock clock = new CollectorClock();
        long now = System.currentTimeMillis();
        clock.learn(now, now, listing.credentials().began(), listing.ads().stream());
        return new CentralManager(collectors, () -> clock.at(System.currentTimeMillis()), false);
    }

    /** The pool's name. */
    public String name() {
        return collectors.name();
    }

    /** The collector's own time in seconds, against which its timestamps are read. */
    public double clock() {
        return clock.getAsDouble();
    }

    /** Asks the collector, and waits for the whole answer. */
    public void askCollector(Command command, Consumer<Ad> each) throws QueryException, InterruptedException {
        if (!shared) {
            collectors.query(command, each);
            return;
        }
        Errand errand = new Errand(command, each, new CompletableFuture<>());
        errands.add(errand);
        try {
            errand.done().get();
        } catch (ExecutionException e) {
            throw (QueryException) requireNonNull(e.getCause());
        }
    }

    public List<Ad> adsOf(Command command) throws QueryException, InterruptedException {
        List<Ad> ads = new ArrayList<>();
        askCollector(command, ads::add);
        return ads;
    }

    /**
     * A negotiator answers nobody in mid-cycle. The request is then seen through on a thread of its own, so that the
     * negotiator never waits for us, and the next call for the same gets that answer.
     */
    public synchronized List<Ad> askNegotiator(Ad negotiator, Command command)
            throws QueryException, InterruptedException {
        Address address = Address.parse(negotiator.string("MyAddress"))
                .orElseThrow(() -> new QueryException(QueryException.Problem.GARBLED, "its ad has no address"));
        String name = negotiator.string("Name");
        Open open = opened.get(name);
        if (open == null
                || !open.address().equals(address)
                || (open.answer().isDone() && !open.command().equals(command))) {
            open = begin(negotiators.computeIfAbsent(name, any -> collectors.newClient()), address, command);
            opened.put(name, open);
        }
        if (!open.command().equals(command)) {
            throw new QueryException(QueryException.Problem.TIMED_OUT, "it has yet to answer an earlier request");
        }
        try {
            List<Ad> ads = open.answer().get(NEGOTIATOR_WAIT.toMillis(), TimeUnit.MILLISECONDS);
            opened.remove(name);
            return ads;
        } catch (TimeoutException e) {
            throw new QueryException(QueryException.Problem.TIMED_OUT, "it does not answer");
        } catch (ExecutionException e) {
            opened.remove(name);
            throw (QueryException) requireNonNull(e.getCause());
        }
    }

    private static Open begin(Client client, Address address, Command command) {
        CompletableFuture<List<Ad>> answer = new CompletableFuture<>();
        Threads.daemon("negotiator", () -> {
                    try {
                        List<Ad> ads = new ArrayList<>();
                        client.query(address, command, NEGOTIATOR_TIMEOUT, ads::add);
                        answer.complete(ads);
                    } catch (QueryException e) {
                        answer.completeExceptionally(e);
                    }
                })
                .start();
        return new Open(address, command, answer);
    }

    /** Waits a while for a question, and puts it unless the collector is known to be gone. */
    void serve(long millis, boolean answering) throws InterruptedException {
        Errand errand = errands.poll(millis, TimeUnit.MILLISECONDS);
        if (errand == null) {
            return;
        }
        try {
            if (!answering) {
                throw new QueryException(QueryException.Problem.UNREACHABLE, "the collector is not answering");
            }
            collectors.query(errand.command(), errand.each());
            errand.done().complete(null);
        } catch (QueryException e) {
            errand.done().completeExceptionally(e);
        }
    }
}
