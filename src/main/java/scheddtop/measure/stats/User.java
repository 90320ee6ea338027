package scheddtop.measure.stats;

import scheddtop.measure.accounting.Identity;
import scheddtop.measure.history.Aggregate;

/**
 * One person at one access point, or at several together.
 *
 * @param live whether the job counts come from a user record, and not from the schedd's last count
 * @param countedAt when they were counted; NaN if that is not known
 * @param submitRate a lower bound, from the growth of their queue
 * @param busyShare the share of all the schedd's time that it books to them; NaN before 24.3
 * @param limitShare how near they are to the nearest limit on one owner
 * @param mayFlockUnseen whether they may have jobs running in other pools, which only user records count
 */
public record User(
        String name,
        JobCounts jobs,
        boolean live,
        double countedAt,
        RunEnds runs,
        double submitRate,
        double busyShare,
        double waitingBytes,
        double transferredBytes,
        double limitShare,
        Standing standing,
        boolean mayFlockUnseen) {
    /** The name without its domain. */
    public String account() {
        return Identity.account(name);
    }

    public boolean isNamed(String given) {
        return Identity.isNamed(name, given);
    }

    User withBusyShare(double share) {
        return new User(
                name,
                jobs,
                live,
                countedAt,
                runs,
                submitRate,
                share,
                waitingBytes,
                transferredBytes,
                limitShare,
                standing,
                mayFlockUnseen);
    }

    /** The same person at two access points. */
    public User plus(User other) {
        return new User(
                name,
                jobs.plus(other.jobs),
                live && other.live,
                Math.min(countedAt, other.countedAt),
                runs.plus(other.runs),
                Aggregate.SUM.of(submitRate, other.submitRate),
                Aggregate.HIGHEST.of(busyShare, other.busyShare),
                waitingBytes + other.waitingBytes,
                transferredBytes + other.transferredBytes,
                Aggregate.HIGHEST.of(limitShare, other.limitShare),
                standing.and(other.standing),
                mayFlockUnseen || other.mayFlockUnseen);
    }
}
