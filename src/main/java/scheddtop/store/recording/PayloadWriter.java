package scheddtop.store.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import scheddtop.classad.Ad;
import scheddtop.classad.Kind;
import scheddtop.classad.Layout;

/**
 * Writes the payloads of one kind in one segment. Strings and layouts are spelled out once and then referred to by number, and an
 * ad is written as its changes from the last ad of the same stream.
 */
final class PayloadWriter {
    private final Map<String, Integer> strings = new HashMap<>();
    private final Map<Layout, Integer> layouts = new HashMap<>();
    private final Map<Layout, Predictions> predictions = new HashMap<>();
    private final Map<Object, Ad> lastAds = new HashMap<>();
    private byte[] bytes = new byte[4096];
    private int size;

    /** Returns what has been written since the last call. */
    byte[] take() {
        byte[] payload = Arrays.copyOf(bytes, size);
        size = 0;
        return payload;
    }

    PayloadWriter count(long value) {
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            put((byte) (rest | 0x80));
        }
        put((byte) rest);
        return this;
    }

    PayloadWriter signed(long value) {
        return count((value << 1) ^ (value >> 63));
    }

    PayloadWriter string(String text) {
        Integer known = strings.putIfAbsent(text, strings.size() + 1);
        if (known != null) {
            return count(known);
        }
        return count(0).text(text);
    }

    /** Text that is spelled out in place, and enters no table. */
    PayloadWriter text(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        count(encoded.length);
        for (byte b : encoded) {
            put(b);
        }
        return this;
    }

    PayloadWriter ad(Object stream, Ad ad) {
        Layout layout = ad.layout();
        layout(layout);
        Ad last = lastAds.put(stream, ad);
        Ad base = last != null && last.layout().isSameAs(layout) ? last : null;
        Predictions predicted = predictions.computeIfAbsent(layout, Predictions::new);
        int written = -1;
        for (int slot = 0; slot < ad.size(); slot++) {
            Kind kind = layout.kind(slot);
            if (kind.isNumber()) {
                long change = bits(kind, ad.number(slot)) - (base == null ? 0 : bits(kind, base.number(slot)));
                if (change != 0 && (base == null || !predicted.covers(slot))) {
                    count(slot - (long) written).signed(change);
                    written = slot;
                }
            } else if (!ad.text(slot).equals(base == null ? "" : base.text(slot))) {
                count(slot - (long) written).string(ad.text(slot));
                written = slot;
            }
        }
        // The predicted numbers follow, as if they stood after the last attribute.
        for (int slot = 0; base != null && slot < ad.size(); slot++) {
            if (predicted.covers(slot) && bits(Kind.REAL, ad.number(slot)) != bits(Kind.REAL, base.number(slot))) {
                count(ad.size() + (long) slot - written)
                        .signed(bits(Kind.REAL, ad.number(slot))
                                - bits(Kind.REAL, predicted.of(slot, base, ad::number)));
                written = ad.size() + slot;
            }
        }
        return count(0);
    }

    /** Reals that are close have close bit patterns, so their difference is short too. */
    static long bits(Kind kind, double value) {
        return kind == Kind.INTEGER ? (long) value : Double.doubleToRawLongBits(value);
    }

    private void layout(Layout layout) {
        Integer known = layouts.putIfAbsent(layout, layouts.size() + 1);
        count(known == null ? 0 : known);
        if (known == null) {
            count(layout.size());
            for (int slot = 0; slot < layout.size(); slot++) {
                string(layout.name(slot)).count(PayloadReader.KINDS.indexOf(layout.kind(slot)));
            }
        }
    }

    private void put(byte b) {
        if (size == bytes.length) {
            bytes = Arrays.copyOf(bytes, size * 2);
        }
        bytes[size++] = b;
    }
}
