package scheddtop.collect.cedar;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;

/** A message being read. It is decoded as its packets arrive, and holds no more of them than one item needs. */
final class Incoming {
    private static final int MAX_ITEM_BYTES = 1 << 20;
    private static final int MAX_AD_ATTRIBUTES = 100_000;
    /** Announces that the next line of an ad is a private one. */
    private static final byte[] SECRET_MARK = "ZKM".getBytes(US_ASCII);

    private static final byte ABSENT_STRING = (byte) 0xAD;

    private final Packets packets;
    private byte[] buffer = new byte[0];
    private int at;
    private int end;
    private boolean complete;

    Incoming(Packets packets) {
        this.packets = packets;
    }

    long integer() throws IOException {
        need(Long.BYTES);
        long value = 0;
        for (int i = 0; i < Long.BYTES; i++) {
            value = (value << 8) | (buffer[at++] & 0xFF);
        }
        return value;
    }

    String string() throws IOException {
        int length = takeString();
        return new String(buffer, at - length - 1, length, UTF_8);
    }

    /** A string that may be absent, which then reads as empty. An absent one is a single mark with no terminator. */
    String nullableString() throws IOException {
        int prefix = packets.isEncrypted() ? Long.BYTES : 0;
        need(prefix + 1);
        if (buffer[at + prefix] != ABSENT_STRING) {
            return string();
        }
        at += prefix + 1;
        return "";
    }

    boolean isAtEnd() throws IOException {
        while (at == end && !complete) {
            fill();
        }
        return at == end;
    }

    byte[] blob() throws IOException {
        int length = count(MAX_ITEM_BYTES, "bytes in one item");
        need(length);
        at += length;
        return Arrays.copyOfRange(buffer, at - length, at);
    }

    Ad ad(Ad expected) throws IOException {
        Ad ad = attributes(expected);
        takeString();
        takeString();
        return ad;
    }

    /** An ad without the two strings that usually close one. */
    Ad attributes(Ad expected) throws IOException {
        AdBuilder ad = new AdBuilder(expected);
        for (int left = count(MAX_AD_ATTRIBUTES, "attributes in one ad"); left > 0; left--) {
            int length = takeString();
            int from = at - length - 1;
            if (length == SECRET_MARK.length && Arrays.equals(buffer, from, from + length, SECRET_MARK, 0, length)) {
                takeString();
            } else if (!ad.line(buffer, from, from + length)) {
                throw QueryException.garbled("an attribute has no name or no value");
            }
        }
        return ad.build();
    }

    /** Reads a message that holds just one integer. */
    long onlyInteger() throws IOException {
        long value = integer();
        finish();
        return value;
    }

    /** Reads a message that holds just one ad. */
    Ad onlyAd() throws IOException {
        return onlyAd(Ad.EMPTY);
    }

    /** The same, given an ad whose names it will probably repeat. */
    Ad onlyAd(Ad expected) throws IOException {
        Ad ad = ad(expected);
        finish();
        return ad;
    }

    /** Passes over whatever is left of the message. */
    void finish() throws IOException {
        while (!complete) {
            at = end;
            fill();
        }
    }

    /** Moves past a string and its terminator, and returns the string's length. */
    private int takeString() throws IOException {
        int length = 0;
        if (packets.isEncrypted()) {
            length = count(MAX_ITEM_BYTES, "bytes in one item") - 1;
            if (length < 0) {
                throw QueryException.garbled("a string has no end");
            }
            need(length + 1);
        } else {
            for (need(1); buffer[at + length] != 0; need(length + 1)) {
                if (++length > MAX_ITEM_BYTES) {
                    throw QueryException.garbled("more than " + MAX_ITEM_BYTES + " bytes in one item");
                }
            }
        }
        at += length + 1;
        return length;
    }

    private int count(int limit, String what) throws IOException {
        long count = integer();
        if (count < 0 || count > limit) {
            throw QueryException.garbled("more than " + limit + " " + what);
        }
        return (int) count;
    }

    private void need(int bytes) throws IOException {
        while (end - at < bytes) {
            if (complete) {
                throw QueryException.garbled("a message ends too early");
            }
            fill();
        }
    }

    private void fill() throws IOException {
        int room = packets.receive();
        if (end + room > buffer.length) {
            int kept = end - at;
            byte[] next = kept + room > buffer.length ? new byte[2 * kept + room + 256] : buffer;
            System.arraycopy(buffer, at, next, 0, kept);
            buffer = next;
            at = 0;
            end = kept;
        }
        end += packets.unpack(buffer, end);
        complete = packets.endsMessage();
    }
}
