package scheddtop.stats;

import static java.lang.Double.NaN;
import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.accounting.Breakdown;
import scheddtop.accounting.HotSpot;
import scheddtop.accounting.Identity;
import scheddtop.accounting.Interval;
import scheddtop.classad.Ad;
import scheddtop.history.Aggregate;
import scheddtop.history.Window;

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
    private final Map<String, Double> busy = new HashMap<>();
    private final double jobLimit;

    private Users(Daemon daemon, @Nullable Breakdown breakdown) {
        this.daemon = daemon;
        this.records = daemon.liveJobs().orElse(null);
        this.earlier = daemon.userHistory().older();
        this.jobLimit = daemon.setting(CondorSetting.MAX_JOBS_PER_OWNER)
                .map(SettingValue::number)
                .orElse(NaN);
        addSubmitters();
        for (HotSpot spot : breakdown == null ? List.<HotSpot>of() : breakdown.spots()) {
            String user = spot.probe().user();
            if (user != null) {
                busy.merge(user, spot.seconds() / requireNonNull(breakdown).seconds(), Double::sum);
            }
        }
    }

    /** Those with jobs or any activity, with their share of the last minute. The weightiest come first. */
    public static List<User> of(Daemon daemon) {
        return new Users(
                        daemon,
                        daemon.over(Window.MINUTE).map(Interval::breakdown).orElse(null))
                .list()
                .sorted(WEIGHTIEST_FIRST)
                .toList();
    }

    /** The same in no order and without their share of the time, which is much cheaper. */
    public static List<User> withJobs(Daemon daemon) {
        return daemon.submitters().isEmpty() && daemon.userRecords() == null
                ? List.of()
                : new Users(daemon, null).list().toList();
    }

    /** Each person once, over several access points. */
    public static List<User> across(List<Daemon> daemons) {
        return daemons.stream()
                .flatMap(daemon -> of(daemon).stream())
                .collect(Collectors.toMap(User::name, user -> user, User::plus))
                .values()
                .stream()
                .sorted(WEIGHTIEST_FIRST)
                .toList();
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
            String user = userOf(ad.string("Name"));
            Ad start = before.getOrDefault(ad.string("Name"), Ad.EMPTY);
            counted.merge(user, JobCounts.ofSubmitter(ad), JobCounts::plus);
            runs.merge(
                    user,
                    recent
                            ? RunEnds.recentIn(ad, recentSeconds)
                            : RunEnds.of(
                                    seconds,
                                    counter -> Math.max(0, ad.numberOr(counter, 0) - start.numberOr(counter, 0))),
                    RunEnds::plus);
        }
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
        return Stream.of(
                        records == null ? Set.<String>of() : records.byUser().keySet(), counted.keySet(), busy.keySet())
                .flatMap(Set::stream)
                .distinct()
                .filter(name -> Identity.isPerson(name) || counted.containsKey(name))
                .map(this::user)
                .filter(user -> user.jobs().total() + user.runs().ended() > 0 || user.busyShare() >= NOTABLE_SHARE);
    }

    private User user(String name) {
        JobCounts jobs = (records == null ? counted : records.byUser()).getOrDefault(name, JobCounts.NONE);
        RunEnds ends = runs.getOrDefault(name, RunEnds.NONE);
        ToDoubleFunction<String> transfers =
                counter -> daemon.ad().numberOr("Owner_" + Identity.account(name) + "_FileTransfer" + counter, 0);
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
                busy.isEmpty() ? NaN : busy.getOrDefault(name, 0.0),
                (transfers.applyAsDouble("MBWaitingToUpload") + transfers.applyAsDouble("MBWaitingToDownload"))
                        * (1 << 20),
                transfers.applyAsDouble("UploadBytes") + transfers.applyAsDouble("DownloadBytes"),
                Aggregate.HIGHEST.of(jobs.total() / jobLimit, dags));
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
