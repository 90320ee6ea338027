package scheddtop.collect.host;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Finds the processes on this machine that are connected to a schedd at one moment. */
final class Clients {
    /** Of one account's processes, only so many of the newest are searched for a socket. */
    private static final int SEARCHED = 200;

    /**
     * One connected process.
     *
     * @param tied whether the schedd, or one of its children, holds the other end
     * @param unread whether it has sent something that nobody has read, as the clients do that wait their turn
     */
    record Client(ProcessStat process, long uid, long inode, boolean tied, boolean unread) {}

    /** The local clients, and the hosts of the others where those are known to be the schedd's. */
    record Found(List<Client> local, List<String> remote) {}

    private final Proc proc;
    private final ProcessTable processes;

    Clients(Proc proc, ProcessTable processes) {
        this.proc = proc;
        this.processes = processes;
    }

    /** Takes the schedd's children that serve clients. Without root nobody's sockets can be seen, and nothing is tied. */
    Found of(ScheddProcess schedd, LongStream servingChildren) {
        // A connection may last only milliseconds, so the schedd's sockets are read both before and after the table.
        Set<Long> held = new HashSet<>(proc.sockets(schedd.pid()));
        List<Connections.Connection> all = Connections.to(schedd.port(), proc);
        held.addAll(proc.sockets(schedd.pid()));
        boolean visible = !held.isEmpty();
        servingChildren.forEach(child -> held.addAll(proc.sockets(child)));
        List<Connections.Connection> relevant = all.stream()
                .filter(connection ->
                        !visible || held.contains(connection.server().inode()))
                .toList();
        Map<Long, List<Connections.Connection>> byUid = relevant.stream()
                .filter(connection -> connection.client() != null)
                .collect(Collectors.groupingBy(
                        connection -> requireNonNull(connection.client()).uid()));
        byUid.remove(schedd.serviceUid(proc));
        if (!byUid.isEmpty()) {
            processes.refresh();
        }
        List<Client> local = new ArrayList<>();
        byUid.forEach((uid, theirs) -> processes
                .of(uid)
                .filter(process -> isOutsider(process, schedd))
                .limit(SEARCHED)
                .forEach(process -> connectionOf(process, theirs, visible)
                        .ifPresent(connection -> local.add(new Client(
                                process,
                                uid,
                                requireNonNull(connection.client()).inode(),
                                visible,
                                connection.server().unread() > 0)))));
        return new Found(
                local,
                relevant.stream()
                        .filter(connection -> visible && connection.client() == null)
                        .map(connection -> Connections.peerOf(connection.server()))
                        .distinct()
                        .toList());
    }

    /** Another user's sockets are hidden, and then only the name of a tool tells which process is connected. */
    private Optional<Connections.Connection> connectionOf(
            ProcessStat process, List<Connections.Connection> ofItsUser, boolean visible) {
        Set<Long> sockets = proc.sockets(process.pid());
        return ofItsUser.stream()
                .filter(connection -> sockets.isEmpty()
                        ? !visible && process.program().startsWith("condor_")
                        : sockets.contains(requireNonNull(connection.client()).inode()))
                .min(Comparator.comparingLong(connection -> connection.server().unread()));
    }

    /** HTCondor's own daemons and shadows are no clients to blame, and neither are we. */
    private static boolean isOutsider(ProcessStat process, ScheddProcess schedd) {
        boolean shadowOrHelper =
                process.parent() == schedd.pid() && !process.program().equals("condor_dagman");
        return !shadowOrHelper
                && process.parent() != schedd.master()
                && process.pid() != schedd.master()
                && process.pid() != ProcessHandle.current().pid();
    }
}
