package scheddtop.collect.host;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;
import scheddtop.measure.accounting.Identity;

/** Works out what a schedd that does not answer is doing, without asking it. */
final class StallProbe {
    /** Brief sleeps and changes of uid are normal, so a state counts only if it lasts this long. */
    private static final long WATCH_MILLIS = 250;

    private static final int LONGEST_PATH = 4096;
    private static final int CLIENTS_KEPT = 10;

    /** The state in {@code summary}, and the clients that it may be waiting for. */
    record Result(AdBuilder summary, List<Ad> clients) {}

    private final Proc proc;
    private final ProcessTable processes;

    StallProbe(Proc proc, ProcessTable processes) {
        this.proc = proc;
        this.processes = processes;
    }

    /** The schedd's memory is read, for a path, only if a person has asked. */
    Result look(ScheddProcess schedd, boolean asked, Supplier<Optional<AuditLog.Session>> lastSession)
            throws InterruptedException {
        long pid = schedd.pid();
        double[] before = Usage.schedulerSeconds(proc, pid);
        Optional<SystemCall> call = SystemCall.of(proc, pid);
        long uid = proc.effectiveUid(pid);
        Thread.sleep(WATCH_MILLIS);
        double[] after = Usage.schedulerSeconds(proc, pid);
        char state = schedd.stat(proc).map(ProcessStat::state).orElse('?');
        // Our own poll is among those that wait.
        AdBuilder summary = new AdBuilder()
                .integer("Pid", pid)
                .integer("Backlog", Math.max(0, Connections.backlog(schedd.socketName(), proc) - 1));
        if (state == 'T') {
            return of(summary, "stopped");
        }
        if (state == 't') {
            return of(
                    summary.integer(
                            "TracerPid",
                            Arrays.stream(proc.status(pid, "TracerPid"))
                                    .findAny()
                                    .orElse(0)),
                    "traced");
        }
        if (state == 'R' || after[0] > before[0] || uid != proc.effectiveUid(pid)) {
            return of(summary, after[1] - before[1] > 2 * (after[0] - before[0]) ? "cpu" : "computing");
        }
        String channel = proc.read(pid, "wchan");
        String path = call.map(sleeping -> pathOf(sleeping, pid, asked)).orElse("");
        boolean asUser = uid > 0 && uid != schedd.serviceUid(proc) && schedd.serviceUid(proc) >= 0;
        boolean onSocket = call.filter(SystemCall::waitsForOneSocket).isPresent() || path.startsWith("socket:");
        if (!onSocket
                && (asUser
                        || state == 'D'
                        || path.startsWith("/")
                        || call.filter(sleeping -> sleeping.pathAddress().isPresent())
                                .isPresent())) {
            return of(
                    summary.string("Path", path.startsWith("/") ? path : "")
                            .string("Account", asUser ? processes.account(uid) : "")
                            .integer("Pipe", channel.matches("wait_for_partner|fifo_open") ? 1 : 0),
                    "file");
        }
        if (channel.equals("do_select")) {
            return of(summary, "idle");
        }
        return onClient(schedd, summary, onSocket, lastSession.get());
    }

    private String pathOf(SystemCall call, long pid, boolean asked) {
        String path = call.descriptor().isPresent()
                ? proc.target(pid, call.descriptor().getAsLong())
                : asked && call.pathAddress().isPresent()
                        ? proc.stringAt(pid, call.pathAddress().getAsLong(), LONGEST_PATH)
                        : "";
        // Had the call ended meanwhile, that memory could hold anything.
        return SystemCall.of(proc, pid).equals(Optional.of(call)) ? path : "";
    }

    /** The client being served has nothing unread. Without root, the audit log may still say that it is the one. */
    private Result onClient(
            ScheddProcess schedd, AdBuilder summary, boolean certain, Optional<AuditLog.Session> session) {
        Clients.Found found = new Clients(proc, processes).of(schedd, LongStream.empty());
        List<Clients.Client> served = found.local().stream()
                .filter(client -> !client.unread())
                .limit(CLIENTS_KEPT)
                .toList();
        Predicate<Clients.Client> logged =
                client -> session.filter(last -> Identity.account(last.user()).equals(processes.account(client.uid())))
                        .isPresent();
        if (served.isEmpty() && !(certain && !found.remote().isEmpty())) {
            return of(summary, "unknown");
        }
        session.filter(last -> last.submitted() > 0
                        && served.stream()
                                .anyMatch(logged.and(
                                        client -> client.process().program().equals("condor_submit"))))
                .ifPresent(last -> summary.integer("Cluster", last.cluster()).integer("JobsSoFar", last.lastJob() + 1));
        summary.string("Kind", "client")
                .integer("Certain", certain ? 1 : 0)
                .string("RemoteClients", found.remote().stream().limit(3).collect(joining(" or ")));
        return new Result(
                summary,
                served.stream()
                        .map(client -> processes
                                .describe(client.process(), client.uid())
                                .integer(
                                        "Tied",
                                        (client.tied()
                                                                && (client.process()
                                                                                .isStopped()
                                                                        || (certain
                                                                                && found.remote()
                                                                                        .isEmpty())))
                                                        || (client.process().isStopped() && logged.test(client))
                                                ? 1
                                                : 0)
                                .build())
                        .toList());
    }

    private static Result of(AdBuilder summary, String kind) {
        return new Result(summary.string("Kind", kind), List.of());
    }
}
