package scheddtop.collect.host;

import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The open TCP connections to one port of this machine. */
final class Connections {
    private static final String ESTABLISHED = "01";

    /** One end of a connection. Addresses stay in the kernel's hexadecimal. */
    record End(String local, String remote, long uid, long inode, long unread) {}

    /** A connection as the server has it, with the client's end if that is on this machine too. */
    record Connection(End server, @Nullable End client) {}

    private Connections() {}

    static List<Connection> to(int port, Proc proc) {
        String suffix = ":%04X".formatted(port);
        Map<String, End> clients = new HashMap<>();
        List<End> servers = new ArrayList<>();
        Stream.of("net/tcp", "net/tcp6")
                .flatMap(table -> proc.read(table).lines())
                .filter(line -> line.contains(suffix + " "))
                .map(line -> line.strip().split(" +"))
                .filter(cells -> cells.length > 9 && cells[3].equals(ESTABLISHED))
                .map(cells -> new End(
                        plain(cells[1]),
                        plain(cells[2]),
                        Long.parseLong(cells[7]),
                        Long.parseLong(cells[9]),
                        Long.parseLong(cells[4].substring(cells[4].indexOf(':') + 1), 16)))
                .forEach(end -> {
                    if (end.local().endsWith(suffix)) {
                        servers.add(end);
                    } else {
                        clients.put(end.local() + end.remote(), end);
                    }
                });
        return servers.stream()
                .map(server -> new Connection(server, clients.get(server.remote() + server.local())))
                .toList();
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
