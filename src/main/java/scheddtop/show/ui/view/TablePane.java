package scheddtop.show.ui.view;

import java.util.Optional;
import java.util.function.BiConsumer;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.ui.model.Commands;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Table;

/** A pane that is nothing but a table. */
record TablePane<T>(Table<T> rows, Content<T> content, BiConsumer<Table<T>, Commands> onSelect) implements Pane {
    TablePane(Table<T> rows, Content<T> content) {
        this(rows, content, (table, commands) -> {});
    }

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

    @Override
    public void selectionMoved(Commands commands) {
        onSelect.accept(rows, commands);
    }
}
