package scheddtop.collect.cedar;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** One TCP connection to a daemon, with one deadline for everything that is said on it. */
final class Connection implements Closeable {
    private static final int SHARED_PORT_CONNECT = 75;

    private final Address address;
    private final Socket socket;
    private final Packets packets;
    private final InputStream in;
    private final long deadlineNanos;
    private long readDeadlineNanos;

    Connection(Address address, Socket socket, long deadlineNanos) throws IOException, GeneralSecurityException {
        this.address = address;
        this.socket = socket;
        this.deadlineNanos = deadlineNanos;
        this.readDeadlineNanos = deadlineNanos;
        this.in = new BufferedInputStream(new Timed(socket.getInputStream()));
        this.packets = new Packets(in, socket.getOutputStream());
        if (!address.sharedPortId().isEmpty()) {
            write().integer(SHARED_PORT_CONNECT)
                    .string(address.sharedPortId())
                    .string("scheddtop")
                    .integer(-1)
                    .integer(0)
                    .sendAsPreface();
        }
    }

    /** Waits for the daemon to say anything, or to fail; false if it is still silent and its time is not up. */
    boolean awaitReply(Duration wait) {
        readDeadlineNanos = Math.min(deadlineNanos, System.nanoTime() + wait.toNanos());
        try {
            var unused = peek();
            return true;
        } catch (IOException e) {
            return !(e instanceof SocketTimeoutException) || System.nanoTime() >= deadlineNanos;
        } finally {
            readDeadlineNanos = deadlineNanos;
        }
    }

    /** Waits for the daemon to say anything; false if it hangs up instead. */
    boolean replies() throws IOException {
        try {
            return peek() >= 0;
        } catch (SocketException reset) {
            return false;
        }
    }

    private int peek() throws IOException {
        in.mark(1);
        int next = in.read();
        in.reset();
        return next;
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

    static int millisUntil(long deadlineNanos) throws SocketTimeoutException {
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
            socket.setSoTimeout(millisUntil(readDeadlineNanos));
            return in.read(into, offset, length);
        }

        /** Spares the buffer above a system call at every refill. */
        @Override
        public int available() {
            return 0;
        }
    }
}
