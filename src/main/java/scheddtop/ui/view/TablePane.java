package scheddtop.ui.view;

import java.util.Optional;
import scheddtop.terminal.Canvas;
import scheddtop.ui.Pane;
import scheddtop.ui.ViewContext;
import scheddtop.ui.widget.Table;

/** A pane that is nothing but a table. */
record TablePane<T>(Table<T> rows, Content<T> content) implements Pane {
    interface Content<T> {
        /** Draws the table, and returns the pane's title. */
        String draw(Table<T> table, Canvas canvas, ViewContext context);
    }

    @Override
    public String draw(Canvas canvas, ViewContext context) {
        return content.draw(rows, canvas, context);
    }

    @Override
    public Optional<Table<?>> table() {
        return Optional.of(rows);
    }
}
