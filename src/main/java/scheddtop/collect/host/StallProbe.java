package scheddtop.collect.host;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import scheddtop.measure.accounting.Identity;
import scheddtop.sample.topic.RunsIn;
import scheddtop.sample.topic.ScheddWait;

/** Works out what a schedd that does not answer is doing, without asking it. */
final class StallProbe {
    /** Brief sleeps and changes of uid are normal, so a state counts only if it lasts this long. */
    private static final long WATCH_MILLIS = 250;

    private static final int LONGEST_PATH = 4096;
    private static final int CLIENTS_KEPT = 10;
    private static final int DNS_PORT = 53;

    /** What it waits for, and the clients that this may be. */
    record Result(ScheddWait summary, List<ScheddWait.Client> clients) {}

    private final Proc proc;
    private final ProcessTable processes;
    private final ScheddProcess schedd;
    private final Clients clients;
    private final long pid;
    private final long backlog;

    StallProbe(Proc proc, ProcessTable processes, ScheddProcess schedd) {
        this.proc = proc;
        this.processes = processes;
        this.schedd = schedd;
        this.clients = new Clients(proc, processes, schedd);
        this.pid = schedd.pid();
        // Our own poll is among those that wait.
        this.backlog = Math.max(0, Connections.backlog(schedd.socketName(), proc) - 1);
    }

    /** A path is read from the schedd's memory only if a person has asked. */
    Result scan(boolean asked, Supplier<Optional<AuditLog.Session>> lastSession) throws InterruptedException {
        double[] before = Usage.schedulerSeconds(proc, pid);
        Optional<SystemCall> call = SystemCall.of(proc, pid);
        long uid = proc.effectiveUid(pid);
        Thread.sleep(WATCH_MILLIS);
        double[] after = Usage.schedulerSeconds(proc, pid);
        char state = schedd.stat(proc).map(ProcessStat::state).orElse('?');
        if (state == 'T') {
            return of(ScheddWait.Kind.STOPPED);
        }
        if (state == 't') {
            return new Result(
                    new ScheddWait(
                            ScheddWait.Kind.TRACED,
                            pid,
                            backlog,
                            Arrays.stream(proc.status(pid, "TracerPid")).sum(),
                            "",
                            "",
                            false,
                            false,
                            "",
                            0,
                            0),
                    List.of());
        }
        if (state == 'R' || after[0] > before[0] || uid != proc.effectiveUid(pid)) {
            return of(
                    after[1] - before[1] > 2 * (after[0] - before[0])
                            ? ScheddWait.Kind.CPU
                            : ScheddWait.Kind.COMPUTING);
        }
        String channel = proc.read(pid, "wchan");
        String target = call.map(sleeping -> targetOf(sleeping, asked)).orElse("");
        if (target.startsWith("socket:")) {
            return onSocket(Proc.numbers(target)[0], lastSession);
        }
        boolean asUser = uid > 0 && uid != schedd.serviceUid(proc) && schedd.serviceUid(proc) >= 0;
        if (asUser
                || state == 'D'
                || target.startsWith("/")
                || call.filter(sleeping -> sleeping.pathAddress().isPresent()).isPresent()) {
            return new Result(
                    new ScheddWait(
                            ScheddWait.Kind.FILE,
                            pid,
                            backlog,
                            0,
                            target.startsWith("/") ? target : "",
                            asUser ? processes.account(uid) : "",
                            channel.matches("wait_for_partner|fifo_open"),
                            false,
                            "",
                            0,
                            0),
                    List.of());
        }
        return call.map(SystemCall::isIdle).orElse(channel.contains("select"))
                ? of(ScheddWait.Kind.IDLE)
                : amongClients(lastSession.get());
    }

    /** The file or the socket that a call is about. */
    private String targetOf(SystemCall call, boolean asked) {
        String target = "";
        if (call.descriptor().isPresent()) {
            target = proc.target(pid, call.descriptor().getAsLong());
        } else if (call.pollAddress().isPresent()) {
            target = proc.target(pid, proc.intAt(pid, call.pollAddress().getAsLong()));
        } else if (asked && call.pathAddress().isPresent()) {
            target = proc.stringAt(pid, call.pathAddress().getAsLong(), LONGEST_PATH);
        }
        // Had the call ended meanwhile, that memory could hold anything.
        return SystemCall.of(proc, pid).equals(Optional.of(call)) ? target : "";
    }

    /** A socket on the schedd's own port is a client's. Any other is one that the schedd opened. */
    private Result onSocket(long inode, Supplier<Optional<AuditLog.Session>> lastSession) {
        Connections.Connection incoming =
                Connections.paired(Connections.at(schedd.port(), proc), schedd.port()).stream()
                        .filter(connection -> connection.server().inode() == inode)
                        .findAny()
                        .orElse(null);
        if (incoming == null) {
            Optional<Connections.End> outgoing = Connections.withInode(inode, proc);
            return new Result(
                    wait(
                            outgoing.filter(end -> end.remotePort() == DNS_PORT).isPresent()
                                    ? ScheddWait.Kind.NAME_SERVER
                                    : ScheddWait.Kind.SERVER,
                            true,
                            outgoing.map(Connections::peerOf).orElse(""),
                            Optional.empty()),
                    List.of());
        }
        Connections.End local = incoming.client();
        Optional<Clients.Client> client = local == null ? Optional.empty() : clients.holderOf(local);
        return new Result(
                wait(
                        ScheddWait.Kind.CLIENT,
                        true,
                        local == null ? Connections.peerOf(incoming.server()) : "",
                        client.flatMap(found -> lastSession.get().filter(session -> isOf(session, found)))),
                client.map(found -> describe(found, true)).stream().toList());
    }

    /** Where the socket cannot be seen, only the audit log's open session tells the client from those beside it. */
    private Result amongClients(Optional<AuditLog.Session> session) {
        List<Clients.Client> served =
                clients.now(List.of()).served().stream().limit(CLIENTS_KEPT).toList();
        if (served.isEmpty()) {
            return of(ScheddWait.Kind.UNKNOWN);
        }
        List<Clients.Client> logged = served.stream()
                .filter(client -> client.process().isStopped()
                        && session.filter(last -> isOf(last, client)).isPresent())
                .toList();
        return new Result(
                wait(ScheddWait.Kind.CLIENT, false, "", session.filter(any -> logged.size() == 1)),
                served.stream()
                        .map(client -> describe(client, logged.equals(List.of(client))))
                        .toList());
    }

    private boolean isOf(AuditLog.Session session, Clients.Client client) {
        return session.submitted() > 0
                && client.process().program().equals("condor_submit")
                && Identity.account(session.user()).equals(processes.account(client.uid()));
    }

    private ScheddWait.Client describe(Clients.Client client, boolean proven) {
        ProcessStat process = client.process();
        Ancestry seen = Ancestry.of(process, client.uid(), schedd, proc, processes);
        boolean tool =
                process.program().startsWith("condor_") && !process.program().equals("condor_python");
        RunsIn runsIn = seen.runsIn() != RunsIn.ITS_OWN || tool
                ? seen.runsIn()
                : Loops.roleOf(seen.chain().get(0), proc);
        return new ScheddWait.Client(
                process.pid(),
                process.program(),
                processes.account(client.uid()),
                process.isStopped(),
                seen.nearestScript(),
                proven,
                runsIn);
    }

    private ScheddWait wait(ScheddWait.Kind kind, boolean certain, String peer, Optional<AuditLog.Session> submit) {
        return new ScheddWait(
                kind,
                pid,
                backlog,
                0,
                "",
                "",
                false,
                certain,
                peer,
                submit.map(AuditLog.Session::cluster).orElse(0L),
                submit.map(session -> session.lastJob() + 1).orElse(0L));
    }

    private Result of(ScheddWait.Kind kind) {
        return new Result(ScheddWait.of(kind, pid, backlog), List.of());
    }
}
