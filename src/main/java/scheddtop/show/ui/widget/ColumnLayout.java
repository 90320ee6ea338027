package scheddtop.show.ui.widget;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import scheddtop.show.ui.widget.Column.Shape;

/** Shares a width among columns: drops the least important until the rest fit, then hands out what is left. */
final class ColumnLayout {
    private static final int WIDEST_GAP = 3;
    private static final int AIRY = 110;

    record Slot<T>(Column<T> column, int x, int width) {}

    private ColumnLayout() {}

    /** Lays out columns for the rows that are in sight. The sorted column is never dropped. */
    static <T> List<Slot<T>> of(List<Column<T>> all, String sortedBy, List<T> rows, int room) {
        NavigableMap<Integer, Integer> keptWidths = new TreeMap<>();
        // Where there is room, air between the columns is worth more than the last few of them.
        int gap = room >= AIRY ? 2 : 1;
        int used = -gap;
        ToIntFunction<Integer> rank =
                index -> isSorted(all.get(index), sortedBy) ? 0 : all.get(index).rank();
        for (int index : IntStream.range(0, all.size())
                .boxed()
                .sorted(Comparator.comparingInt(rank))
                .toList()) {
            Column<T> column = all.get(index);
            int wanted = naturalWidth(column, isSorted(column, sortedBy), rows);
            int needed = narrowest(column, wanted);
            if (rank.applyAsInt(index) > 0 && used + needed + gap > room) {
                break;
            }
            used += needed + gap;
            keptWidths.put(index, wanted);
        }
        List<Column<T>> columns = keptWidths.keySet().stream().map(all::get).toList();
        List<Integer> natural = List.copyOf(keptWidths.values());
        int[] widths = IntStream.range(0, columns.size())
                .map(i -> narrowest(columns.get(i), natural.get(i)))
                .toArray();
        int spare = grow(widths, natural::get, room - used);
        int gaps = Math.max(1, columns.size() - 1);
        if (gap == 1 && spare >= gaps) {
            gap++;
            spare -= gaps;
        }
        spare = grow(widths, i -> columns.get(i).most(), spare);
        gap += Math.max(0, Math.min(WIDEST_GAP - gap, spare / gaps));

        List<Slot<T>> slots = new ArrayList<>();
        for (int i = 0, x = 0; i < widths.length; x += widths[i++] + gap) {
            slots.add(new Slot<>(columns.get(i), x, Math.min(widths[i], room - x)));
        }
        return slots;
    }

    private static <T> int naturalWidth(Column<T> column, boolean sorted, List<T> rows) {
        int width = Math.max(
                column.title().length() + (sorted ? 1 : 0), column.shape() == Shape.WORDS ? 0 : column.least());
        if (column.shape() != Shape.PICTURE) {
            for (T row : rows) {
                width = Math.max(width, column.painter().text(row, 0).length());
            }
        }
        // A column that takes spare room keeps its least width, so that the others do not jump as its words change.
        return column.most() > 0 ? Math.max(width, column.least()) : width;
    }

    private static int narrowest(Column<?> column, int natural) {
        return column.shape() == Shape.WORDS ? Math.min(natural, column.least()) : natural;
    }

    /** Widens columns in turn, each up to its limit, and returns the room that is left. */
    private static int grow(int[] widths, IntUnaryOperator limit, int room) {
        int spare = room;
        for (boolean growing = true; growing; ) {
            growing = false;
            for (int i = 0; i < widths.length && spare > 0; i++) {
                if (widths[i] < limit.applyAsInt(i)) {
                    widths[i]++;
                    spare--;
                    growing = true;
                }
            }
        }
        return spare;
    }

    private static boolean isSorted(Column<?> column, String sortedBy) {
        return !sortedBy.isEmpty() && column.title().equals(sortedBy);
    }
}
