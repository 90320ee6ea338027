package scheddtop.collect.host;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import scheddtop.sample.topic.BusyShadows;
import scheddtop.sample.topic.ClientKind;
import scheddtop.sample.topic.RunsIn;

/** Finds the processes on this machine that are connected to a schedd. */
final class Clients {
    /** Of one account's processes, only so many of the newest are searched for a socket. */
    private static final int SEARCHED = 200;

    private static final int NOTED_EARLY = 16;
    /** A program that is connected a third of the time escapes this many readings of the table once in a hundred. */
    private static final int CATCH_TRIES = 12;

    private static final Pattern JOB_ID = Pattern.compile("(\\d{1,9})\\.\\d{1,9}");

    /**
     * One process whose request has been taken up.
     *
     * @param ofThisSchedd whether the schedd, or one of its children, is known to hold the other end
     */
    record Client(ProcessStat process, long uid, long inode, boolean ofThisSchedd) {}

    /** The clients that are being served, and the accounts with a connection whose process was not found. */
    record Found(List<Client> served, Set<Long> missed) {}

    private final Proc proc;
    private final ProcessTable processes;
    private final ScheddProcess schedd;

    Clients(Proc proc, ProcessTable processes, ScheddProcess schedd) {
        this.proc = proc;
        this.processes = processes;
        this.schedd = schedd;
    }

    /** Takes the schedd's children that serve clients. A client that waits its turn has sent something that nobody has read. */
    Found now(List<ProcessStat> servingChildren) {
        // Reading the table takes longer than many a tool lives, so the newest processes are noted first.
        processes.refresh();
        Map<Long, ProcessStat> early = new HashMap<>();
        processes
                .newest(NOTED_EARLY)
                .filter(this::isOutsider)
                .forEach(process -> proc.sockets(process.pid()).forEach(inode -> early.put(inode, process)));
        // A connection may last only milliseconds, so the schedd's sockets are read both before and after the table.
        Set<Long> held = new HashSet<>(proc.sockets(schedd.pid()));
        List<Connections.End> ends = Connections.at(schedd.port(), proc);
        held.addAll(proc.sockets(schedd.pid()));
        boolean visible = !held.isEmpty();
        servingChildren.forEach(child -> held.addAll(proc.sockets(child.pid())));
        Map<Long, Set<Long>> unknownByUid = new HashMap<>();
        List<Client> served = new ArrayList<>();
        for (Connections.Connection connection : Connections.paired(ends, schedd.port())) {
            Connections.End client = connection.client();
            if (client == null
                    || connection.server().unread() > 0
                    || (visible && !held.contains(connection.server().inode()))) {
                continue;
            }
            ProcessStat process = early.get(client.inode());
            if (process != null && visible) {
                served.add(new Client(process, client.uid(), client.inode(), true));
            } else {
                unknownByUid
                        .computeIfAbsent(client.uid(), uid -> new HashSet<>())
                        .add(client.inode());
            }
        }
        if (!unknownByUid.isEmpty()) {
            processes.refresh();
        }
        unknownByUid.forEach((uid, inodes) -> served.addAll(holders(uid, inodes, visible)));
        return new Found(
                served,
                ends.stream()
                        .filter(end -> visible
                                && end.remotePort() == schedd.port()
                                && served.stream().noneMatch(client -> client.inode() == end.inode()))
                        .map(Connections.End::uid)
                        .collect(Collectors.toSet()));
    }

    /** The process of an account that holds one socket. */
    Optional<Client> holderOf(Connections.End end) {
        processes.refresh();
        return holders(end.uid(), new HashSet<>(Set.of(end.inode())), true).stream()
                .findFirst();
    }

    /** Takes each inode out of the set as its holder is found. Without root, only a tool's name says that it is connected. */
    private List<Client> holders(long uid, Set<Long> inodes, boolean visible) {
        List<Client> found = new ArrayList<>();
        for (Iterator<ProcessStat> theirs = outsiders(uid).iterator(); !inodes.isEmpty() && theirs.hasNext(); ) {
            ProcessStat process = theirs.next();
            Set<Long> sockets = proc.sockets(process.pid());
            boolean tool = process.program().startsWith("condor_")
                    && !process.program().equals("condor_status");
            inodes.stream()
                    .filter(inode -> sockets.isEmpty() ? !visible && tool : sockets.contains(inode))
                    .findFirst()
                    .ifPresent(inode -> {
                        inodes.remove(inode);
                        found.add(new Client(process, uid, inode, visible || (tool && schedd.isOnlySchedd(proc))));
                    });
        }
        return found;
    }

    /** The programs of some accounts that connect again and again, each time too briefly to be seen. */
    List<ClientKind> brief(List<Long> uids) throws InterruptedException {
        processes.refresh();
        List<ClientKind> kinds = new ArrayList<>();
        List<Long> candidates =
                uids.stream().flatMap(this::outsiders).map(ProcessStat::pid).toList();
        SocketRates.of(candidates, proc)
                .forEach((pid, rate) -> proc.stat(pid)
                        .filter(any -> IntStream.range(0, CATCH_TRIES)
                                .anyMatch(attempt -> Connections.isCaughtAt(schedd.port(), pid, proc)))
                        .ifPresent(process -> {
                            long uid = proc.uid(pid);
                            Ancestry seen = Ancestry.of(process, uid, schedd, proc, processes);
                            Ancestry.Member own = seen.chain().get(0);
                            RunsIn role = Loops.roleOf(own, proc);
                            RunsIn runsIn = seen.runsIn() == RunsIn.ITS_OWN
                                            || (seen.runsIn() == RunsIn.CRON && role != RunsIn.ITS_OWN)
                                    ? role
                                    : seen.runsIn();
                            kinds.add(new ClientKind(
                                    processes.account(uid),
                                    process.program(),
                                    own.script(),
                                    List.of(pid),
                                    "",
                                    0,
                                    true,
                                    0,
                                    0,
                                    rate.perSecond(),
                                    rate.share(),
                                    runsIn,
                                    process.pseudoTerminal(),
                                    seen.cluster(),
                                    seen.job()));
                        }));
        return kinds;
    }

    /** The shadows that keep connecting, by the cluster that each was started for. A shadow acts as its job's owner. */
    List<BusyShadows> busyShadows(Set<Long> shadows) throws InterruptedException {
        Map<List<Long>, BusyShadows> byCluster = new LinkedHashMap<>();
        SocketRates.of(List.copyOf(shadows), proc).forEach((pid, rate) -> {
            long uid = proc.effectiveUid(pid);
            long cluster = proc.commandLine(pid).stream()
                    .map(JOB_ID::matcher)
                    .filter(Matcher::matches)
                    .mapToLong(id -> Long.parseLong(id.group(1)))
                    .findFirst()
                    .orElse(0);
            // It is the daemons' account for a moment at each connection, and the queue then says whose cluster it is.
            String account = uid <= 0 || uid == schedd.serviceUid(proc) ? "" : processes.account(uid);
            byCluster.merge(
                    List.of(cluster),
                    new BusyShadows(account, cluster, 1, rate.perSecond()),
                    (one, other) -> new BusyShadows(
                            one.account().isEmpty() ? account : one.account(),
                            cluster,
                            one.jobs() + 1,
                            one.connectionsPerSecond() + rate.perSecond()));
        });
        return List.copyOf(byCluster.values());
    }

    /** HTCondor's own daemons and their helpers are no clients to blame, whatever account they have, and neither are we. */
    private boolean isOutsider(ProcessStat process) {
        return !schedd.isDaemon(process)
                && !process.isCondorDaemon()
                && process.pid() != ProcessHandle.current().pid();
    }

    private Stream<ProcessStat> outsiders(long uid) {
        return processes.of(uid).filter(this::isOutsider).limit(SEARCHED);
    }
}
