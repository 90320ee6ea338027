package scheddtop.recording;

import static java.lang.Double.NaN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;
import scheddtop.classad.Kind;

/** Reads what {@link PayloadWriter} wrote. A payload that makes no sense ends in a runtime exception. */
final class PayloadReader {
    /** The kinds by their number in the format. */
    static final List<Kind> KINDS = List.of(Kind.INTEGER, Kind.REAL, Kind.STRING, Kind.EXPRESSION);

    private record Columns(String[] names, Kind[] kinds) {}

    /** The last ad of a stream, in the form in which changes apply to it. */
    private static final class Last {
        private final int layout;
        private final long[] bits;
        private final @Nullable String[] texts;
        private Ad ad = Ad.EMPTY;

        Last(int layout, int size) {
            this.layout = layout;
            this.bits = new long[size];
            this.texts = new String[size];
        }
    }

    private final List<String> strings = new ArrayList<>();
    private final List<Columns> layouts = new ArrayList<>();
    private final Map<Object, Last> lastAds = new HashMap<>();
    private ByteBuffer payload = ByteBuffer.allocate(0);

    void begin(ByteBuffer next) {
        payload = next;
    }

    long count() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte b = payload.get();
            value |= (b & 0x7FL) << shift;
            if (b >= 0) {
                return value;
            }
        }
    }

    /** A number of things still to be read, which cannot exceed the bytes that are left. */
    int length() {
        return (int) Objects.checkIndex(count(), payload.remaining() + 1L);
    }

    long signed() {
        long folded = count();
        return (folded >>> 1) ^ -(folded & 1);
    }

    double real() {
        long coded = count();
        return coded == 0 ? NaN : Double.longBitsToDouble(Long.reverseBytes(coded - 1));
    }

    List<Long> counts(int expected) {
        if (length() != expected) {
            throw new IllegalArgumentException("wrong number of classes");
        }
        return Stream.generate(this::count).limit(expected).toList();
    }

    String string() {
        int known = (int) count();
        if (known != 0) {
            return strings.get(known - 1);
        }
        byte[] encoded = new byte[length()];
        payload.get(encoded);
        strings.add(new String(encoded, UTF_8));
        return strings.get(strings.size() - 1);
    }

    Ad ad(Object stream) {
        int layout = layout();
        Columns columns = layouts.get(layout);
        Last last = lastAds.get(stream);
        if (last == null || last.layout != layout) {
            last = new Last(layout, columns.names().length);
            lastAds.put(stream, last);
        }
        int changed = -1;
        for (long step = count(); step != 0; step = count()) {
            changed += (int) step;
            if (columns.kinds()[changed].isNumber()) {
                last.bits[changed] += signed();
            } else {
                last.texts[changed] = string();
            }
        }
        AdBuilder ad = new AdBuilder(last.ad);
        for (int slot = 0; slot < last.bits.length; slot++) {
            Kind kind = columns.kinds()[slot];
            if (kind.isNumber()) {
                ad.number(
                        columns.names()[slot],
                        kind,
                        kind == Kind.INTEGER ? (double) last.bits[slot] : Double.longBitsToDouble(last.bits[slot]));
            } else {
                ad.text(columns.names()[slot], kind, requireNonNullElse(last.texts[slot], ""));
            }
        }
        last.ad = ad.build();
        return last.ad;
    }

    private int layout() {
        int known = (int) count();
        if (known != 0) {
            return known - 1;
        }
        int size = length();
        Columns columns = new Columns(new String[size], new Kind[size]);
        for (int slot = 0; slot < size; slot++) {
            // Interned as a layout's names are, so that comparing them with one is a comparison of references.
            columns.names()[slot] = string().intern();
            columns.kinds()[slot] = KINDS.get((int) count());
        }
        layouts.add(columns);
        return layouts.size() - 1;
    }
}
