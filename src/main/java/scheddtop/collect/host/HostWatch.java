package scheddtop.collect.host;

import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import scheddtop.collect.cedar.Address;
import scheddtop.diagnosis.context.Wants;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Host;
import scheddtop.measure.stats.SettingValue;
import scheddtop.sample.State;
import scheddtop.sample.topic.AuditedUser;
import scheddtop.sample.topic.BusyShadows;
import scheddtop.sample.topic.ClientKind;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.HostUsage;
import scheddtop.sample.topic.MachineLoad;
import scheddtop.sample.topic.ResourceUser;
import scheddtop.sample.topic.ScheddWait;
import scheddtop.sample.topic.SpoolUse;
import scheddtop.sample.topic.Topic;

/** Looks at one local schedd, as deeply as its state calls for. It belongs to the thread that reads /proc. */
final class HostWatch {
    /** What reads every process, or watches some closely, is done at most this often. */
    private static final long COSTLY_APART_MILLIS = 15_000;

    private static final long AUDIT_WINDOW_MILLIS = 20_000;
    private static final long SPACE_APART_MILLIS = 25_000;
    /** A schedd that is less busy than this gets no forecast, so its machine's room is of no use. */
    private static final double FORECAST_DUTY = 0.05;
    /** So many sightings of the commonest client tell it from those beside it. */
    private static final double ENOUGH_SIGHTINGS = 12;
    /** A kind with less than this share of the commonest one's sightings will not be blamed. */
    private static final double MINOR_SHARE = 0.3;

    /**
     * What is known of the schedd, and what is wanted.
     *
     * @param loaded whether clients are keeping it busy
     * @param asked whether a person has asked why
     */
    record Task(Daemon daemon, Address address, Wants wants, boolean silent, boolean loaded, boolean asked) {}

    private final Proc proc;
    private final ProcessTable processes;
    private final Storage storage;
    private final LongSupplier clock;
    private final Optional<String> localAuditLog;
    private final NavigableMap<Long, Long> auditPositions = new TreeMap<>();
    private final Map<String, HostUsage.Space> spaces = new HashMap<>();
    private final Map<Object, Long> doneAt = new HashMap<>();
    private @Nullable ScheddProcess schedd;
    private @Nullable Usage usage;
    private final MachineMeter machine = new MachineMeter();
    private ClientTally tally = new ClientTally();
    private List<ClientKind> brief = List.of();

    HostWatch(Proc proc, ProcessTable processes, Storage storage, LongSupplier clock, Optional<String> localAuditLog) {
        this.proc = proc;
        this.processes = processes;
        this.storage = storage;
        this.clock = clock;
        this.localAuditLog = localAuditLog;
    }

    /** The evidence of one scan. */
    List<Evidence<?, ?>> scan(Task task) throws InterruptedException {
        ProcessStat stat = find(task).orElse(null);
        ScheddProcess process = schedd;
        Usage used = usage;
        long now = clock.getAsLong();
        if (stat == null || process == null || used == null) {
            return List.of(HostUsage.TOPIC.withSummary(now, HostUsage.HIDDEN));
        }
        List<Evidence<?, ?>> found = new ArrayList<>();
        Daemon daemon = task.daemon();
        Host host = new Host(
                now,
                used.measure(
                        stat,
                        now,
                        space(daemon.setting(CondorSetting.SPOOL).map(spool -> new File(spool.text()))),
                        space(daemon.setting(CondorSetting.JOB_QUEUE_LOG)
                                .map(log -> new File(log.text()).getParentFile()))));
        found.add(HostUsage.TOPIC.withSummary(now, host.usage()));
        if (task.silent()) {
            StallProbe.Result stall = new StallProbe(proc, processes, process)
                    .scan(
                            task.asked(),
                            () -> sessions(task, process, 0).stream().reduce((earlier, later) -> later));
            found.add(ScheddWait.TOPIC.with(now, stall.summary(), stall.clients()));
        }
        if (daemon.inInterval(Interval::duty) >= FORECAST_DUTY) {
            found.add(MachineLoad.TOPIC.withSummary(now, machine.read(proc, now)));
        }
        if (isWanted(ResourceUser.CPU, task)) {
            found.add(ResourceUser.CPU.withItems(now, new ResourceUsers(proc, processes, process).cpu()));
        }
        if (isWanted(ResourceUser.DISK, task)) {
            found.add(ResourceUser.DISK.withItems(now, new ResourceUsers(proc, processes, process).disk()));
        }
        if (isWanted(SpoolUse.TOPIC, task)) {
            daemon.setting(CondorSetting.SPOOL)
                    .map(spool -> reached(new File(spool.text())))
                    .flatMap(spool -> storage.attempt(() -> Spool.largest(spool.toPath())))
                    .ifPresent(uses -> found.add(SpoolUse.TOPIC.withItems(now, uses)));
        }
        if (isWanted(BusyShadows.TOPIC, task)) {
            found.add(BusyShadows.TOPIC.withItems(
                    now, new Clients(proc, processes, process).busyShadows(used.shadows())));
        }
        if (task.loaded()) {
            found.add(ClientKind.TOPIC.with(now, tally.scans(), kinds(process)));
            recentSessions(task, process)
                    .ifPresent(sessions -> found.add(AuditedUser.TOPIC.withItems(now, AuditLog.byUser(sessions))));
        } else {
            tally = new ClientTally();
            brief = List.of();
            auditPositions.clear();
        }
        return found;
    }

    private boolean isWanted(Topic<?, ?> topic, Task task) {
        return task.wants().has(topic) && isDue(topic, COSTLY_APART_MILLIS);
    }

    private boolean isDue(Object work, long apartMillis) {
        Long last = doneAt.get(work);
        long now = clock.getAsLong();
        if (last != null && now - last < apartMillis) {
            return false;
        }
        doneAt.put(work, now);
        return true;
    }

    /** A program whose rate was measured is told by that, unless it was also seen being served often. */
    private List<ClientKind> kinds(ScheddProcess process) throws InterruptedException {
        List<Long> missed = tally.oftenMissed();
        if (!missed.isEmpty() && isDue(missed, COSTLY_APART_MILLIS)) {
            brief = new Clients(proc, processes, process).brief(missed);
        }
        List<ClientKind> kinds = new ArrayList<>(brief);
        kinds.removeIf(kind -> proc.stat(kind.loopPids().get(0)).isEmpty());
        List<ClientKind> seen = new ArrayList<>(tally.kinds(proc));
        kinds.removeIf(one -> seen.stream()
                .anyMatch(other -> isSameProgram(one, other)
                        && other.sightings() >= MINOR_SHARE * tally.scans().count()));
        seen.removeIf(one -> kinds.stream().anyMatch(other -> isSameProgram(one, other)));
        kinds.addAll(seen);
        return kinds;
    }

    private static boolean isSameProgram(ClientKind one, ClientKind other) {
        return one.account().equals(other.account()) && one.program().equals(other.program());
    }

    /** Notes who is being served just now. */
    void sampleClients() {
        ScheddProcess process = schedd;
        Usage used = usage;
        if (process == null || used == null || process.stat(proc).isEmpty()) {
            return;
        }
        Clients.Found found = new Clients(proc, processes, process).now(used.servingChildren());
        tally.add(new ClientTally.Scan(
                clock.getAsLong(),
                found.served().stream()
                        .filter(client -> !client.process().isStopped())
                        .map(client -> new ClientTally.Sighting(
                                processes.account(client.uid()),
                                Ancestry.of(client.process(), client.uid(), process, proc, processes),
                                client.inode(),
                                client.ofThisSchedd()))
                        .toList(),
                found.missed()));
    }

    /** Whether what repeats each of the commonest clients has been found, so that more scans would add little. */
    boolean knowsTheLoops() {
        List<ClientKind> kinds = tally.kinds(proc);
        return kinds.isEmpty()
                || (kinds.get(0).sightings() >= ENOUGH_SIGHTINGS
                        && kinds.stream()
                                .allMatch(kind -> kind.sightings()
                                                < MINOR_SHARE * kinds.get(0).sightings()
                                        || !kind.loopPids().isEmpty()));
    }

    private Optional<ProcessStat> find(Task task) {
        if (schedd == null || schedd.stat(proc).isEmpty()) {
            Daemon daemon = task.daemon();
            double started = daemon.ad().number("DaemonStartTime");
            // A schedd that is down has no process, and a namesake of it belongs to another pool.
            boolean up = daemon.state().answers() || daemon.state() == State.UNRESPONSIVE;
            schedd = ScheddProcess.find(
                            proc,
                            task.address(),
                            daemon.setting(CondorSetting.PID)
                                    .map(SettingValue::number)
                                    .orElse(Double.NaN),
                            started)
                    .or(() -> up
                            ? ScheddProcess.search(proc, processes.schedds(clock.getAsLong()), task.address(), started)
                            : Optional.empty())
                    .orElse(null);
            usage = schedd == null ? null : new Usage(proc, schedd);
        }
        return schedd == null ? Optional.empty() : schedd.stat(proc);
    }

    private HostUsage.Space space(Optional<File> place) {
        File directory = place.orElse(null);
        if (directory == null) {
            return HostUsage.Space.UNKNOWN;
        }
        if (isDue(directory, SPACE_APART_MILLIS)) {
            spaces.put(
                    directory.getPath(),
                    storage.attempt(() -> new HostUsage.Space(
                                    directory.getPath(),
                                    (double) reached(directory).getUsableSpace(),
                                    (double) reached(directory).getTotalSpace()))
                            .filter(space -> space.total() > 0)
                            .orElse(HostUsage.Space.UNKNOWN));
        }
        return spaces.getOrDefault(directory.getPath(), HostUsage.Space.UNKNOWN);
    }

    /** A file of the schedd's, by the name that leads to it from here. */
    private File reached(File file) {
        ScheddProcess process = schedd;
        return process != null && process.isContained(proc) ? proc.inRootOf(process.pid(), file) : file;
    }

    /** The sessions since the load began, as far back as the window reaches; nothing at the first scan. */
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
                .flatMap(file ->
                        storage.attempt(() -> AuditLog.read(file, ScheddProcess.ownPid(proc, process.pid()), from)))
                .orElse(List.of());
    }

    /** A schedd that has never answered cannot say where its log is, but this machine's configuration may. */
    private Optional<File> auditLog(Task task) {
        return task.daemon()
                .setting(CondorSetting.SCHEDD_AUDIT_LOG)
                .map(SettingValue::text)
                .or(() -> localAuditLog)
                .filter(path -> !path.isEmpty())
                .map(File::new)
                .map(this::reached);
    }
}
