package scheddtop.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import scheddtop.collect.condor.CondorConfig;
import scheddtop.collect.condor.DebugLog;
import scheddtop.collect.condor.PoolException;
import scheddtop.collect.condor.Transport;
import scheddtop.collect.pool.LivePool;
import scheddtop.collect.pool.PollInterval;
import scheddtop.collect.pool.Watchlist;
import scheddtop.diagnosis.Criteria;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.rule.Rules;
import scheddtop.feed.LiveMonitor;
import scheddtop.measure.stats.Daemon;
import scheddtop.sample.DaemonType;
import scheddtop.sample.NameFilter;
import scheddtop.sample.State;

/** A pool being watched, as the screen would watch it. */
public final class Watch implements AutoCloseable {
    private final LiveMonitor monitor;

    public Watch(Lab lab) throws PoolException {
        this(lab, Map.of());
    }

    public Watch(Lab lab, Map<Threshold, Double> thresholds) throws PoolException {
        NameFilter all = new NameFilter(List.of());
        Watchlist watchlist = new Watchlist(
                DaemonType.SCHEDD,
                List.of(lab.collector()),
                List.of(),
                all,
                Transport.NATIVE,
                false,
                List.of(),
                Watchlist.FORGET_AFTER);
        LivePool pool = new LivePool(
                watchlist,
                CondorConfig.load(Run.BARE),
                new PollInterval(Duration.ofMillis(500), true, true),
                DebugLog.NONE);
        pool.countAllSlots(true);
        this.monitor = new LiveMonitor(pool, new Criteria(Rules.ALL, thresholds, all, null, List.of()), null, false);
    }

    public void setDelay(Duration delay) {
        monitor.pool().setDelay(delay);
    }

    public LivePool pool() {
        return monitor.pool();
    }

    public PoolStatus now() {
        return monitor.poolStatus();
    }

    public Daemon daemon(String shortName) {
        return now().daemons().stream()
                .filter(daemon -> daemon.id().shortName().equals(shortName))
                .findAny()
                .orElseThrow(() -> new AssertionError(shortName + " is not listed"));
    }

    public void awaitState(String shortName, State state) {
        Eventually.check(() -> assertThat(daemon(shortName).state()).isEqualTo(state));
    }

    public void awaitDeltas(String shortName) {
        Eventually.check(() -> assertThat(daemon(shortName))
                .matches(daemon -> daemon.state() == State.OK && daemon.interval() != null));
    }

    public void awaitFinding(String shortName, String id, String evidence) {
        Eventually.check(() -> assertThat(now().timeline())
                .anySatisfy(
                        finding -> assertThat(finding.daemon().shortName() + " " + finding.id() + " " + finding.text())
                                .startsWith(shortName + " " + id)
                                .contains(evidence)));
    }

    @Override
    public void close() {
        monitor.close();
    }
}
