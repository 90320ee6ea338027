package scheddtop.collect.cedar;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;

/**
 * AES-GCM for the packets of one connection. Each direction has a random base IV, sent in its first packet and then
 * counted up. That first packet also vouches for all that was said in the clear.
 */
final class PacketCipher {
    static final int IV_BYTES = 16;

    private final SessionKey key;
    private final byte[] sentDigest;
    private final byte[] receivedDigest;
    private final byte[] outgoingIv;
    private final byte[] incomingIv = new byte[IV_BYTES];
    private int sent;
    private int received;

    PacketCipher(SessionKey key, byte[] sentDigest, byte[] receivedDigest, byte[] outgoingIv) {
        this.key = key;
        this.sentDigest = sentDigest;
        this.receivedDigest = receivedDigest;
        this.outgoingIv = outgoingIv;
    }

    /** A whole message as one packet, header included. */
    byte[] seal(byte[] message) throws GeneralSecurityException {
        int length = (sent == 0 ? IV_BYTES : 0) + message.length + SessionKey.TAG_BYTES;
        ByteBuffer packet =
                ByteBuffer.allocate(Packets.HEADER_BYTES + length).put((byte) 1).putInt(length);
        Cipher cipher = key.cipher(Cipher.ENCRYPT_MODE, nth(outgoingIv, sent));
        if (sent++ == 0) {
            packet.put(outgoingIv);
            cipher.updateAAD(Crypto.concat(sentDigest, receivedDigest));
        }
        cipher.updateAAD(packet.array(), 0, Packets.HEADER_BYTES);
        return packet.put(cipher.doFinal(message)).array();
    }

    /** Checks and decrypts a packet's body into {@code plain}, and returns the number of bytes written. */
    int open(byte[] header, byte[] body, int length, byte[] plain, int offset) throws GeneralSecurityException {
        int start = received == 0 ? IV_BYTES : 0;
        if (length < start + SessionKey.TAG_BYTES) {
            throw new AEADBadTagException("too short");
        }
        System.arraycopy(body, 0, incomingIv, 0, start);
        Cipher cipher = key.cipher(Cipher.DECRYPT_MODE, nth(incomingIv, received));
        if (received++ == 0) {
            cipher.updateAAD(Crypto.concat(receivedDigest, sentDigest));
        }
        cipher.updateAAD(header);
        return cipher.doFinal(body, start, length - start, plain, offset);
    }

    private static byte[] nth(byte[] base, int count) {
        ByteBuffer iv = ByteBuffer.wrap(base.clone());
        return iv.putInt(0, iv.getInt(0) + count).array();
    }
}
