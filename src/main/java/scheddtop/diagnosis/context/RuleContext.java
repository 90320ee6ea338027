package scheddtop.diagnosis.context;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.measure.accounting.Change;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.history.Window;
import scheddtop.measure.stats.CollectorCopy;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Host;
import scheddtop.measure.stats.LongCall;
import scheddtop.measure.stats.Metric;
import scheddtop.measure.stats.Metrics;
import scheddtop.measure.stats.Pool;
import scheddtop.measure.stats.SettingValue;
import scheddtop.measure.stats.Shares;
import scheddtop.measure.stats.User;
import scheddtop.measure.stats.Users;
import scheddtop.sample.Sample;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.Topic;

/** What a rule looks at: one daemon and its pools, just after a sample of it. Whatever a rule reads, it also asks for. */
public final class RuleContext {
    private final Daemon daemon;
    private final List<Pool> pools;
    private final long now;
    private final Map<Threshold, Double> thresholds;
    private final Wants.Builder wants;
    private final Optional<Change> steadyChange;
    private OptionalLong heldSince = OptionalLong.empty();
    private @Nullable Interval steady;
    private @Nullable List<User> users;

    public RuleContext(
            Daemon daemon, List<Pool> pools, long now, Map<Threshold, Double> thresholds, Wants.Builder wants) {
        this.daemon = daemon;
        this.pools = pools;
        this.now = now;
        this.thresholds = thresholds;
        this.wants = wants;
        this.steadyChange = daemon.baselines().lasting(Window.STEADY.millis());
    }

    /** Tells the rule that runs next since when it has held itself. */
    public void beginRule(OptionalLong since) {
        heldSince = since;
    }

    /** For how many seconds the running rule has held for this daemon; NaN if it did not at the last sample. */
    public double secondsHeld() {
        return heldSince.isPresent() ? (now - heldSince.getAsLong()) / 1000.0 : NaN;
    }

    public Daemon daemon() {
        return daemon;
    }

    public Ad ad() {
        return daemon.ad();
    }

    public List<Pool> pools() {
        return pools;
    }

    /** The pool whose collector lists the daemon, or else the only one. */
    public Optional<Pool> ownPool() {
        CollectorCopy copy = daemon.collectorCopy();
        return pools.stream()
                .filter(pool -> copy == null ? pools.size() == 1 : pool.name().equals(copy.pool()))
                .findFirst();
    }

    public long now() {
        return now;
    }

    public double threshold(Threshold threshold) {
        return thresholds.getOrDefault(threshold, threshold.standard());
    }

    /** Whether the user has left a threshold at its default, which a setting of the schedd's may then improve on. */
    public boolean isDefault(Threshold threshold) {
        return !thresholds.containsKey(threshold);
    }

    /** A setting of the schedd's. One that is not yet known is fetched next, so a rule asks only when it matters. */
    public Optional<SettingValue> setting(CondorSetting setting) {
        want(setting);
        return daemon.setting(setting);
    }

    public double number(CondorSetting setting) {
        return setting(setting).map(SettingValue::number).orElse(NaN);
    }

    public void want(CondorSetting setting) {
        wants.add(setting);
    }

    public void want(Topic<?, ?> topic) {
        wants.add(topic);
    }

    /** The current evidence on a topic, about the daemon or else its pool. It is fetched when that is allowed. */
    public <S extends Record, I extends Record> Optional<Evidence<S, I>> evidence(Topic<S, I> topic) {
        want(topic);
        return known(topic);
    }

    public <I extends Record> List<I> items(Topic<?, I> topic) {
        return evidence(topic).map(Evidence::items).orElse(List.of());
    }

    /** The same as {@link #evidence}, for what is of use if it is at hand but not worth a request. */
    public <S extends Record, I extends Record> Optional<Evidence<S, I>> known(Topic<S, I> topic) {
        return daemon.evidence()
                .current(topic, now)
                .or(() -> ownPool().flatMap(pool -> pool.evidence().current(topic, now)));
    }

    /** When the evidence on a topic was fetched. */
    public long timeOf(Topic<?, ?> topic) {
        return known(topic).map(Evidence::time).orElse(now);
    }

    public boolean isAsked() {
        return daemon.isAskedAbout(now);
    }

    public List<User> users() {
        if (users == null) {
            users = Users.withJobs(
                    daemon, ownPool().map(pool -> pool.sharesAt(now)).orElse(Shares.NONE));
        }
        return users;
    }

    /** The full name of an account, as the schedd would give it. */
    public String userNamed(String account) {
        if (account.contains("@")) {
            return account;
        }
        for (User user : users()) {
            if (user.account().equals(account)) {
                return user.name();
            }
        }
        return setting(CondorSetting.UID_DOMAIN)
                .map(domain -> account + "@" + domain.text())
                .orElse(account);
    }

    public double metric(Metric metric) {
        return metric.read(daemon, now);
    }

    /** The idle jobs that need a slot, which DAGs do not. */
    public double idleForSlots() {
        return metric(Metrics.IDLE)
                - users().stream().mapToDouble(user -> user.jobs().dagsIdle()).sum();
    }

    public Optional<Host> host() {
        return Host.of(daemon, now);
    }

    /** The daemon's latest ad, as the origin of a figure. */
    public Origin originOfAd() {
        Sample.Reading reading = daemon.reading();
        return new Origin("its ad", reading == null ? now : reading.time());
    }

    /** Where a user's job counts are from. */
    public Origin originOf(User user) {
        return new Origin(
                user.live() ? "user records" : "submitter ad",
                isNaN(user.countedAt()) ? originOfAd().time() : (long) user.countedAt());
    }

    /** How the counters moved in the last 20 s or so, if the daemon answers. */
    public Optional<Change> recent() {
        return daemon.state().answers() ? steadyChange : Optional.empty();
    }

    /** The same, even if it has stopped answering since. */
    public Optional<Change> lastKnownChange() {
        return steadyChange;
    }

    /** The same stretch with its breakdown, which is worked out only when it is asked for. */
    public Optional<Interval> recentInterval() {
        if (steady == null && steadyChange.isPresent()) {
            steady = Interval.between(
                    steadyChange.get().before(), steadyChange.get().after());
        }
        return Optional.ofNullable(steady);
    }

    /** The one call that stalled the daemon for most of its busy time in a stretch, if there is such a call. */
    public Optional<LongCall> stallThatFills(Interval stretch) {
        double least = Math.max(threshold(Threshold.STALL_SECONDS), stretch.duty() * stretch.seconds() / 2);
        return daemon.delays()
                .callsSince(stretch.change().before().time())
                .filter(call -> call.seconds() >= least && !call.isQueuePass())
                .findAny();
    }
}
