package scheddtop.show.ui.view;

import java.util.List;
import java.util.stream.Stream;
import scheddtop.measure.stats.RunEnds;
import scheddtop.show.terminal.Area;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.View;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Text;
import scheddtop.text.Unit;

/** The people at the selected access point, or across all of them, above how the selected one is doing. */
public final class UsersView implements View {
    private static final int DETAIL_ROWS = 5;
    private static final int CHART_ROWS = 10;

    private final UsersPane people;
    private final Pane detail = this::drawDetail;
    private final Pane jobs = ChartPane.jobs();
    private final Pane runs = ChartPane.runs();

    public UsersView(String filter) {
        this.people = new UsersPane(filter);
    }

    @Override
    public List<Placed> layout(Area area, ViewContext context) {
        int detailRows = area.height() < 2 * DETAIL_ROWS ? 0 : DETAIL_ROWS;
        int spare =
                area.height() - detailRows - Math.max(5, people.users(context).size() + 3);
        int chartRows = spare >= 7 ? spare : area.height() >= 4 * CHART_ROWS ? CHART_ROWS : 0;
        int rows = area.height() - detailRows - chartRows;
        Area charts = area.belowTop(rows + detailRows);
        return Stream.of(
                        new Placed(people, area.top(rows)),
                        new Placed(detail, area.belowTop(rows).top(detailRows)),
                        new Placed(jobs, charts.column(0, 2)),
                        new Placed(runs, charts.column(1, 2)))
                .filter(Placed::isVisible)
                .toList();
    }

    @Override
    public List<Action> hints() {
        return List.of(
                Action.WHY,
                Action.PREVIOUS_DAEMON,
                Action.NEXT_DAEMON,
                Action.SORT_PREVIOUS,
                Action.SORT_NEXT,
                Action.FILTER);
    }

    private String drawDetail(Canvas canvas, ViewContext context) {
        return people.selected()
                .map(user -> {
                    Canvas inside = Text.padded(canvas);
                    RunEnds ends = user.runs();
                    int y = Text.paragraph(
                            inside,
                            0,
                            ends.ended() == 0
                                    ? "None of their runs has ended lately."
                                    : "A run takes about " + Unit.AGE.format(ends.typicalSeconds()) + "; "
                                            + ends.inWords() + ".",
                            StyleRole.TEXT);
                    UsersPane.blamed(user, context)
                            .findFirst()
                            .ifPresentOrElse(
                                    trouble -> Text.paragraph(inside, y, trouble.getValue(), StyleRole.WARNING),
                                    () -> Text.paragraph(inside, y, "They cause no trouble.", StyleRole.DIM));
                    return user.name();
                })
                .orElse("User");
    }
}
