package scheddtop.collect.cedar;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** The packet layer of one connection: framing, the digests of the clear handshake, and encryption after it. */
final class Packets {
    static final int HEADER_BYTES = 5;
    private static final int MAX_PACKET_BYTES = 1 << 20;
    private static final long HANDSHAKE_BYTES = 1 << 20;

    private final InputStream in;
    private final OutputStream out;
    private final MessageDigest sent;
    private final MessageDigest received;
    private final byte[] header = new byte[HEADER_BYTES];
    private final ByteArrayOutputStream unsent = new ByteArrayOutputStream(512);
    private byte[] body = new byte[0];
    private int length;
    private long allowance = HANDSHAKE_BYTES;
    private long total;
    private @Nullable PacketCipher cipher;

    Packets(InputStream in, OutputStream out) throws GeneralSecurityException {
        this.in = in;
        this.out = out;
        this.sent = MessageDigest.getInstance("SHA-256");
        this.received = MessageDigest.getInstance("SHA-256");
    }

    void encrypt(SessionKey key) {
        // HTCondor stands for a silence with zeros, and not with the digest of nothing.
        byte[] heard = total == 0 ? new byte[received.getDigestLength()] : received.digest();
        cipher = new PacketCipher(key, sent.digest(), heard, Crypto.random(PacketCipher.IV_BYTES));
    }

    boolean isEncrypted() {
        return cipher != null;
    }

    void allow(long bytes) {
        allowance = bytes;
        total = 0;
    }

    /** Queues a message for the shared port daemon. It is no part of the handshake, and leaves with the next one. */
    void preface(byte[] message) {
        unsent.writeBytes(frame(message));
    }

    /** Queues a message, which leaves at the next {@link #flush}. */
    void queue(byte[] message) throws GeneralSecurityException {
        if (cipher == null) {
            byte[] packet = frame(message);
            sent.update(packet);
            unsent.writeBytes(packet);
        } else {
            unsent.writeBytes(cipher.seal(message));
        }
    }

    void flush() throws IOException {
        unsent.writeTo(out);
        unsent.reset();
    }

    /** Receives the next packet, and returns a bound on the bytes that {@link #unpack} will write. */
    int receive() throws IOException {
        readFully(header, HEADER_BYTES);
        length = ByteBuffer.wrap(header).getInt(1);
        if ((header[0] & ~1) != 0 || length < 1 || length > MAX_PACKET_BYTES) {
            throw QueryException.garbled("it is not in HTCondor's protocol");
        }
        total += HEADER_BYTES + length;
        if (total > allowance) {
            throw QueryException.garbled("it is longer than " + (allowance >> 20) + " MiB");
        }
        if (body.length < length) {
            // The packets of an answer differ a little in length, which must not cost a new array each time.
            body = new byte[length + length / 8];
        }
        readFully(body, length);
        return length;
    }

    /** Writes the content of the packet just received, and returns its length. */
    int unpack(byte[] into, int offset) throws QueryException {
        if (cipher == null) {
            received.update(header);
            received.update(body, 0, length);
            System.arraycopy(body, 0, into, offset, length);
            return length;
        }
        try {
            return cipher.open(header, body, length, into, offset);
        } catch (GeneralSecurityException e) {
            throw QueryException.garbled("a packet failed its integrity check");
        }
    }

    /** Whether the packet just received was the last of its message. */
    boolean endsMessage() {
        return header[0] == 1;
    }

    private void readFully(byte[] into, int count) throws IOException {
        if (in.readNBytes(into, 0, count) < count) {
            throw new EOFException();
        }
    }

    private static byte[] frame(byte[] message) {
        return ByteBuffer.allocate(HEADER_BYTES + message.length)
                .put((byte) 1)
                .putInt(message.length)
                .put(message)
                .array();
    }
}
