package scheddtop.cedar;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import scheddtop.cedar.QueryException.Problem;

/** One TCP connection to a daemon, with one deadline for everything that is said on it. */
final class Connection implements Closeable {
    private static final int SHARED_PORT_CONNECT = 75;
    private static final int CONNECT_MILLIS = 5_000;
    private static final int READ_BUFFER_BYTES = 16 << 10;

    private final Address address;
    private final Socket socket;
    private final Packets packets;
    private final long deadlineNanos;

    private Connection(Address address, Socket socket, long deadlineNanos)
            throws IOException, GeneralSecurityException {
        this.address = address;
        this.socket = socket;
        this.deadlineNanos = deadlineNanos;
        this.packets = new Packets(
                new BufferedInputStream(new Timed(socket.getInputStream()), READ_BUFFER_BYTES),
                socket.getOutputStream());
        if (!address.sharedPortId().isEmpty()) {
            write().integer(SHARED_PORT_CONNECT)
                    .string(address.sharedPortId())
                    .string("scheddtop")
                    .integer(-1)
                    .integer(0)
                    .sendAsPreface();
        }
    }

    static Connection open(Address address, long deadlineNanos) throws QueryException, GeneralSecurityException {
        if (address.needsBroker()) {
            throw new QueryException(Problem.BROKERED, "it is behind a connection broker (CCB)");
        }
        String reason = "";
        for (Address.Endpoint endpoint : address.endpoints()) {
            try {
                return new Connection(address, connect(endpoint, deadlineNanos), deadlineNanos);
            } catch (UnknownHostException e) {
                reason = "no host is named " + endpoint.host();
            } catch (IOException e) {
                reason = "cannot connect to " + endpoint + " ("
                        + String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT) + ")";
            }
        }
        throw new QueryException(Problem.UNREACHABLE, reason);
    }

    private static Socket connect(Address.Endpoint endpoint, long deadlineNanos) throws IOException {
        IOException failure = new UnknownHostException();
        for (InetAddress host : InetAddress.getAllByName(endpoint.host())) {
            Socket socket = new Socket(java.net.Proxy.NO_PROXY);
            try {
                socket.setTcpNoDelay(true);
                socket.connect(
                        new InetSocketAddress(host, endpoint.port()),
                        Math.min(CONNECT_MILLIS, millisUntil(deadlineNanos)));
                return socket;
            } catch (IOException e) {
                socket.close();
                failure = e;
            }
        }
        throw failure;
    }

    Outgoing write() {
        return new Outgoing(packets);
    }

    Incoming read() {
        return new Incoming(packets);
    }

    Packets packets() {
        return packets;
    }

    Address address() {
        return address;
    }

    InetSocketAddress peer() {
        return new InetSocketAddress(socket.getInetAddress(), socket.getPort());
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private static int millisUntil(long deadlineNanos) throws SocketTimeoutException {
        long millis = TimeUnit.NANOSECONDS.toMillis(deadlineNanos - System.nanoTime());
        if (millis <= 0) {
            throw new SocketTimeoutException("timed out");
        }
        return (int) Math.min(millis, Integer.MAX_VALUE);
    }

    /** Gives each read only the time that is left, so that a peer cannot stay by sending a byte now and then. */
    private final class Timed extends FilterInputStream {
        Timed(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            socket.setSoTimeout(millisUntil(deadlineNanos));
            return in.read(into, offset, length);
        }

        /** Spares the buffer above a system call at every refill. */
        @Override
        public int available() {
            return 0;
        }
    }
}
