package scheddtop.collect.cedar;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The framing of ASN.1's encoding, for the places where the JDK and HTCondor wrap the same bytes differently. */
final class Der {
    static final int INTEGER = 0x02;
    static final int OCTETS = 0x04;
    static final int SEQUENCE = 0x30;

    private static final int LONG_FORM = 0x80;

    private Der() {}

    static byte[] item(int tag, byte[]... parts) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(content::writeBytes);
        ByteArrayOutputStream item = new ByteArrayOutputStream();
        item.write(tag);
        if (content.size() < LONG_FORM) {
            item.write(content.size());
        } else {
            int digits = (BigInteger.valueOf(content.size()).bitLength() + 7) / 8;
            item.write(LONG_FORM | digits);
            item.write(
                    ByteBuffer.allocate(Integer.BYTES).putInt(content.size()).array(), Integer.BYTES - digits, digits);
        }
        item.writeBytes(content.toByteArray());
        return item.toByteArray();
    }

    /** What the first item of some well-formed bytes holds. */
    static byte[] content(byte[] item) {
        int digits = (item[1] & LONG_FORM) == 0 ? 0 : item[1] & (LONG_FORM - 1);
        int length = digits == 0 ? item[1] : new BigInteger(1, item, 2, digits).intValueExact();
        return Arrays.copyOfRange(item, 2 + digits, 2 + digits + length);
    }
}
