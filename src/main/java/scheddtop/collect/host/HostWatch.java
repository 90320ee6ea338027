package scheddtop.collect.host;

import static java.lang.Double.NaN;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;
import scheddtop.collect.cedar.Address;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Host;
import scheddtop.measure.stats.SettingValue;
import scheddtop.sample.Sample;
import scheddtop.sample.Topic;

/** Looks at one local schedd, as deeply as its state calls for. It belongs to the thread that reads /proc. */
final class HostWatch {
    private static final long CPU_USERS_APART_MILLIS = 20_000;
    private static final long AUDIT_WINDOW_MILLIS = 20_000;
    private static final long SPACE_APART_MILLIS = 25_000;

    /**
     * What is known of the schedd, and what is wanted.
     *
     * @param loaded whether clients are keeping it busy
     * @param asked whether a person has asked why
     */
    record Task(Daemon daemon, Address address, boolean silent, boolean loaded, boolean asked) {}

    private final Proc proc;
    private final ProcessTable processes;
    private final Storage storage;
    private final LongSupplier clock;
    private final Optional<String> localAuditLog;
    private final NavigableMap<Long, Long> auditPositions = new TreeMap<>();
    private final Map<CondorSetting, Space> spaces = new EnumMap<>(CondorSetting.class);
    private @Nullable Boolean local;
    private @Nullable ScheddProcess schedd;
    private @Nullable Usage usage;
    private ClientTally tally = new ClientTally();
    private long cpuUsersAt;

    private record Space(String path, long free, long total, long time) {}

    HostWatch(Proc proc, ProcessTable processes, Storage storage, LongSupplier clock, Optional<String> localAuditLog) {
        this.proc = proc;
        this.processes = processes;
        this.storage = storage;
        this.clock = clock;
        this.localAuditLog = localAuditLog;
    }

    boolean isLocal(Address address) {
        if (local == null) {
            local = address.isOnThisMachine();
        }
        return local;
    }

    /** The samples of one look. */
    List<Sample> look(Task task) throws InterruptedException {
        ProcessStat stat = find(task).orElse(null);
        ScheddProcess process = schedd;
        if (stat == null || process == null) {
            return List.of(evidence(task, Topic.HOST, Ad.EMPTY, List.of()));
        }
        List<Sample> samples = new ArrayList<>();
        AdBuilder figures = requireNonNull(usage).measure(stat, clock.getAsLong());
        Stream.of(CondorSetting.SPOOL, CondorSetting.JOB_QUEUE_LOG)
                .forEach(place -> addSpace(place, task.daemon(), figures));
        Host host = new Host(clock.getAsLong(), figures.build());
        samples.add(evidence(task, Topic.HOST, host.ad(), List.of()));
        boolean starved = host.runQueueShare() > Math.max(0.25, host.cpuShare());
        if (task.silent()) {
            StallProbe.Result stall = new StallProbe(proc, processes)
                    .look(
                            process,
                            task.asked(),
                            () -> sessions(task, process, 0).stream().reduce((earlier, later) -> later));
            samples.add(evidence(task, Topic.WAIT, stall.summary().build(), stall.clients()));
        }
        if (starved && clock.getAsLong() - cpuUsersAt >= CPU_USERS_APART_MILLIS) {
            cpuUsersAt = clock.getAsLong();
            samples.add(evidence(task, Topic.CPU_USERS, Ad.EMPTY, CpuUsers.measure(proc, processes, process)));
        }
        if (task.loaded()) {
            samples.add(evidence(
                    task,
                    Topic.CLIENTS,
                    new AdBuilder().integer("Looks", tally.looks()).build(),
                    tally.kinds(proc)));
            recentSessions(task, process)
                    .ifPresent(
                            sessions -> samples.add(evidence(task, Topic.AUDIT, Ad.EMPTY, AuditLog.byUser(sessions))));
        } else {
            tally = new ClientTally();
            auditPositions.clear();
        }
        return samples;
    }

    /** Notes who is connected just now, and says whether more looks would add little. */
    boolean sampleClients() {
        ScheddProcess process = schedd;
        if (process == null || process.stat(proc).isEmpty()) {
            return true;
        }
        tally.add(
                new Clients(proc, processes)
                        .of(
                                process,
                                requireNonNull(usage).servingChildren().stream().mapToLong(ProcessStat::pid))
                        .local(),
                processes,
                process.isOnlySchedd(proc));
        return tally.isConclusive();
    }

    private Optional<ProcessStat> find(Task task) {
        if (schedd == null || schedd.stat(proc).isEmpty()) {
            Daemon daemon = task.daemon();
            schedd = ScheddProcess.find(
                            proc,
                            task.address(),
                            daemon.setting(CondorSetting.PID)
                                    .map(SettingValue::number)
                                    .orElse(NaN),
                            daemon.ad().number("DaemonStartTime"))
                    .or(() -> search(task))
                    .orElse(null);
            usage = schedd == null ? null : new Usage(proc, schedd);
        }
        return schedd == null ? Optional.empty() : schedd.stat(proc);
    }

    private Optional<ScheddProcess> search(Task task) {

        return ScheddProcess.search(
                proc,
                processes.schedds(clock.getAsLong()),
                task.address(),
                task.daemon().ad().number("DaemonStartTime"));
    }

    private void addSpace(CondorSetting place, Daemon daemon, AdBuilder figures) {
        Space known = spaces.get(place);
        if (known == null || clock.getAsLong() - known.time() >= SPACE_APART_MILLIS) {
            known = daemon.setting(place)
                    .map(value -> new File(value.text()))
                    .map(file -> place == CondorSetting.SPOOL ? file : file.getParentFile())
                    .flatMap(directory -> storage.attempt(() -> new Space(
                            directory.getPath(),
                            directory.getUsableSpace(),
                            directory.getTotalSpace(),
                            clock.getAsLong())))
                    .orElse(null);
            spaces.put(place, known);
        }
        if (known != null && known.total() > 0) {
            figures.string(place + "_Path", known.path())
                    .integer(place + "_Free", known.free())
                    .integer(place + "_Total", known.total());
        }
    }

    /** The sessions since the load began, as far back as the window reaches; nothing at the first look. */
    private Optional<List<AuditLog.Session>> recentSessions(Task task, ScheddProcess process) {
        long now = clock.getAsLong();
        auditLog(task)
                .flatMap(file -> storage.attempt(file::length))
                .ifPresent(length -> auditPositions.put(now, length));
        auditPositions.headMap(now - AUDIT_WINDOW_MILLIS).clear();
        return auditPositions.size() < 2
                ? Optional.empty()
                : Optional.of(
                        sessions(task, process, auditPositions.firstEntry().getValue()));
    }

    private List<AuditLog.Session> sessions(Task task, ScheddProcess process, long from) {
        return auditLog(task)
                .flatMap(file -> storage.attempt(() -> AuditLog.read(file, process.pid(), from)))
                .orElse(List.of());
    }

    /** A schedd that has never answered cannot say where its log is, but this machine's configuration may. */
    private Optional<File> auditLog(Task task) {
        return task.daemon()
                .setting(CondorSetting.SCHEDD_AUDIT_LOG)
                .map(SettingValue::text)
                .or(() -> localAuditLog)
                .filter(path -> !path.isEmpty())
                .map(File::new);
    }

    private Sample evidence(Task task, Topic topic, Ad summary, List<Ad> items) {
        return Sample.Evidence.of(clock.getAsLong(), task.daemon().id(), topic, summary, items);
    }
}
