package scheddtop.show.ui.widget;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.widget.ColumnLayout.Slot;
import scheddtop.text.Wrapping;

/**
 * The one table behind every list: it sorts by any column, filters, scrolls and folds, and its selection stays on its
 * item when the order changes.
 */
public final class Table<T> {
    private static final String GIVEN_ORDER = "";

    /** What a column's title means. */
    public record Meaning(String title, String text) {}

    private final Function<T, Object> keyOf;
    private final Function<T, List<T>> childrenOf;
    private final Predicate<T> opensByItself;
    private final Set<Object> toggled = new HashSet<>();

    private List<T> items = List.of();
    private List<T> footers = List.of();
    private List<Column<T>> columns = List.of();
    private List<Slot<T>> slots = List.of();
    private List<T> rows = List.of();
    private int scrolling;
    private int page = 1;
    private int top;
    private int index;
    private @Nullable Object selectedKey;
    private String sortedBy = GIVEN_ORDER;
    private boolean reversed;
    private boolean focused;
    private String filter = "";

    public Table(Function<T, Object> keyOf) {
        this(keyOf, row -> List.of(), row -> false);
    }

    /** A tree, whose rows sort among their siblings. */
    public Table(Function<T, Object> keyOf, Function<T, List<T>> childrenOf, Predicate<T> opensByItself) {
        this.keyOf = keyOf;
        this.childrenOf = childrenOf;
        this.opensByItself = opensByItself;
    }

    /** Only the table that has the keys lights up its selection; the others just point at theirs. */
    public void setFocused(boolean hasKeys) {
        focused = hasKeys;
    }

    public void select(Object key) {
        selectedKey = key;
    }

    public Optional<T> selected() {
        return index < rows.size() ? Optional.of(rows.get(index)) : Optional.empty();
    }

    public void sortBy(String title) {
        sortedBy = title;
        reversed = false;
    }

    public String filter() {
        return filter;
    }

    public void setFilter(String text) {
        filter = text;
        arrange();
        moveTo(index);
    }

    public boolean isOpen(T row) {
        return !filter.isEmpty() || opensByItself.test(row) != toggled.contains(keyOf.apply(row));
    }

    public List<Meaning> meanings() {
        return columns.stream()
                .filter(column -> !column.title().isBlank())
                .map(column -> new Meaning(column.title(), column.meaning()))
                .toList();
    }

    /** The filter and the scroll position, if there is anything to say about them. */
    public String summary() {
        String position =
                scrolling > page ? (top + 1) + "-" + Math.min(scrolling, top + page) + " of " + scrolling : "";
        return ((filter.isEmpty() ? "" : "/" + filter + "  ") + position).strip();
    }

    public void draw(Canvas canvas, List<Column<T>> allColumns, List<T> allItems, String ifEmpty) {
        draw(canvas, allColumns, allItems, List.of(), ifEmpty);
    }

    /** Draws items in their given order until the user sorts, above footers that neither sort nor scroll. */
    public void draw(Canvas canvas, List<Column<T>> allColumns, List<T> allItems, List<T> allFooters, String ifEmpty) {
        columns = allColumns;
        items = allItems;
        footers = allFooters;
        page = Math.max(1, canvas.height() - 1 - footers.size());
        arrange();
        List<T> inSight = Stream.concat(rows.subList(top, Math.min(scrolling, top + page)).stream(), footers.stream())
                .toList();
        slots = ColumnLayout.of(columns, sortedBy, inSight, canvas.width() - 2);
        if (rows.isEmpty()) {
            Text.notice(canvas, items.isEmpty() ? ifEmpty : "Nothing matches '" + filter + "'. Esc clears the filter.");
            return;
        }
        for (Slot<T> slot : slots) {
            Column<T> column = slot.column();
            boolean descending = (column.number() != null) != reversed;
            put(
                    canvas,
                    0,
                    slot,
                    column.title() + (isSortedBy(column) ? descending ? "▼" : "▲" : ""),
                    StyleRole.HEADING);
        }
        for (int line = 0; line < inSight.size(); line++) {
            drawRow(canvas, line + 1, inSight.get(line), rowAt(line) == index);
        }
    }

    private void drawRow(Canvas canvas, int y, T row, boolean selected) {
        boolean lit = selected && focused;
        canvas.fill(0, y, lit ? canvas.width() : 0, ' ', StyleRole.SELECTED);
        canvas.put(0, y, selected ? '›' : ' ', lit ? StyleRole.SELECTED : StyleRole.ACCENT);
        for (Slot<T> slot : slots) {
            Column<T> column = slot.column();
            String text = column.painter().text(row, Math.max(1, slot.width()));
            if (column.shape() == Column.Shape.PICTURE) {
                // A picture is told by its colour, which the selection would take from it.
                canvas.fill(1 + slot.x(), y, slot.width(), ' ', StyleRole.TEXT);
                put(canvas, y, slot, text, column.role().apply(row));
            } else {
                put(
                        canvas,
                        y,
                        slot,
                        text,
                        lit
                                ? StyleRole.SELECTED
                                : column.shape() == Column.Shape.NUMBER && isNothing(text)
                                        ? StyleRole.DIM
                                        : column.role().apply(row));
            }
        }
    }

    /** Whether a figure is zero or absent. */
    private static boolean isNothing(String figure) {
        return figure.chars().allMatch(c -> "0.-%B".indexOf(c) >= 0);
    }

    private void put(Canvas canvas, int y, Slot<T> slot, String text, StyleRole role) {
        String fitted = Wrapping.cut(text, slot.width());
        canvas.put(
                1 + slot.x() + (slot.column().shape() == Column.Shape.NUMBER ? slot.width() - fitted.length() : 0),
                y,
                fitted,
                role);
    }

    private void arrange() {
        List<T> arranged = new ArrayList<>();
        arrange(items, filter, arranged);
        scrolling = arranged.size();
        arranged.addAll(footers);
        rows = arranged;
        follow();
    }

    /** Flattens a level of the tree. A row that matches the filter keeps all its children, and they keep it. */
    private void arrange(List<T> siblings, String wanted, List<T> into) {
        for (T row : ordered(siblings)) {
            boolean matches = matches(row, wanted);
            int at = into.size();
            if (!childrenOf.apply(row).isEmpty() && isOpen(row)) {
                arrange(childrenOf.apply(row), matches ? "" : wanted, into);
            }
            if (matches || into.size() > at) {
                into.add(at, row);
            }
        }
    }

    private List<T> ordered(List<T> siblings) {
        Optional<Column<T>> sorted = columns.stream().filter(this::isSortedBy).findFirst();
        if (sorted.isPresent()) {
            return sorted.get().sort(siblings, reversed);
        }
        List<T> given = new ArrayList<>(siblings);
        if (reversed) {
            Collections.reverse(given);
        }
        return given;
    }

    private boolean matches(T row, String wanted) {
        return wanted.isEmpty()
                || columns.stream()
                        .anyMatch(column -> column.shape() == Column.Shape.WORDS
                                && column.painter()
                                        .text(row, 0)
                                        .toLowerCase(Locale.ROOT)
                                        .contains(wanted.toLowerCase(Locale.ROOT)));
    }

    private boolean isSortedBy(Column<T> column) {
        return !sortedBy.equals(GIVEN_ORDER) && column.title().equals(sortedBy);
    }

    /** Finds the selected item in the new rows and scrolls to it. If a filter hides it, the first row takes over. */
    private void follow() {
        int found = IntStream.range(0, rows.size())
                .filter(i -> keyOf.apply(rows.get(i)).equals(selectedKey))
                .findFirst()
                .orElse(-1);
        index = found >= 0 ? found : Math.max(0, Math.min(filter.isEmpty() ? index : 0, rows.size() - 1));

        top = index < scrolling ? Math.max(index - page + 1, Math.min(top, index)) : top;
        top = Math.max(0, Math.min(top, scrolling - page));
    }

    private int rowAt(int line) {
        int shown = Math.min(page, scrolling - top);
        return line < shown ? top + line : scrolling + line - shown;
    }

    /** Acts on a key for moving, sorting or folding; false if it is none of those. */
    public boolean handle(Action action) {
        switch (action) {
            case UP -> moveTo(index - 1);
            case DOWN -> moveTo(index + 1);
            case PAGE_UP -> moveTo(index - page);
            case PAGE_DOWN -> moveTo(index + page);
            case FIRST -> moveTo(0);
            case LAST -> moveTo(rows.size() - 1);
            case SORT_PREVIOUS -> moveSort(-1);
            case SORT_NEXT -> moveSort(1);
            case REVERSE -> reversed = !reversed;
            case OPEN -> selected().ifPresent(this::fold);
            default -> {
                return false;
            }
        }
        return true;
    }

    /** A click on a title sorts by it, and one on a row selects it. */
    public void click(int x, int y) {
        if (y > 0) {
            moveTo(rowAt(y - 1));
            return;
        }
        slots.stream()
                .filter(slot -> x > slot.x() && x <= slot.x() + slot.width())
                .findFirst()
                .ifPresent(slot -> {
                    reversed = isSortedBy(slot.column()) && !reversed;
                    sortedBy = slot.column().title();
                });
    }

    private void moveTo(int wanted) {
        index = Math.max(0, Math.min(wanted, rows.size() - 1));
        selected().ifPresent(row -> selectedKey = keyOf.apply(row));
    }

    private void fold(T row) {
        if (!toggled.remove(keyOf.apply(row))) {
            toggled.add(keyOf.apply(row));
        }
    }

    private void moveSort(int direction) {
        List<String> choices = Stream.concat(
                        Stream.of(GIVEN_ORDER), meanings().stream().map(Meaning::title))
                .distinct()
                .toList();
        sortBy(choices.get(Math.floorMod(Math.max(0, choices.indexOf(sortedBy)) + direction, choices.size())));
    }
}
