package scheddtop.show.ui.view;

import java.util.List;
import scheddtop.show.terminal.Area;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.View;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Column;
import scheddtop.show.ui.widget.Table;
import scheddtop.show.ui.widget.Table.Meaning;

/** The keys, and the meaning of each column of the view that was open. */
public final class HelpView implements View {
    private static final int WIDE = 150;

    private final Pane keys = new TablePane<>(new Table<Action>(action -> action), HelpView::drawKeys);
    private final Pane columns = new TablePane<>(new Table<Meaning>(meaning -> meaning), this::drawColumns);
    private final List<Meaning> meanings;

    public HelpView(List<Meaning> meanings) {
        this.meanings = meanings;
    }

    @Override
    public List<Placed> layout(Area area, ViewContext context) {
        boolean wide = area.width() >= WIDE;
        int keyRows = area.height() * 3 / 5;
        return List.of(
                new Placed(keys, wide ? area.column(0, 2) : area.top(keyRows)),
                new Placed(columns, wide ? area.column(1, 2) : area.belowTop(keyRows)));
    }

    @Override
    public List<Action> hints() {
        return List.of(Action.BACK, Action.NEXT_PANE, Action.PAGE_DOWN, Action.FILTER, Action.ZOOM);
    }

    private static String drawKeys(Table<Action> table, Canvas canvas, ViewContext context) {
        table.draw(
                canvas,
                List.of(
                        Column.<Action>words(
                                        "KEY",
                                        "",
                                        action ->
                                                String.join(" ", context.keys().keysOf(action)))
                                .styled(action -> StyleRole.ACCENT),
                        Column.words("WHAT IT DOES", "", Action::description).width(62, 0),
                        Column.words("SETTING", "", Action::id)
                                .width(16, 0)
                                .rank(1)
                                .styled(action -> StyleRole.DIM)),
                List.of(Action.values()),
                "");
        return "Keys";
    }

    private String drawColumns(Table<Meaning> table, Canvas canvas, ViewContext context) {
        table.draw(
                canvas,
                List.of(
                        Column.words("COLUMN", "", Meaning::title).styled(meaning -> StyleRole.ACCENT),
                        Column.words("MEANING", "", Meaning::text)),
                meanings,
                "That view has no columns.");
        return "Columns";
    }
}
