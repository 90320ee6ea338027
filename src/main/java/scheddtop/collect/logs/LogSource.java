package scheddtop.collect.logs;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import scheddtop.collect.cedar.Address;
import scheddtop.collect.condor.CondorConfig;
import scheddtop.collect.evidence.EvidenceSource;
import scheddtop.collect.evidence.Faults;
import scheddtop.collect.evidence.Requests;
import scheddtop.collect.pool.DaemonAccess;
import scheddtop.collect.pool.Threads;
import scheddtop.diagnosis.DaemonUpdate;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Host;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.Refusals;
import scheddtop.sample.topic.ScheddExit;

/** Decides when the logs of each schedd on this machine are read: now and then, and at once when it stops or starts. */
public final class LogSource implements EvidenceSource {
    private static final long APART_MILLIS = 4_000;

    /** What has not changed is delivered again this often, so that any part of a recording has it. */
    private static final long REPEAT_MILLIS = 300_000;

    /** A log may lie on a dead mount, which must not hold up a report. */
    private static final long LONGEST_AWAITED_MILLIS = 5_000;

    private final DaemonAccess pool;
    private final Executor monitorThread;
    private final LogPlaces places;
    private final Faults faults;
    private final ExecutorService thread = new ScheduledThreadPoolExecutor(
            1, work -> Threads.daemon("logs", work), new ThreadPoolExecutor.DiscardPolicy());
    private final Map<DaemonId, Watched> schedds = new HashMap<>();
    private Consumer<Sample> receiver = sample -> {};

    /** While it is being read, its logs and what was last delivered belong to the reading thread. */
    private static final class Watched {
        private @Nullable ScheddLogs logs;
        private List<ScheddExit> exits = List.of();
        private List<Refusals> refusals = List.of();
        private long deliveredAt;

        private @Nullable Daemon latest;
        private List<Object> readWith = List.of();
        private long readAt;
        private boolean reading;
    }

    public LogSource(Requests requests, CondorConfig config, Faults faults) {
        this.pool = requests.pool();
        this.monitorThread = requests.monitorThread();
        this.places = new LogPlaces(config);
        this.faults = faults;
    }

    @Override
    public void start(Consumer<Sample> samples) {
        receiver = samples;
    }

    @Override
    public void observe(DaemonUpdate update) {
        Daemon daemon = update.daemon();
        if (Host.of(daemon, pool.now()).isPresent()) {
            Watched schedd = schedds.computeIfAbsent(daemon.id(), id -> new Watched());
            schedd.latest = daemon;
            readIfDue(schedd);
        }
    }

    private void readIfDue(Watched schedd) {
        Daemon daemon = requireNonNull(schedd.latest);
        long now = pool.now();
        List<Object> grounds = List.of(
                daemon.state().answers(),
                daemon.configuredAt(),
                daemon.setting(CondorSetting.SCHEDD_LOG).isPresent(),
                daemon.setting(CondorSetting.MASTER_LOG).isPresent());
        boolean changed = !grounds.equals(schedd.readWith);
        Address address = pool.addressOf(daemon.id()).orElse(null);
        Host host = Host.of(daemon, now).orElse(null);
        if (schedd.reading || address == null || host == null || (!changed && now - schedd.readAt < APART_MILLIS)) {
            return;
        }
        schedd.reading = true;
        schedd.readAt = now;
        schedd.readWith = grounds;
        thread.execute(() -> {
            List<Evidence<?, ?>> found = new ArrayList<>();
            try {
                places.of(daemon, address, host).ifPresent(where -> found.addAll(read(schedd, where, changed)));
            } catch (RuntimeException bug) {
                found.add(faults.of("reading of logs", bug, now));
            }
            monitorThread.execute(() -> {
                found.forEach(
                        evidence -> receiver.accept(evidence.at(pool.now()).about(daemon.id())));
                schedd.reading = false;
                readIfDue(schedd);
            });
        });
    }

    private List<Evidence<?, ?>> read(Watched schedd, ScheddLogs.Places where, boolean awaited) {
        ScheddLogs logs =
                schedd.logs != null && schedd.logs.places().equals(where) ? schedd.logs : new ScheddLogs(where);
        schedd.logs = logs;
        logs.read();
        long now = pool.now();
        List<Evidence<?, ?>> found = new ArrayList<>();
        if (awaited
                || now - schedd.deliveredAt >= REPEAT_MILLIS
                || !logs.exits().equals(schedd.exits)) {
            schedd.deliveredAt = now;
            schedd.exits = logs.exits();
            found.add(ScheddExit.TOPIC.withItems(now, schedd.exits));
        }
        List<Refusals> refusals = logs.refusals(now);
        if (!refusals.equals(schedd.refusals)) {
            schedd.refusals = refusals;
            found.add(Refusals.TOPIC.withItems(now, refusals));
        }
        return found;
    }

    @Override
    public boolean isGathering(Daemon daemon) {
        Watched schedd = schedds.get(daemon.id());
        return schedd != null && schedd.reading && pool.now() - schedd.readAt < LONGEST_AWAITED_MILLIS;
    }

    @Override
    public void forget(DaemonId daemon) {
        schedds.remove(daemon);
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
