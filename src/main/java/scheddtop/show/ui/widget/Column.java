package scheddtop.show.ui.widget;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import scheddtop.show.terminal.StyleRole;
import scheddtop.text.NaturalOrder;
import scheddtop.text.Unit;

/**
 * One column of a table: how its cells read, how they sort, and how it gives way when room is short.
 *
 * @param number what a numeric column sorts by; absent if the column sorts by its text
 * @param rank columns of higher rank are dropped first; those of rank 0 never are
 * @param most the width up to which it takes spare room; no more than {@code least} if it takes none
 */
public record Column<T>(
        String title,
        String meaning,
        Painter<T> painter,
        Function<T, StyleRole> role,
        @Nullable ToDoubleFunction<T> number,
        Shape shape,
        int rank,
        int least,
        int most) {
    public interface Painter<T> {
        String text(T row, int width);
    }

    enum Shape {
        /** Aligned right, and never cut. */
        NUMBER,
        /** Aligned left, and cut down to its least width if need be. */
        WORDS,
        /** Drawn to whatever width it gets. */
        PICTURE
    }

    public static <T> Column<T> words(String title, String meaning, Function<T, String> text) {
        return new Column<>(
                title, meaning, (row, width) -> text.apply(row), row -> StyleRole.TEXT, null, Shape.WORDS, 0, 12, 0);
    }

    public static <T> Column<T> number(String title, String meaning, Unit unit, ToDoubleFunction<T> value) {
        return new Column<>(
                title,
                meaning,
                (row, width) -> unit.format(value.applyAsDouble(row)),
                row -> StyleRole.TEXT,
                value,
                Shape.NUMBER,
                0,
                4,
                0);
    }

    public static <T> Column<T> picture(
            String title, String meaning, int least, int most, Painter<T> painter, ToDoubleFunction<T> order) {
        return new Column<>(title, meaning, painter, row -> StyleRole.TEXT, order, Shape.PICTURE, 0, least, most);
    }

    /** A share from 0 to 1 as a bar, which takes all the room that is left. */
    public static <T> Column<T> bar(String title, String meaning, ToDoubleFunction<T> share) {
        return Column.<T>picture(
                        title, meaning, 3, 200, (row, width) -> Text.bar(share.applyAsDouble(row), width), share)
                .styled(row -> StyleRole.SERIES1);
    }

    public Column<T> rank(int dropOrder) {
        return new Column<>(title, meaning, painter, role, number, shape, dropOrder, least, most);
    }

    public Column<T> width(int atLeast, int atMost) {
        return new Column<>(title, meaning, painter, role, number, shape, rank, atLeast, atMost);
    }

    public Column<T> styled(Function<T, StyleRole> roleOf) {
        return new Column<>(title, meaning, painter, roleOf, number, shape, rank, least, most);
    }

    public Column<T> written(Function<T, String> text) {
        return new Column<>(title, meaning, (row, width) -> text.apply(row), role, number, shape, rank, least, most);
    }

    public Column<T> sortedBy(ToDoubleFunction<T> order) {
        return new Column<>(title, meaning, painter, role, order, shape, rank, least, most);
    }

    /** Numbers start from the largest and words from A. Rows that lack the number come last either way. */
    List<T> sort(List<T> rows, boolean reversed) {
        ToDoubleFunction<T> value = number;
        if (value != null) {
            return sortBy(rows, row -> (reversed ? 1 : -1) * value.applyAsDouble(row) + 0.0, Double::compare);
        }
        Comparator<String> words = NaturalOrder::compare;
        return sortBy(rows, row -> painter.text(row, 0), reversed ? words.reversed() : words);
    }

    /** Works out each row's key once, and not at every comparison. */
    private static <T, K> List<T> sortBy(List<T> rows, Function<T, K> key, Comparator<K> order) {
        return rows.stream()
                .map(row -> Map.entry(key.apply(row), row))
                .sorted(Map.Entry.comparingByKey(order))
                .map(Map.Entry::getValue)
                .toList();
    }
}
