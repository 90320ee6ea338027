package scheddtop.show.ui.view;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.period.PeriodChange;
import scheddtop.period.PeriodSummary;
import scheddtop.sample.DaemonId;
import scheddtop.show.report.ChangeReport;
import scheddtop.show.report.Document;
import scheddtop.show.terminal.Area;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.View;
import scheddtop.show.ui.model.ViewContext;

/** What changed between two marked moments, as {@code report --against} tells it. */
public final class ChangeView implements View {
    private static final int CHART_ROWS = 8;

    private final Document change;
    private final Pane causes;

    public ChangeView(PeriodSummary before, PeriodSummary after) {
        this.change = ChangeReport.of(before, after);
        Optional<DaemonId> mostChanged = PeriodChange.between(before, after).stream()
                .map(PeriodChange::daemon)
                .findFirst();
        this.causes = ChartPane.causes()
                .showing(context ->
                        mostChanged.flatMap(context::daemon).map(List::of).orElseGet(context::subjects));
    }

    @Override
    public List<Placed> layout(Area area, ViewContext context) {
        int spare = area.height() - 2 - lines(area.width() - 4).size();
        int rows = area.height() - (spare < CHART_ROWS ? 0 : spare);
        return Stream.of(new Placed(this::draw, area.top(rows)), new Placed(causes, area.belowTop(rows)))
                .filter(Placed::isVisible)
                .toList();
    }

    @Override
    public List<Action> hints() {
        return List.of(Action.BACK);
    }

    private List<String> lines(int width) {
        return change.plain(width).lines().toList();
    }

    private String draw(Canvas canvas, ViewContext context) {
        List<String> lines = lines(canvas.width() - 2);
        for (int y = 0; y < lines.size(); y++) {
            canvas.put(1, y, lines.get(y), y == 0 ? StyleRole.TITLE : StyleRole.TEXT);
        }
        return "What changed";
    }
}
