package scheddtop.measure.matching;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** A figure of some rows, remembered because thousands of shapes of job come down to the same few sets of rows. */
final class RowMemo<T> {
    private static final int MOST_REMEMBERED = 128;

    private final Function<BitSet, T> figure;
    private final Map<BitSet, T> known = new HashMap<>();

    RowMemo(Function<BitSet, T> figure) {
        this.figure = figure;
    }

    T of(BitSet rows) {
        T value = known.get(rows);
        if (value == null) {
            if (known.size() >= MOST_REMEMBERED) {
                known.clear();
            }
            value = figure.apply(rows);
            known.put((BitSet) rows.clone(), value);
        }
        return value;
    }
}
