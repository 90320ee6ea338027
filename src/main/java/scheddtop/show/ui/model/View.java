package scheddtop.show.ui.model;

import java.util.List;
import scheddtop.show.terminal.Area;
import scheddtop.show.ui.keys.Action;

/** One screen, made of panes. */
public interface View {
    record Placed(Pane pane, Area area) {
        public boolean isVisible() {
            return area.width() > 0 && area.height() > 0;
        }
    }

    /** Its panes, in the order in which Tab visits them. */
    List<Placed> layout(Area area, ViewContext context);

    /** The keys worth showing in the footer, most useful first. */
    List<Action> hints();
}
