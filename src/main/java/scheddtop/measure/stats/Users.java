package scheddtop.measure.stats;

import static java.lang.Double.NaN;
import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.HotSpot;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.history.Aggregate;
import scheddtop.measure.history.Window;

/** Joins what a schedd says of its users in different places: user records, submitter ads and its own ad. */
public final class Users {
    private static final Comparator<User> WEIGHTIEST_FIRST = Comparator.<User>comparingLong(
                    user -> Math.round(20 * user.busyShare()))
            .thenComparingDouble(user -> user.jobs().total())
            .reversed()
            .thenComparing(User::name);

    /** Someone without jobs is listed only if they take this much of the time. */
    private static final double NOTABLE_SHARE = 0.005;

    private final Daemon daemon;
    private final @Nullable UserRecords records;
    private final UserHistory.@Nullable Checkpoint earlier;
    private final Map<String, JobCounts> counted = new HashMap<>();
    private final Map<String, RunEnds> runs = new HashMap<>();

    private final Map<String, Standing> standings = new HashMap<>();
    private final Shares shares;
    private final double jobLimit;
    private final boolean anyTransfers;

    private Users(Daemon daemon, Shares shares) {
        this(daemon, shares, daemon.userHistory().older());
    }

    private Users(Daemon daemon, Shares shares, UserHistory.@Nullable Checkpoint earlier) {
        this.shares = shares;
        this.daemon = daemon;
        this.records = daemon.liveJobs().orElse(null);
        this.earlier = earlier;
        this.jobLimit = daemon.setting(CondorSetting.MAX_JOBS_PER_OWNER)
                .map(SettingValue::number)
                .orElse(NaN);
        this.anyTransfers = IntStream.range(0, daemon.ad().size())
                .anyMatch(slot -> daemon.ad().layout().name(slot).startsWith("Owner_"));
    }

    /** Those with jobs or ended runs, in no order and without their share of the time. */
    public static List<User> withJobs(Daemon daemon, Shares shares) {
        return daemon.submitters().isEmpty() && daemon.userRecords() == null
                ? List.of()
                : new Users(daemon, shares).list().toList();
    }

    /** Those with at least a share of the jobs, without their runs. This is quick even among thousands. */
    static List<User> withShareOfJobs(Daemon daemon, double share) {
        Users users = new Users(daemon, Shares.NONE);
        if (users.records == null) {
            daemon.submitters().forEach(users::count);
        }
        double all = users.jobCounts().values().stream()
                .mapToDouble(JobCounts::total)
                .sum();
        return users.jobCounts().entrySet().stream()
                .filter(entry -> all > 0 && entry.getValue().total() >= share * all)
                .map(entry -> users.user(entry.getKey()))
                .toList();
    }

    /** Like {@link #withJobs}, with the runs that have ended since some earlier submitter ads. Rates mean nothing. */
    public static List<User> since(List<Ad> submitters, Daemon daemon) {
        return daemon.submitters().isEmpty() && daemon.userRecords() == null
                ? List.of()
                : new Users(daemon, Shares.NONE, new UserHistory.Checkpoint(0, submitters, null))
                        .list()
                        .toList();
    }

    /** Those of whom the schedd does not count all runs just now. */
    public static List<String> uncounted(Daemon daemon) {
        Users users = new Users(daemon, Shares.NONE);
        return daemon.submitters().stream()
                .filter(ad -> !RunEnds.areCountedIn(ad))
                .map(ad -> users.userOf(ad.string("Name")))
                .toList();
    }

    /**
     * Those with jobs or any activity at some access points, each once and with their share of the last 20 s. The
     * weightiest come first.
     *
     * @param withJobs what {@link #withJobs} said of each access point
     * @param traced the shares of its time that the schedd books to nobody, and that other evidence traces to someone
     */
    public static List<User> across(
            List<Daemon> daemons, Function<Daemon, List<User>> withJobs, Function<Daemon, Map<String, Double>> traced) {
        return daemons.stream()
                .flatMap(daemon -> timed(daemon, withJobs.apply(daemon), traced.apply(daemon)))
                .collect(Collectors.toMap(User::name, user -> user, User::plus))
                .values()
                .stream()
                .sorted(WEIGHTIEST_FIRST)
                .toList();
    }

    private static Stream<User> timed(Daemon daemon, List<User> withJobs, Map<String, Double> traced) {
        Map<String, Double> busy = new HashMap<>(daemon.baselines()
                .lasting(Window.STEADY.millis())
                .map(change -> Interval.between(change.before(), change.after()).breakdown())
                .map(Users::sharesIn)
                .orElse(Map.of()));
        traced.forEach((user, share) -> busy.merge(user, share, Math::max));
        if (busy.isEmpty()) {
            return withJobs.stream();
        }
        Stream<User> withoutJobs = busy.keySet().stream()
                .filter(name -> busy.getOrDefault(name, 0.0) >= NOTABLE_SHARE
                        && Identity.isPerson(name)
                        && withJobs.stream().noneMatch(user -> user.name().equals(name)))
                .map(new Users(daemon, Shares.NONE)::user);
        return Stream.concat(withJobs.stream(), withoutJobs)
                .map(user -> user.withBusyShare(busy.getOrDefault(user.name(), 0.0)));
    }

    private static Map<String, Double> sharesIn(Breakdown breakdown) {
        Map<String, Double> shares = new HashMap<>();
        for (HotSpot spot : breakdown.spots()) {
            String user = spot.probe().user();
            if (user != null) {
                shares.merge(user, spot.seconds() / breakdown.seconds(), Double::sum);
            }
        }
        return shares;
    }

    private void addSubmitters() {
        Map<String, Ad> before = new HashMap<>();
        (earlier == null ? List.<Ad>of() : earlier.submitters()).forEach(ad -> before.put(ad.string("Name"), ad));
        double seconds = earlier == null || daemon.reading() == null
                ? 0
                : (daemon.reading().time() - earlier.time()) / 1000.0;
        // Until a stretch has been watched, the schedd's own recent counters stand in for it.
        boolean recent = seconds * 1000 < Daemon.SHORTEST_WATCH_MILLIS;
        double recentSeconds = daemon.recentSeconds("RecentJobsExited");
        for (Ad ad : daemon.submitters()) {
            String user = count(ad);
            Ad start = before.getOrDefault(ad.string("Name"), Ad.EMPTY);
            standings.merge(user, Standing.ofSubmitter(ad, shares), Standing::and);
            if (RunEnds.areCountedIn(ad)) {
                runs.merge(
                        user,
                        recent ? RunEnds.recentIn(ad, recentSeconds) : RunEnds.between(start, ad, seconds),
                        RunEnds::plus);
            }
        }
    }

    /** Adds a submitter's jobs to those of its user, and returns that user. */
    private String count(Ad submitter) {
        String user = userOf(submitter.string("Name"));
        counted.merge(user, JobCounts.ofSubmitter(submitter), JobCounts::plus);
        return user;
    }

    private Map<String, JobCounts> jobCounts() {
        return records == null ? counted : records.byUser();
    }

    /** A submitter in an accounting group is named {@code group.user}. */
    private String userOf(String submitter) {
        for (int from = 0;
                records != null && from < submitter.indexOf('@');
                from = Math.max(submitter.indexOf('.', from), 0) + 1) {
            if (records.byUser().containsKey(submitter.substring(from))) {
                return submitter.substring(from);
            }
            if (submitter.indexOf('.', from) < 0) {
                break;
            }
        }
        return submitter;
    }

    private Stream<User> list() {
        addSubmitters();
        Stream<String> onlyRecorded = records == null
                ? Stream.empty()
                : records.byUser().keySet().stream()
                        .filter(name -> !counted.containsKey(name) && Identity.isPerson(name));
        return Stream.concat(counted.keySet().stream(), onlyRecorded)
                .map(this::user)
                .filter(user -> user.jobs().total() + user.runs().ended() > 0
                        || user.mayFlockUnseen()
                        || user.standing().unmade() > 0);
    }

    private User user(String name) {
        JobCounts jobs = jobCounts().getOrDefault(name, JobCounts.NONE);
        RunEnds ends = runs.getOrDefault(name, RunEnds.NONE);
        Standing standing = standings.getOrDefault(name, Standing.UNKNOWN);
        if (records != null) {
            standing = standing.and(Standing.ofRecord(records.ads().getOrDefault(name, Ad.EMPTY), daemon.ad()));
        }
        ToDoubleFunction<String> transfers = counter -> anyTransfers
                ? daemon.ad().numberOr("Owner_" + Identity.account(name) + "_FileTransfer" + counter, 0)
                : 0;
        double dags = jobs.dagsRunning() > 0
                ? jobs.dagsRunning() / daemon.totals().ad().number("MaxRunningSchedulerJobsPerOwner")
                : NaN;
        return new User(
                name,
                jobs,
                records != null,
                records != null ? (double) records.time() : daemon.totals().countedAt(),
                ends,
                submitRate(name, jobs, ends),
                NaN,
                (transfers.applyAsDouble("MBWaitingToUpload") + transfers.applyAsDouble("MBWaitingToDownload"))
                        * (1 << 20),
                transfers.applyAsDouble("UploadBytes") + transfers.applyAsDouble("DownloadBytes"),
                Aggregate.HIGHEST.of(jobs.total() / jobLimit, dags),
                standing,
                records == null && daemon.totals().ad().number("TotalFlockedJobs") > 0);
    }

    private double submitRate(String name, JobCounts jobs, RunEnds ends) {
        UserRecords before = earlier == null ? null : earlier.records();
        if (records == null || before == null) {
            return NaN;
        }
        double seconds = Math.max(
                1,
                daemon.reading() == null
                        ? 0
                        : (daemon.reading().time() - requireNonNull(earlier).time()) / 1000.0);
        double left = ends.completed() > 0 ? ends.completed() / ends.seconds() : 0;
        return Math.max(
                0,
                (jobs.total()
                                        - before.byUser()
                                                .getOrDefault(name, JobCounts.NONE)
                                                .total())
                                / seconds
                        + left);
    }
}
