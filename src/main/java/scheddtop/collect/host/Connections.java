package scheddtop.collect.host;

import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kernel's tables of this machine's sockets. */
final class Connections {
    private static final String ESTABLISHED = "01";
    private static final String LISTENING = "0A";
    /** The flags, and then the type, of a local socket that listens. */
    private static final String ACCEPTING = "00010000 0001";

    private static final List<String> TCP = List.of("net/tcp", "net/tcp6");
    private static final List<String> TCP_AND_UDP = List.of("net/tcp", "net/tcp6", "net/udp", "net/udp6");

    /** One end of a connection. Addresses stay in the kernel's hexadecimal. */
    record End(String local, String remote, String state, long uid, long inode, long unread) {
        int remotePort() {
            return Integer.parseInt(remote.substring(remote.indexOf(':') + 1), 16);
        }
    }

    /** A connection as the server has it, with the client's end if that is on this machine too. */
    record Connection(End server, @Nullable End client) {}

    private Connections() {}

    /** Both ends of the open connections to a port. The table is not read in an instant, so an end may lack its other. */
    static List<End> at(int port, Proc proc) {
        String suffix = ":%04X ".formatted(port);
        return rows(TCP, line -> line.contains(" " + ESTABLISHED + " ") && line.contains(suffix), proc)
                .filter(end -> end.state().equals(ESTABLISHED))
                .toList();
    }

    /** Whether a process is caught with a connection to a port, however briefly it keeps each. */
    static boolean isCaughtAt(int port, long pid, Proc proc) {
        String open = ":%04X %s ".formatted(port, ESTABLISHED);
        return TCP.stream()
                .anyMatch(table -> proc.anyLine(
                        table,
                        line -> line.contains(open)
                                && parse(line).anyMatch(end -> proc.sockets(pid).contains(end.inode()))));
    }

    static List<Connection> paired(List<End> ends, int port) {
        Map<String, End> byAddresses = new HashMap<>();
        ends.forEach(end -> byAddresses.put(end.local() + end.remote(), end));
        String suffix = ":%04X".formatted(port);
        return ends.stream()
                .filter(end -> end.local().endsWith(suffix))
                .map(server -> new Connection(server, byAddresses.get(server.remote() + server.local())))
                .toList();
    }

    /** The inodes of the sockets on which some program takes connections. */
    static Set<Long> listening(Proc proc) {
        Stream<Long> local = proc.read("net/unix")
                .lines()
                .filter(line -> line.contains(" " + ACCEPTING + " "))
                .map(line -> Long.valueOf(line.strip().split(" +")[6]));
        return Stream.concat(
                        local,
                        rows(TCP, line -> line.contains(" " + LISTENING + " "), proc)
                                .filter(end -> end.state().equals(LISTENING))
                                .map(End::inode))
                .collect(Collectors.toSet());
    }

    /** Nothing for a socket that does not leave the machine by its kind. */
    static Optional<End> withInode(long inode, Proc proc) {
        return rows(TCP_AND_UDP, line -> line.contains(" " + inode + " "), proc)
                .filter(end -> end.inode() == inode)
                .findAny();
    }

    /** Only the likely lines are parsed, since a table may have tens of thousands. */
    private static Stream<End> rows(List<String> tables, Predicate<String> likely, Proc proc) {
        return tables.stream()
                .flatMap(table -> proc.read(table).lines())
                .filter(likely)
                .flatMap(Connections::parse);
    }

    private static Stream<End> parse(String line) {
        return Stream.<String[]>of(line.strip().split(" +"))
                .filter(cells -> cells.length > 9)
                .map(cells -> new End(
                        plain(cells[1]),
                        plain(cells[2]),
                        cells[3],
                        Long.parseLong(cells[7]),
                        Long.parseLong(cells[9]),
                        Long.parseLong(cells[4].substring(cells[4].indexOf(':') + 1), 16)));
    }

    /** A program with IPv6 sockets has its IPv4 connections in the other table, under a prefix. */
    private static String plain(String address) {
        return address.replaceFirst("^0{16}FFFF0000", "");
    }

    /** The host of an end's peer, as people write it. The kernel gives each 32-bit word in the processor's order. */
    static String peerOf(End end) {
        String hex = end.remote().substring(0, end.remote().indexOf(':'));
        ByteBuffer bytes = ByteBuffer.allocate(hex.length() / 2).order(ByteOrder.nativeOrder());
        IntStream.range(0, hex.length() / 8)
                .forEach(word -> bytes.putInt(Integer.parseUnsignedInt(hex, 8 * word, 8 * word + 8, 16)));
        return hex.length() == 8
                ? IntStream.range(0, 4)
                        .mapToObj(i -> Integer.toString(bytes.get(i) & 0xFF))
                        .collect(joining("."))
                : HexFormat.of().formatHex(bytes.array()).replaceAll("....(?!$)", "$0:");
    }

    /** How many clients the shared port has passed to a daemon that has not yet taken them. */
    static long backlog(String socketName, Proc proc) {
        return socketName.isEmpty()
                ? 0
                : proc.read("net/unix")
                        .lines()
                        .filter(line -> line.contains("/" + socketName))
                        .map(line -> line.strip().split(" +"))
                        .filter(cells -> cells.length > 7
                                && cells[5].equals("02")
                                && cells[7].replaceAll("@+$", "").endsWith("/" + socketName))
                        .count();
    }
}
