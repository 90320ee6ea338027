package scheddtop.show.ui.model;

import java.util.List;
import java.util.Optional;
import scheddtop.period.PeriodSummary;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.widget.Table;

/** A view, with its arguments. */
public sealed interface Route {
    Route START = new Tab(Action.OVERVIEW);

    /** One of the views behind the number keys, named by the action that opens it. */
    record Tab(Action action) implements Route {}

    /** The keys, and the columns of the view from which it was opened. */
    record Help(List<Table.Meaning> columns) implements Route {}

    /** The answer about the selected daemon, for one user's part in it if a user is given. */
    record Why(Optional<String> user) implements Route {}

    /** How two marked moments differ. */
    record Change(PeriodSummary before, PeriodSummary after) implements Route {}
}
