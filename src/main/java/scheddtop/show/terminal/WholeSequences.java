package scheddtop.show.terminal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/** Waits a moment for the rest of an escape sequence, which a slow link may deliver in pieces. */
final class WholeSequences extends FilterInputStream {
    private static final long WAIT_MILLIS = 40;
    private static final Pattern UNFINISHED = Pattern.compile(".*\\x1b(O|\\[[<0-9;]*)?", Pattern.DOTALL);

    WholeSequences(InputStream in) {
        super(in);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = in.read(into, offset, length);
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(WAIT_MILLIS);
        while (count > 0
                && count < length
                && System.nanoTime() < deadline
                && UNFINISHED
                        .matcher(new String(into, offset, count, ISO_8859_1))
                        .matches()) {
            if (in.available() > 0) {
                count += Math.max(0, in.read(into, offset + count, length - count));
            } else {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(2));
            }
        }
        return count;
    }
}
