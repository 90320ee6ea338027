package scheddtop.collect.cedar;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;

/** A message being written. */
public final class Outgoing {
    private final Packets packets;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(512);

    Outgoing(Packets packets) {
        this.packets = packets;
    }

    Outgoing integer(long value) {
        bytes.writeBytes(ByteBuffer.allocate(Long.BYTES).putLong(value).array());
        return this;
    }

    Outgoing string(String text) {
        byte[] encoded = text.replace('\0', '?').getBytes(UTF_8);
        if (packets.isEncrypted()) {
            integer(encoded.length + 1L);
        }
        bytes.writeBytes(encoded);
        bytes.write(0);
        return this;
    }

    Outgoing blob(byte[] content) {
        integer(content.length);
        bytes.writeBytes(content);
        return this;
    }

    Outgoing ad(Request ad) {
        integer(ad.lines().size());
        ad.lines().forEach(this::string);
        return string("").string("");
    }

    void send() throws IOException, GeneralSecurityException {
        sendWithNext();
        packets.flush();
    }

    void sendWithNext() throws GeneralSecurityException {
        packets.queue(bytes.toByteArray());
    }

    void sendAsPreface() {
        packets.preface(bytes.toByteArray());
    }
}
