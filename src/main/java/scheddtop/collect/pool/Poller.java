package scheddtop.collect.pool;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.Address;
import scheddtop.collect.cedar.Command;
import scheddtop.collect.cedar.QueryException;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;
import scheddtop.sample.Sample.Failure;
import scheddtop.sample.Sample.Reading;
import scheddtop.sample.Source;
import scheddtop.sample.State;

/**
 * Asks one daemon, one query at a time: its poll when that is due, and one-off requests in between. It reports the
 * daemon as unresponsive for as long as a query is outstanding.
 */
final class Poller {
    private static final long UNRESPONSIVE_MILLIS = 2_000;
    private static final long REMINDER_MILLIS = 1_000;
    private static final long REQUEST_MILLIS = 8_000;
    private static final long NEVER = Long.MAX_VALUE;

    /** A worker waits this long for a daemon to attend, and after that only looks in now and then. */
    private static final Duration FIRST_WAIT = Duration.ofMillis(100);

    private static final Duration CHECK_WAIT = Duration.ofMillis(2);
    private static final long LONGEST_BETWEEN_CHECKS_MILLIS = 250;

    private record Request(Command command, CompletableFuture<List<Ad>> answer) {}

    private final DaemonQuery query;
    private final Schedule schedule;
    private final LongSupplier clock;
    private final Consumer<Sample> sink;
    private final PollCost cost = new PollCost();
    private final Set<String> listedBy = new HashSet<>();
    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();

    // These are read without the lock, which is held while a sample is delivered.
    private volatile DaemonId id;
    private volatile Address address;
    private volatile boolean retired;
    private volatile long failingSince = NEVER;

    /** A daemon given by address is nameless until it says, which it may do only until it is first reported. */
    private boolean named;

    private boolean reported;
    private boolean everListed;

    private Ad previous = Ad.EMPTY;
    private long nextReminder;

    /** Whether a worker has this poller, or is about to. */
    private boolean claimed;

    /** The query under way: when it began, where it went, and its request unless it is the poll. */
    private long askedAt = NEVER;

    private long askedNanos;

    /** When the first poll began, by the {@link WaitingClock}. Most of that one is our own work of starting up. */
    private long firstAskedAt;

    private @Nullable Address target;
    private @Nullable Request request;
    private long nextCheck;

    Poller(
            DaemonId id,
            boolean named,
            Address address,
            DaemonQuery query,
            PollInterval interval,
            LongSupplier clock,
            Consumer<Sample> sink) {
        this.id = id;
        this.named = named;
        this.address = address;
        this.query = query;
        this.schedule = new Schedule(interval);
        this.clock = clock;
        this.sink = sample -> {
            if (!retired) {
                sink.accept(sample);
            }
        };
    }

    DaemonId id() {
        return id;
    }

    Address address() {
        return address;
    }

    boolean isFailing() {
        return failingSince != NEVER;
    }

    /** Whether this daemon has that name, or has none yet. */
    synchronized boolean mayBe(String name) {
        return !named || id.name().equals(name);
    }

    synchronized boolean isNew() {
        return !reported;
    }

    synchronized void listedBy(String pool, Address listedAt) {
        everListed = true;
        reported |= !named;
        listedBy.add(pool);
        // Of several pools one may be behind, so an address that works is kept.
        if (!listedAt.equals(address) && (isFailing() || listedBy.size() == 1)) {
            address = listedAt;
            schedule.resetFailures();
        }
    }

    /** It is known to have been listed once, though not while we were watching. */
    synchronized void wasListed() {
        everListed = true;
    }

    synchronized void droppedBy(String pool) {
        listedBy.remove(pool);
    }

    /** Stops reporting if the daemon has left every pool, and has been silent since before a time; true if so. */
    synchronized boolean retireIfGoneBefore(long time) {
        if (everListed && listedBy.isEmpty() && failingSince < time) {
            retired = true;
        }
        dropRequestsIfRetired();
        return retired;
    }

    /** Queues a request, to be sent once the daemon answers its polls and none is due. It never blocks. */
    CompletableFuture<List<Ad>> ask(Command command) {
        Request asked = new Request(command, new CompletableFuture<>());
        requests.add(asked);
        dropRequestsIfRetired();
        return asked.answer();
    }

    /** Nobody will serve a retired poller again, and whoever waits for an answer must learn that. */
    private void dropRequestsIfRetired() {
        if (!retired) {
            return;
        }
        QueryException gone = new QueryException(QueryException.Problem.UNREACHABLE, "it has left the pool");
        for (Request queued = requests.poll(); queued != null; queued = requests.poll()) {
            queued.answer().completeExceptionally(gone);
        }
        Request begun = request;
        if (begun != null) {
            begun.answer().completeExceptionally(gone);
        }
    }

    /** Reports a long wait if one is under way, and returns when there will next be work for a worker. */
    synchronized long checkWait(long now) {
        if (askedAt != NEVER
                && now - askedAt >= UNRESPONSIVE_MILLIS
                && now >= nextReminder
                && (reported || WaitingClock.millis() - firstAskedAt >= UNRESPONSIVE_MILLIS)) {
            nextReminder = now + REMINDER_MILLIS - (now - askedAt) % REMINDER_MILLIS;
            fail(State.UNRESPONSIVE, "it accepts no query, or does not answer one", now);
        }
        return claimed
                ? now + schedule.interval() / 2
                : askedAt != NEVER ? nextCheck : hasRequest() ? now : schedule.due();
    }

    /** Whether a poll is due, as against a request or a look at a query that waits. */
    synchronized boolean isPollDue(long now) {
        return !claimed && askedAt == NEVER && schedule.due() <= now;
    }

    /** Reserves this poller for a worker if there is work, counting a poll that is nearly due during a sweep. */
    synchronized boolean claim(long now, boolean sweep) {
        boolean pollNow = askedAt == NEVER && sweep && schedule.earliest() <= now;
        if (claimed || !(pollNow || (askedAt == NEVER ? hasRequest() : nextCheck <= now))) {
            return false;
        }
        if (askedAt == NEVER) {
            request = pollNow ? null : requests.poll();
        }
        claimed = true;
        return true;
    }

    private boolean hasRequest() {
        return !requests.isEmpty() && !isFailing() && previous.size() > 0 && !schedule.isHurried();
    }

    /** Does the work that was claimed. {@code route} may give a better address than the listed one. */
    void work(UnaryOperator<Address> route) {
        Address asked;
        Request current;
        String name;
        boolean fresh;
        Duration wait;
        synchronized (this) {
            wait = target == null ? FIRST_WAIT : CHECK_WAIT;
            if (askedAt == NEVER) {
                askedAt = clock.getAsLong();
                askedNanos = System.nanoTime();
                firstAskedAt = reported ? firstAskedAt : WaitingClock.millis();
            }
            asked = target;
            current = request;
            name = named ? id.name() : "";
            fresh = previous.size() == 0;
        }
        asked = asked == null ? route.apply(address) : asked;
        try {
            if (!query.awaitTurn(asked, current == null ? query.pollCommand(fresh) : current.command(), wait)) {
                leaveWaiting(asked);
            } else if (current != null) {
                allowForAnswer();
                List<Ad> ads = query.ads(asked, current.command());
                finishRequest();
                current.answer().complete(ads);
            } else {
                // The age of the job totals is not worth a second long wait.
                Ad lastCount = fresh && !isLate() ? query.lastCount(asked, name) : Ad.EMPTY;
                answered(query.statistics(asked, name), lastCount);
            }
        } catch (QueryException e) {
            if (current == null) {
                failed(e);
            } else {
                finishRequest();
                current.answer().completeExceptionally(e);
            }
        }
    }

    private synchronized long waitedMillis() {
        return clock.getAsLong() - askedAt;
    }

    private boolean isLate() {
        return waitedMillis() / 1000.0 >= Poll.LATE_SECONDS;
    }

    /** A daemon that has taken up a request may leave it to a child, whose time is no silence of its own. */
    private synchronized void allowForAnswer() {
        nextReminder = isFailing() ? nextReminder : clock.getAsLong() + REQUEST_MILLIS;
    }

    private synchronized void leaveWaiting(Address asked) {
        long now = clock.getAsLong();
        target = asked;
        nextCheck = now + Math.min(LONGEST_BETWEEN_CHECKS_MILLIS, (now - askedAt) / 10);
        claimed = false;
    }

    /** A wait that was reported goes on as a poll, whose answer explains it. */
    private synchronized void finishRequest() {
        long began = askedAt;
        nextReminder = 0;
        release();
        askedAt = isFailing() ? began : NEVER;
    }

    private synchronized void answered(DaemonQuery.Answer answer, Ad lastCount) {
        long now = clock.getAsLong();
        Ad ad = answer.ad();
        if (!named && !reported && !id.type().nameIn(ad).isEmpty()) {
            id = new DaemonId(id.type(), id.type().nameIn(ad), "");
            named = true;
        }
        String identity = answer.credentials().user();
        cost.observe(previous, ad, identity);
        if (isLate()) {
            schedule.hurrySecondPoll(waitedMillis());
        }
        schedule.succeeded(now, cost.leastIntervalMillis());
        // A first poll also agrees on a key and asks twice, which is no slowness of the daemon's.
        double reply = lastCount.size() > 0 && !isFailing() ? answer.seconds() : (System.nanoTime() - askedNanos) / 1e9;
        double totalsAge = Math.max(
                0,
                ad.number("MyCurrentTime") - lastCount.number("DaemonStartTime") - lastCount.number("StatsLifetime"));
        // A restarted schedd is asked for its last count again.
        previous = ad.number("DCPumpCycleSum") < previous.number("DCPumpCycleSum") ? Ad.EMPTY : ad;
        release();
        failingSince = NEVER;
        reported = true;
        sink.accept(new Reading(
                now,
                id,
                Source.DIRECT,
                ad,
                answer.submitters(),
                new Poll(reply, identity, schedule.stretchedSeconds(), totalsAge, lastCount.number("JobsSubmitted"))));
    }

    private synchronized void failed(QueryException failure) {
        long now = clock.getAsLong();
        boolean refused = failure.problem().isRefusal() || failure.problem() == QueryException.Problem.BROKERED;
        schedule.failed(now, failure.problem());
        fail(
                refused
                        ? State.DENIED
                        : failure.problem() == QueryException.Problem.TIMED_OUT
                                ? State.UNRESPONSIVE
                                : State.UNREACHABLE,
                failure.reason(),
                now);
        release();
    }

    private void release() {
        askedAt = NEVER;
        target = null;
        request = null;
        claimed = false;
    }

    private void fail(State state, String reason, long now) {
        failingSince = Math.min(failingSince, askedAt);
        reported = true;
        boolean missing = everListed && listedBy.isEmpty() && state != State.DENIED;
        sink.accept(new Failure(now, id, missing ? State.MISSING : state, failingSince, reason));
    }
}
