package scheddtop.collect.evidence;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import scheddtop.collect.cedar.ConfigQuery;
import scheddtop.diagnosis.DaemonUpdate;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Daemon;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;
import scheddtop.sample.topic.ConfigValue;

/** Fetches the listed settings of each schedd: at once those that a rule has asked for, and the rest little by little. */
public final class ConfigSource implements EvidenceSource {
    /** Between two of the requests that nobody is waiting for, across the whole pool. */
    private static final long APART_MILLIS = 500;

    private static final int BURST = 50;

    /** What is known is delivered again this often, unasked, so that any part of a recording has it. */
    private static final long REPEAT_MILLIS = 300_000;

    private final Requests requests;
    private final Map<DaemonId, Progress> schedds = new HashMap<>();
    private Consumer<Sample> receiver = sample -> {};
    private long nextSpare;

    /** What has been fetched since a schedd was last configured. Older values stand until they are replaced. */
    private static final class Progress {
        private final Map<String, ConfigValue> values = new TreeMap<>();
        private final Backoff backoff = new Backoff();
        private final Set<CondorSetting> missing = EnumSet.allOf(CondorSetting.class);
        private long configuredAt;
        private long deliveredAt;
        private boolean waiting;

        /** Whether a rule is waiting for an answer. */
        private boolean wanted;
    }

    public ConfigSource(Requests requests) {
        this.requests = requests;
    }

    @Override
    public void start(Consumer<Sample> samples) {
        receiver = samples;
    }

    @Override
    public void observe(DaemonUpdate update) {
        Daemon daemon = update.daemon();
        if (!Requests.canAskSettings(daemon)) {
            return;
        }
        Progress progress = schedds.computeIfAbsent(daemon.id(), id -> new Progress());
        if (progress.configuredAt != daemon.configuredAt()) {
            progress.configuredAt = daemon.configuredAt();
            progress.missing.addAll(EnumSet.allOf(CondorSetting.class));
            progress.backoff.reset();
        }
        if (!progress.values.isEmpty() && requests.pool().now() - progress.deliveredAt >= REPEAT_MILLIS) {
            progress.deliveredAt = requests.pool().now();
            requests.monitorThread().execute(() -> deliver(daemon.id(), progress));
        }
        Optional<CondorSetting> wanted = update.wants().settings().stream()
                .filter(progress.missing::contains)
                .findFirst();
        progress.wanted |= wanted.isPresent();
        if (progress.waiting
                || progress.missing.isEmpty()
                || !progress.backoff.allows(requests.pool().now())) {
            return;
        }
        progress.wanted = wanted.isPresent();
        if (wanted.isPresent() || (daemon.polls() > 2 && Requests.isQuick(daemon) && takeSpareTurn())) {
            fetch(
                    daemon.id(),
                    wanted.orElseGet(() -> progress.missing.iterator().next()),
                    progress);
        }
    }

    private boolean takeSpareTurn() {
        long now = requests.pool().now();
        if (nextSpare > now) {
            return false;
        }
        nextSpare = Math.max(nextSpare, now - BURST * APART_MILLIS) + APART_MILLIS;
        return true;
    }

    private void fetch(DaemonId daemon, CondorSetting setting, Progress progress) {
        progress.waiting = true;
        progress.missing.remove(setting);
        var unused = requests.send(daemon, new ConfigQuery(setting.name())).whenComplete((ads, failure) -> {
            progress.waiting = false;
            if (failure != null) {
                progress.missing.add(setting);
                progress.backoff.failed(failure, requests.pool().now());
                return;
            }
            progress.backoff.reset();
            progress.values.put(
                    setting.name(),
                    new ConfigValue(
                            setting.name(),
                            ads.get(0).string("Value"),
                            ads.get(0).string("Origin")));
            deliver(daemon, progress);
        });
    }

    private void deliver(DaemonId daemon, Progress progress) {
        progress.deliveredAt = requests.pool().now();
        receiver.accept(ConfigValue.TOPIC
                .withItems(progress.deliveredAt, List.copyOf(progress.values.values()))
                .about(daemon));
    }

    @Override
    public boolean isGathering(Daemon daemon) {
        Progress progress = schedds.get(daemon.id());
        return progress != null && daemon.state().answers() && progress.waiting && progress.wanted;
    }

    @Override
    public void forget(DaemonId daemon) {
        schedds.remove(daemon);
    }
}
