package scheddtop.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import scheddtop.classad.Ad;

/** A daemon on loopback, without encryption, for the faults that a real one will not produce on request. */
public final class FakeDaemon implements AutoCloseable {
    /** What it does in place of sending ads. */
    public interface Reply {
        void send(OutputStream out) throws IOException, InterruptedException;
    }

    private final ServerSocket server;
    private final List<Socket> connections = new CopyOnWriteArrayList<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private volatile Reply reply;
    private volatile Reply otherReply = out -> out.write(packet(true, integer(0)));
    private volatile List<String> policy = List.of("Authentication = \"NO\"");

    public FakeDaemon(Reply reply) {
        this.reply = reply;
        try {
            this.server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        inBackground(() -> {
            while (!server.isClosed()) {
                Socket socket = server.accept();
                connections.add(socket);
                inBackground(() -> serve(socket));
            }
            return null;
        });
    }

    public static FakeDaemon answering(Supplier<List<Ad>> ads) {
        return new FakeDaemon(out -> out.write(packet(
                true,
                adsMessage(ads.get().stream()
                        .map(ad -> ad.toString().lines().toList())
                        .toList()))));
    }

    public String address() {
        return "<127.0.0.1:" + server.getLocalPort() + ">";
    }

    public void setReply(Reply next) {
        reply = next;
    }

    /** Sets the reply to everything but a query for schedds. */
    public void setOtherReply(Reply next) {
        otherReply = next;
    }

    public void setPolicy(String... lines) {
        policy = List.of(lines);
    }

    public int connections() {
        return connections.size();
    }

    /** The first message of each connection, as Latin-1. */
    public List<String> requests() {
        return requests;
    }

    private Object serve(Socket socket) throws IOException, InterruptedException {
        try (socket) {
            DataInputStream in = new DataInputStream(socket.getInputStream());
            OutputStream out = socket.getOutputStream();
            String request = receive(in);
            requests.add(request);
            if (!request.contains("UseSession")) {
                out.write(packet(true, ad(policy)));
            }
            if (!request.contains("ResumeResponse = false")) {
                out.write(packet(
                        true,
                        ad(List.of(
                                "ReturnCode = \"AUTHORIZED\"",
                                "Sid = \"s1\"",
                                "User = \"unauthenticated@unmapped\"",
                                "ValidCommands = \"5,6,20,50\""))));
            }
            String query = receive(in);
            boolean forSchedds = query.contains("\"Any\"") || query.contains("\"Scheduler\"");
            (forSchedds ? reply : otherReply).send(out);
        }
        return null;
    }

    private static String receive(DataInputStream in) throws IOException {
        in.readByte();
        return new String(in.readNBytes(in.readInt()), ISO_8859_1);
    }

    public static byte[] packet(boolean last, byte[] body) {
        return ByteBuffer.allocate(5 + body.length)
                .put((byte) (last ? 1 : 0))
                .putInt(body.length)
                .put(body)
                .array();
    }

    public static byte[] integer(long value) {
        return ByteBuffer.allocate(8).putLong(value).array();
    }

    public static byte[] ad(List<String> lines) {
        return join(
                integer(lines.size()),
                (lines.stream().map(line -> line + "\0").collect(joining()) + "\0\0").getBytes(UTF_8));
    }

    public static byte[] adsMessage(List<List<String>> ads) {
        return join(join(ads.stream().map(lines -> join(integer(1), ad(lines))).toArray(byte[][]::new)), integer(0));
    }

    public static byte[] join(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(all::writeBytes);
        return all.toByteArray();
    }

    private static void inBackground(Callable<Object> work) {
        Thread thread = new Thread(new FutureTask<>(work));
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        server.close();
        for (Socket socket : connections) {
            socket.close();
        }
    }
}
