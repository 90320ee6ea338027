package scheddtop.ui.view;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import scheddtop.diagnosis.Finding;
import scheddtop.stats.Unit;
import scheddtop.terminal.Area;
import scheddtop.terminal.Canvas;
import scheddtop.terminal.Ink;
import scheddtop.ui.Action;
import scheddtop.ui.Moment;
import scheddtop.ui.Pane;
import scheddtop.ui.Scene;
import scheddtop.ui.View;
import scheddtop.ui.widget.Column;
import scheddtop.ui.widget.Table;
import scheddtop.ui.widget.Text;

/** The timeline of findings, with the evidence and advice for the selected one. */
public final class FindingsView implements View {
    private static final int DETAIL_ROWS = 7;

    private final Table<Finding> table =
            new Table<>(finding -> List.of(finding.id(), finding.daemon(), finding.since()));
    private final Pane timeline = new Timeline();
    private final Pane detail = this::drawDetail;

    @Override
    public Action action() {
        return Action.FINDINGS;
    }

    @Override
    public List<Placed> layout(Area area, Scene scene) {
        int rows = area.height() - DETAIL_ROWS;
        return rows < 5 || scene.timeline().isEmpty()
                ? List.of(new Placed(timeline, area))
                : List.of(new Placed(timeline, area.top(rows)), new Placed(detail, area.belowTop(rows)));
    }

    @Override
    public List<Action> hints() {
        return List.of(Action.OPEN, Action.SORT_PREVIOUS, Action.SORT_NEXT, Action.FILTER);
    }

    private String drawDetail(Canvas canvas, Scene scene) {
        return table.selected()
                .map(finding -> {
                    Canvas inside = Text.padded(canvas);
                    int y = Text.paragraph(inside, 0, finding.evidence(), Text.ink(finding));
                    y = Text.paragraph(inside, y, finding.verdict().advice(), Ink.TEXT);
                    Text.paragraph(
                            inside,
                            y,
                            scene.preferences().keys().hint(Action.OPEN)
                                    + " shows the trends and hot spots of that moment.",
                            Ink.DIM);
                    return finding.severity() + ": " + finding.id() + ", since " + Moment.date(finding.since()) + " "
                            + Moment.clock(finding.since());
                })
                .orElse("Evidence");
    }

    private final class Timeline implements Pane {
        @Override
        public String draw(Canvas canvas, Scene scene) {
            Function<Finding, Ink> ink =
                    finding -> finding.phase() == Finding.Phase.ENDED || finding.since() > scene.now()
                            ? Ink.DIM
                            : Text.ink(finding);
            table.draw(
                    canvas,
                    List.of(
                            Column.<Finding>words("LEVEL", "! is a warning, !! is critical, ~ is easing", Text::badge)
                                    .sortedBy(finding -> finding.severity().ordinal())
                                    .inked(ink),
                            Column.<Finding>words("NAME", "The daemon", finding -> scene.name(finding.daemon())),
                            Column.words("FINDING", "The rule that spoke", Finding::id)
                                    .width(19, 0)
                                    .inked(ink),
                            Column.<Finding>words(
                                            "BEGAN",
                                            "When the rule first held",
                                            finding -> Moment.clock(finding.since()))
                                    .sortedBy(finding -> (double) finding.since()),
                            Column.<Finding>words(
                                            "ENDED",
                                            "When it last held, if it is over",
                                            finding -> ending(finding, scene))
                                    .sortedBy(finding -> (double) finding.lastSeen())
                                    .rank(1),
                            Column.<Finding>number(
                                            "LASTED",
                                            "For how long",
                                            Unit.AGE,
                                            finding -> (finding.lastSeen() - finding.since()) / 1000.0)
                                    .rank(3),
                            Column.words("EVIDENCE", "What was seen", Finding::evidence)
                                    .width(20, 400)
                                    .rank(2)),
                    scene.timeline(),
                    "Nothing is wrong, and nothing has been since " + Moment.clock(scene.earliest(scene.daemons()))
                            + ". Findings are listed here as they begin, and stay after they end.");
            return "Findings";
        }

        @Override
        public Optional<Table<?>> table() {
            return Optional.of(table);
        }

        @Override
        public boolean handle(Action action, Scene scene) {
            if (action == Action.OPEN) {
                table.selected().ifPresent(finding -> {
                    scene.outlook().select(finding.daemon());
                    scene.goTo(finding.since());
                    scene.outlook().open(Action.TRENDS);
                });
            }
            return action == Action.OPEN;
        }

        private static String ending(Finding finding, Scene scene) {
            if (finding.since() > scene.now()) {
                return "ahead";
            }
            return switch (finding.phase()) {
                case ACTIVE -> "ongoing";
                case EASING -> "easing";
                case ENDED -> Moment.clock(finding.lastSeen());
            };
        }
    }
}
