package scheddtop.show.ui.model;

import java.util.Optional;
import java.util.OptionalInt;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.widget.Table;

/** A framed part of a view. */
public interface Pane {
    /** Draws the inside of the frame, and returns the title. It may remember its layout, and changes nothing else. */
    String draw(Canvas canvas, ViewContext context);

    /** The table in it, which takes the keys for moving, sorting and filtering. */
    default Optional<Table<?>> table() {
        return Optional.empty();
    }

    /** What stands in the bottom of the frame, once the pane is drawn. */
    default String remark() {
        return table().map(Table::summary).orElse("");
    }

    /** Acts on a key; false if the key means nothing here. */
    default boolean handle(Action action, ViewContext context, Commands commands) {
        return false;
    }

    /** Whether it takes keys only while it has the focus, as they mean something else in the view around it. */
    default boolean needsFocus() {
        return false;
    }

    /** Acts on a click, in the coordinates of the inside. */
    default void click(int x, int y, ViewContext context, Commands commands) {
        table().ifPresent(table -> table.click(x, y));
    }

    /** Called when a key, a click or a filter may have moved its table's selection. */
    default void selectionMoved(Commands commands) {}

    /** The columns of its time axis at a given width, if it has one. */
    default OptionalInt timeColumns(int width) {
        return OptionalInt.empty();
    }

    /** Whether it gives the verdict on the selected daemon, so that the status line need not. */
    default boolean showsVerdict() {
        return false;
    }
}
