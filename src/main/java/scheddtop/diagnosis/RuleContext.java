package scheddtop.diagnosis;

import static java.lang.Double.NaN;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.measure.accounting.Change;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.history.Window;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Host;
import scheddtop.measure.stats.JobGroup;
import scheddtop.measure.stats.LongCall;
import scheddtop.measure.stats.Metric;
import scheddtop.measure.stats.Pool;
import scheddtop.measure.stats.Question;
import scheddtop.measure.stats.SettingValue;
import scheddtop.measure.stats.User;
import scheddtop.measure.stats.Users;
import scheddtop.sample.Sample;
import scheddtop.sample.Topic;

/** What a rule looks at: one daemon, just after a sample of it. */
public final class RuleContext {
    public static final long STEADY_MILLIS = Window.STEADY.millis();

    private final Daemon daemon;
    private final List<Pool> pools;
    private final long now;
    private final Map<Threshold, Double> thresholds;
    private final FindingLog log;
    private final Optional<Change> steadyChange;
    private @Nullable Interval steady;
    private final Set<CondorSetting> wanted = EnumSet.noneOf(CondorSetting.class);
    private @Nullable List<User> users;

    RuleContext(Daemon daemon, List<Pool> pools, long now, Map<Threshold, Double> thresholds, FindingLog log) {
        this.daemon = daemon;
        this.pools = pools;
        this.now = now;
        this.thresholds = thresholds;
        this.log = log;
        this.steadyChange = daemon.baselines().lasting(STEADY_MILLIS);
    }

    public Daemon daemon() {
        return daemon;
    }

    public List<Pool> pools() {
        return pools;
    }

    public long now() {
        return now;
    }

    public double limit(Threshold threshold) {
        return thresholds.getOrDefault(threshold, threshold.standard());
    }

    /** A setting of the schedd's. One that is not yet known is fetched next, so a rule asks only when it matters. */
    public Optional<SettingValue> setting(CondorSetting setting) {
        wanted.add(setting);
        return daemon.setting(setting);
    }

    /** Has a setting fetched that other evidence depends on. */
    public void want(CondorSetting setting) {
        wanted.add(setting);
    }

    public double number(CondorSetting setting) {
        return setting(setting).map(SettingValue::number).orElse(NaN);
    }

    Set<CondorSetting> wanted() {
        return wanted;
    }

    /** Whether the user has left a threshold at its default, which a setting of the schedd's may then improve on. */
    public boolean isDefault(Threshold threshold) {
        return !thresholds.containsKey(threshold);
    }

    public List<User> users() {
        if (users == null) {
            users = Users.withJobs(daemon);
        }
        return users;
    }

    /** The full name of an account, as the schedd would give it. */
    public String userNamed(String account) {
        return account.contains("@")
                ? account
                : users().stream()
                        .filter(user -> user.account().equals(account))
                        .map(User::name)
                        .findAny()
                        .or(() -> setting(CondorSetting.UID_DOMAIN).map(domain -> account + "@" + domain.text()))
                        .orElse(account);
    }

    public double metric(Metric metric) {
        return metric.read(daemon, now);
    }

    public Optional<Host> host() {
        return Host.of(daemon, now);
    }

    public boolean isAsked() {
        return Question.of(daemon, now).isPresent();
    }

    public Optional<Sample.Evidence> evidence(Topic topic, long youngerThanMillis) {
        return daemon.evidence(topic).filter(latest -> now - latest.time() <= youngerThanMillis);
    }

    public List<JobGroup> jobGroups(Topic topic) {
        return JobGroup.on(topic, daemon, now);
    }

    public String name() {
        return daemon.id().shortName();
    }

    public Ad ad() {
        return daemon.ad();
    }

    /** How the counters moved in the last 20 s or so, if the daemon answers. */
    public Optional<Change> recent() {
        return daemon.state().answers() ? steadyChange : Optional.empty();
    }

    /** The same stretch with its breakdown, which is worked out only when it is asked for. */
    public Optional<Interval> recentInterval() {
        if (steady == null && steadyChange.isPresent()) {
            steady = Interval.between(
                    steadyChange.get().before(), steadyChange.get().after());
        }
        return Optional.ofNullable(steady);
    }

    /** For how many seconds a rule has held for this daemon; NaN if it does not. */
    public double secondsHeld(String rule) {
        OptionalLong since = log.holdingSince(daemon.id(), rule);
        return since.isPresent() ? (now - since.getAsLong()) / 1000.0 : NaN;
    }

    public boolean holds(String rule) {
        return log.holdingSince(daemon.id(), rule).isPresent();
    }

    /** The one call that stalled the daemon for most of its busy time in a stretch, if there is such a call. */
    public Optional<LongCall> stallThatFills(Interval stretch) {
        double least = Math.max(limit(Threshold.STALL_SECONDS), stretch.duty() * stretch.seconds() / 2);
        return daemon.delays()
                .callsSince(stretch.change().before().time())
                .filter(call -> call.seconds() >= least && !call.isQueuePass())
                .findAny();
    }

    Optional<Change> lastKnownChange() {
        return steadyChange;
    }
}
