package scheddtop.pool;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import scheddtop.cedar.Address;
import scheddtop.cedar.QueryException;
import scheddtop.classad.Ad;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;
import scheddtop.sample.Sample.Failure;
import scheddtop.sample.Sample.Reading;
import scheddtop.sample.Source;
import scheddtop.sample.State;

/** Polls one daemon, one query at a time, and reports it as unresponsive for as long as a query is outstanding. */
final class Poller {
    private static final long UNRESPONSIVE_MILLIS = 2_000;
    private static final long REMINDER_MILLIS = 1_000;
    private static final long NEVER = Long.MAX_VALUE;

    private final DaemonQuery daemonQuery;
    private final Schedule schedule;
    private final LongSupplier clock;
    private final Consumer<Sample> sink;
    private final PollCost cost = new PollCost();
    private final Set<String> listedBy = new HashSet<>();
    private DaemonId id;
    /** A daemon given by address is nameless until it says, which it may do only until it is first reported. */
    private boolean named;

    private boolean reported;
    private boolean everListed;
    private boolean claimed;
    private Address address;
    private Ad previous = Ad.EMPTY;
    private long askedAt = NEVER;
    private long failingSince = NEVER;
    private long nextReminder;

    Poller(
            DaemonId id,
            boolean named,
            Address address,
            DaemonQuery daemonQuery,
            PollInterval pollInterval,
            LongSupplier clock,
            Consumer<Sample> sink) {
        this.id = id;
        this.named = named;
        this.address = address;
        this.daemonQuery = daemonQuery;
        this.schedule = new Schedule(pollInterval);
        this.clock = clock;
        this.sink = sink;
    }

    synchronized DaemonId id() {
        return id;
    }

    synchronized Address address() {
        return address;
    }

    synchronized boolean isFailing() {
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

    synchronized void droppedBy(String pool) {
        listedBy.remove(pool);
    }

    /** Reports a long wait if one is under way, and returns when to look again. */
    synchronized long attend(long now) {
        if (!claimed) {
            return schedule.due();
        }
        if (askedAt != NEVER && now - askedAt >= UNRESPONSIVE_MILLIS && now >= nextReminder) {
            nextReminder = now + REMINDER_MILLIS;
            fail(State.UNRESPONSIVE, "it accepts no query, or does not answer one", now);
        }
        return now + schedule.interval() / 2;
    }

    /** Reserves the one poll that may be under way, if it is nearly due; {@link #poll} must then follow. */
    synchronized boolean claimIfNearlyDue(long now) {
        boolean due = !claimed && schedule.earliest() <= now;
        claimed |= due;
        return due;
    }

    /** Polls, blocking for as long as the daemon takes. {@code route} may give a better address than the listed one. */
    void poll(UnaryOperator<Address> route) {
        Address target;
        String name;
        boolean fresh;
        synchronized (this) {
            askedAt = clock.getAsLong();
            target = address;
            name = named ? id.name() : "";
            fresh = previous.size() == 0;
        }
        target = route.apply(target);
        try {
            Ad lastCount = fresh ? daemonQuery.lastCount(target, name) : Ad.EMPTY;
            answered(daemonQuery.statistics(target, name), lastCount);
        } catch (QueryException e) {
            failed(e);
        }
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
        schedule.succeeded(now, cost.leastIntervalMillis());
        double reply = isFailing() ? Math.max(answer.seconds(), (now - askedAt) / 1000.0) : answer.seconds();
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
        boolean refused = failure.problem().isRefusal();
        schedule.failed(now, refused || failure.problem() == QueryException.Problem.BROKERED);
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
        claimed = false;
    }

    private void fail(State state, String reason, long now) {
        failingSince = Math.min(failingSince, askedAt);
        reported = true;
        boolean missing = everListed && listedBy.isEmpty() && state != State.DENIED;
        sink.accept(new Failure(now, id, missing ? State.MISSING : state, failingSince, reason));
    }
}
