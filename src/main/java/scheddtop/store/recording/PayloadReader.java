package scheddtop.store.recording;

import static java.lang.Double.NaN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;
import scheddtop.classad.AdEditor;
import scheddtop.classad.Kind;
import scheddtop.classad.Layout;

/** Reads what {@link PayloadWriter} wrote. A payload that makes no sense ends in a runtime exception. */
final class PayloadReader {
    /** The kinds by their number in the format. */
    static final List<Kind> KINDS = List.of(Kind.INTEGER, Kind.REAL, Kind.STRING, Kind.EXPRESSION);

    private final List<String> strings = new ArrayList<>();
    /** Each layout as an ad of zeros and empty strings. */
    private final List<Ad> blanks = new ArrayList<>();

    private final Map<Layout, Predictions> predictions = new HashMap<>();
    private final Map<Object, Ad> lastAds = new HashMap<>();
    // A buffer's own methods would take a fifth of the time of reading a recording.
    private byte[] bytes = new byte[0];
    private int at;
    private int end;

    void begin(ByteBuffer payload) {
        bytes = payload.array();
        at = payload.arrayOffset() + payload.position();
        end = payload.arrayOffset() + payload.limit();
    }

    /** What has not been read yet. */
    ByteBuffer rest() {
        return ByteBuffer.wrap(bytes, at, end - at);
    }

    long count() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            if (at == end) {
                throw new IllegalArgumentException("the payload ends too early");
            }
            byte b = bytes[at++];
            value |= (b & 0x7FL) << shift;
            if (b >= 0) {
                return value;
            }
        }
    }

    /** A number of things still to be read, which cannot exceed the bytes that are left. */
    int length() {
        return (int) Objects.checkIndex(count(), end - at + 1L);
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
        strings.add(text());
        return strings.get(strings.size() - 1);
    }

    String text() {
        int length = length();
        at += length;
        return new String(bytes, at - length, length, UTF_8);
    }

    Ad ad(Object stream) {
        Ad blank = blank();
        Layout layout = blank.layout();
        Ad last = lastAds.get(stream);
        Ad base = last != null && last.layout().isSameAs(layout) ? last : blank;
        AdEditor editor = base.edit();
        int slot = -1;
        for (long step = count(); step != 0; step = count()) {
            slot += (int) step;
            if (slot >= layout.size()) {
                int predicted = slot - layout.size();
                double guess =
                        predictions.computeIfAbsent(layout, Predictions::new).of(predicted, base, editor::number);
                editor.setNumber(predicted, Double.longBitsToDouble(PayloadWriter.bits(Kind.REAL, guess) + signed()));
                continue;
            }
            Kind kind = layout.kind(slot);
            if (kind.isNumber()) {
                long bits = PayloadWriter.bits(kind, base.number(slot)) + signed();
                editor.setNumber(slot, kind == Kind.INTEGER ? (double) bits : Double.longBitsToDouble(bits));
            } else {
                editor.setText(slot, string());
            }
        }
        Ad ad = editor.build();
        lastAds.put(stream, ad);
        return ad;
    }

    private Ad blank() {
        int known = (int) count();
        if (known != 0) {
            return blanks.get(known - 1);
        }
        int size = length();
        AdBuilder blank = new AdBuilder();
        for (int slot = 0; slot < size; slot++) {
            String name = string();
            Kind kind = KINDS.get((int) count());
            if (kind.isNumber()) {
                blank.number(name, kind, 0);
            } else {
                blank.text(name, kind, "");
            }
        }
        if (blank.size() != size) {
            throw new IllegalArgumentException("a private attribute, which no recorder writes");
        }
        blanks.add(blank.build());
        return blanks.get(blanks.size() - 1);
    }
}
