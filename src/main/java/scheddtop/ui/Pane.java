package scheddtop.ui;

import java.util.Optional;
import scheddtop.terminal.Canvas;
import scheddtop.ui.widget.Table;

/** A framed part of a view. */
public interface Pane {
    /** Draws the inside of the frame, and returns the title. */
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
    default boolean handle(Action action, ViewContext context) {
        return false;
    }

    /** Acts on a click, in the coordinates of the inside. */
    default void click(int x, int y, ViewContext context) {
        table().ifPresent(table -> table.click(x, y));
    }
}
