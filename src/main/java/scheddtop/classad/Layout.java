package scheddtop.classad;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The names and kinds of an ad's attributes, without their values.
 *
 * <p>A daemon repeats the same 600 names at every poll, and so do its neighbours. Equal layouts are one object, so an
 * ad costs little more than its numbers, and work that depends only on names can be done once per layout.
 */
public final class Layout {
    private static final Map<Layout, WeakReference<Layout>> SHARED = new WeakHashMap<>();

    private final String[] names;
    private final Kind[] kinds;
    private final int hash;
    /** Open addressing by case-blind name; each cell holds a slot plus one. */
    private final int[] table;
    /** The same by the name as it is spelled. That is how it is mostly asked for, and a string remembers its hash. */
    private final int[] exactTable;
    /** The slots that hold text, ascending. */
    private final int[] textSlots;

    /** How each attribute's line begins on the wire, all in a row. It is made when first needed. */
    private volatile @Nullable Openings openings;

    private record Openings(byte[] bytes, int[] starts) {}

    private Layout(String[] names, Kind[] kinds) {
        this.names = names;
        this.kinds = kinds;
        this.hash = 31 * Arrays.hashCode(names) + Arrays.hashCode(kinds);
        this.table = new int[Integer.highestOneBit(names.length * 3 + 2)];
        for (int slot = 0; slot < names.length; slot++) {
            table[cell(names[slot])] = slot + 1;
        }
        this.exactTable = new int[table.length];
        for (int entry : table) {
            if (entry != 0) {
                exactTable[exactCell(names[entry - 1])] = entry;
            }
        }
        this.textSlots = IntStream.range(0, names.length)
                .filter(slot -> !kinds[slot].isNumber())
                .toArray();
    }

    static Layout of(String[] names, Kind[] kinds) {
        Layout fresh = new Layout(names, kinds);
        synchronized (SHARED) {
            WeakReference<Layout> reference = SHARED.get(fresh);
            Layout known = reference == null ? null : reference.get();
            if (known != null) {
                return known;
            }
            Arrays.setAll(names, slot -> names[slot].intern());
            SHARED.put(fresh, new WeakReference<>(fresh));
            return fresh;
        }
    }

    public int size() {
        return names.length;
    }

    public String name(int slot) {
        return names[slot];
    }

    public Kind kind(int slot) {
        return kinds[slot];
    }

    /** The slot of a name in any letter case, or -1. Of two attributes with one name, the later wins. */
    public int slot(String name) {
        int exact = exactTable[exactCell(name)];
        return (exact != 0 ? exact : table[cell(name)]) - 1;
    }

    /** Whether this is that very layout, which is all that equality means between shared layouts. */
    @SuppressWarnings("ReferenceEquality")
    public boolean isSameAs(Layout other) {
        return this == other;
    }

    /** Where the value begins, if a line opens with a slot's name and " = "; otherwise -1. */
    int valueStart(int slot, byte[] line, int from, int to) {
        Openings known = openings;
        if (known == null) {
            known = spellOpenings();
            openings = known;
        }
        int start = known.starts[slot];
        int end = known.starts[slot + 1];
        int value = from + end - start;
        return value < to && Arrays.equals(line, from, value, known.bytes, start, end) ? value : -1;
    }

    private Openings spellOpenings() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int[] starts = new int[names.length + 1];
        for (int slot = 0; slot < names.length; slot++) {
            bytes.writeBytes((names[slot] + " = ").getBytes(UTF_8));
            starts[slot + 1] = bytes.size();
        }
        return new Openings(bytes.toByteArray(), starts);
    }

    int textIndex(int slot) {
        return Arrays.binarySearch(textSlots, slot);
    }

    private int cell(String name) {
        int mixed = 0;
        for (int i = 0; i < name.length(); i++) {
            mixed = mixed * 131 + (name.charAt(i) | 0x20);
        }
        int cell = home(mixed);
        while (table[cell] != 0 && !names[table[cell] - 1].equalsIgnoreCase(name)) {
            cell = (cell + 1) % table.length;
        }
        return cell;
    }

    private int exactCell(String name) {
        int cell = home(name.hashCode());
        while (exactTable[cell] != 0 && !names[exactTable[cell] - 1].equals(name)) {
            cell = (cell + 1) % table.length;
        }
        return cell;
    }

    private int home(int hashOfName) {
        return ((hashOfName * 0x9E3779B9) >>> 8) & (table.length - 1);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Layout that && Arrays.equals(names, that.names) && Arrays.equals(kinds, that.kinds);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
