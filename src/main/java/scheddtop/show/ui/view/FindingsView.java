package scheddtop.show.ui.view;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.measure.history.TimeAxis;
import scheddtop.measure.stats.Daemon;
import scheddtop.show.terminal.Area;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.model.Commands;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.Route;
import scheddtop.show.ui.model.View;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Column;
import scheddtop.show.ui.widget.Table;
import scheddtop.show.ui.widget.Text;
import scheddtop.text.TimeFormat;
import scheddtop.text.Unit;

/** The timeline of findings, with the evidence and advice for the selected one. */
public final class FindingsView implements View {
    private static final int MEASURED = 100;
    private static final int LEAST_TABLE_ROWS = 6;
    private static final int LEAST_CHART_ROWS = 8;
    private static final int WIDE = 120;

    private final Table<Finding> table =
            new Table<>(finding -> List.of(finding.id(), finding.daemon(), finding.since()));
    private final Pane timeline = new Timeline();
    private final Pane detail = this::drawDetail;
    private final Pane jobs = ChartPane.jobs().showing(this::daemonOfFinding);
    private final Pane causes = ChartPane.causes().showing(this::daemonOfFinding);

    @Override
    public List<Placed> layout(Area area, ViewContext context) {
        int findings = context.timeline().size();
        // The detail is as tall as the longest needs, so that no advice is cut and nothing moves with the selection.
        int longest = context.timeline().stream()
                .limit(MEASURED)
                .mapToInt(finding -> Stream.of(
                                finding.evidence(),
                                culprits(finding),
                                finding.remedy().text())
                        .mapToInt(text -> Text.height(text, area.width() - 4))
                        .sum())
                .max()
                .orElse(0);
        int detailRows = findings == 0 || area.height() < 2 * LEAST_TABLE_ROWS
                ? 0
                : Math.min(longest + 2, area.height() - LEAST_TABLE_ROWS);
        // Charts take the room that the timeline does not need, and on a tall screen a third at least.
        int spare = Math.max(area.height() - detailRows - Math.max(LEAST_TABLE_ROWS, findings + 3), area.height() / 3);
        int rows = area.height() - detailRows - (spare < LEAST_CHART_ROWS ? 0 : spare);
        Area charts = area.belowTop(rows + detailRows);
        int across = area.width() >= WIDE ? 2 : 1;
        return Stream.of(
                        new Placed(timeline, area.top(rows)),
                        new Placed(detail, area.belowTop(rows).top(detailRows)),
                        new Placed(causes, charts.column(0, across)),
                        new Placed(jobs, charts.column(1, across)))
                .filter(Placed::isVisible)
                .toList();
    }

    /** The daemon of the selected finding; all of them if there is none. */
    private List<Daemon> daemonOfFinding(ViewContext context) {
        return table.selected()
                .flatMap(finding -> context.daemon(finding.daemon()))
                .map(List::of)
                .orElse(context.daemons());
    }

    @Override
    public List<Action> hints() {
        return List.of(Action.WHY, Action.OPEN, Action.SORT_PREVIOUS, Action.SORT_NEXT, Action.FILTER);
    }

    private static String culprits(Finding finding) {
        return finding.remedy().blamesAnyone()
                ? finding.remedy().culprits().stream()
                        .map(culprit -> culprit.kind() == Culprit.Kind.CLUSTER
                                ? culprit.brief()
                                : culprit.kind() + " " + culprit.brief())
                        .collect(Collectors.joining(", ", "Culprits: ", "."))
                : "";
    }

    private String drawDetail(Canvas canvas, ViewContext context) {
        return table.selected()
                .map(finding -> {
                    Canvas inside = Text.padded(canvas);
                    int y = Text.paragraph(inside, 0, finding.evidence(), Text.role(finding));
                    y = culprits(finding).isEmpty() ? y : Text.paragraph(inside, y, culprits(finding), StyleRole.TITLE);
                    Text.paragraph(inside, y, finding.remedy().text(), StyleRole.TEXT);
                    return finding.severity() + ": " + finding.id() + ", since " + TimeFormat.date(finding.since())
                            + " " + TimeFormat.clock(finding.since());
                })
                .orElse("Evidence");
    }

    private final class Timeline implements Pane {
        @Override
        public String draw(Canvas canvas, ViewContext context) {
            Function<Finding, StyleRole> role =
                    finding -> finding.phase() == Finding.Phase.ENDED || finding.since() > context.now()
                            ? StyleRole.DIM
                            : Text.role(finding);
            List<Finding> findings = context.timeline();
            long start = findings.stream()
                    .mapToLong(Finding::since)
                    .reduce(context.time().earliest(context.daemons()), Math::min);
            long end = findings.stream().mapToLong(Finding::lastSeen).reduce(context.now(), Math::max);
            table.draw(
                    canvas,
                    List.of(
                            Column.<Finding>words("LEVEL", "! is a warning, !! is critical, ~ is easing", Text::badge)
                                    .sortedBy(finding -> finding.severity().ordinal())
                                    .styled(role),
                            Column.<Finding>words("NAME", "The daemon", finding -> context.name(finding.daemon())),
                            Column.words("FINDING", "The kind of trouble", Finding::id)
                                    .width(19, 0)
                                    .styled(role),
                            Column.<Finding>words(
                                            "BEGAN",
                                            "When the trouble began",
                                            finding -> TimeFormat.clock(finding.since()))
                                    .sortedBy(finding -> (double) finding.since()),
                            Column.<Finding>words(
                                            "ENDED", "When it ended, if it has", finding -> ending(finding, context))
                                    .sortedBy(finding -> (double) finding.lastSeen())
                                    .rank(1),
                            Column.<Finding>number(
                                            "LASTED",
                                            "For how long",
                                            Unit.AGE,
                                            finding -> (finding.lastSeen() - finding.since()) / 1000.0)
                                    .rank(3),
                            Column.<Finding>picture(
                                            "WHEN",
                                            "Its place in time, from the first finding or sample to the last",
                                            16,
                                            40,
                                            (finding, width) ->
                                                    stretch(finding, TimeAxis.ending(end, end - start + width, width)),
                                            finding -> (double) finding.since())
                                    .rank(4)
                                    .styled(role),
                            Column.<Finding>words(
                                            "CULPRIT",
                                            "Who or what is behind it",
                                            finding -> finding.remedy().brief())
                                    .width(20, 0)
                                    .rank(2),
                            Column.words("EVIDENCE", "What was seen", Finding::evidence)
                                    .width(40, 400)
                                    .rank(5)),
                    findings,
                    "Nothing is wrong, and nothing has been since "
                            + TimeFormat.clock(context.time().earliest(context.daemons()))
                            + ". Findings are listed here as they begin, and stay after they end.");
            return "Findings";
        }

        @Override
        public boolean showsVerdict() {
            return true;
        }

        @Override
        public Optional<Table<?>> table() {
            return Optional.of(table);
        }

        @Override
        public boolean handle(Action action, ViewContext context, Commands commands) {
            if (action == Action.OPEN) {
                table.selected().ifPresent(finding -> {
                    commands.select(finding.daemon());
                    commands.goTo(finding.since());
                    commands.open(new Route.Tab(Action.TRENDS));
                });
            }
            if (action == Action.WHY && table.selected().isPresent()) {
                Finding finding = table.selected().get();
                if (finding.phase() == Finding.Phase.ENDED || finding.since() > context.now()) {
                    commands.goTo(finding.lastSeen());
                }
                commands.askWhy(finding.daemon(), Optional.empty());
                return true;
            }
            return action == Action.OPEN;
        }

        private static String stretch(Finding finding, TimeAxis axis) {
            int first = Math.max(0, axis.columnOf(finding.since()));
            int length = Math.max(first, axis.columnOf(finding.lastSeen())) - first + 1;
            return "·".repeat(first) + "■".repeat(length) + "·".repeat(Math.max(0, axis.columns() - first - length));
        }

        private static String ending(Finding finding, ViewContext context) {
            if (finding.since() > context.now()) {
                return "ahead";
            }
            return switch (finding.phase()) {
                case ACTIVE -> "ongoing";
                case EASING -> "easing";
                case ENDED -> TimeFormat.clock(finding.lastSeen());
            };
        }
    }
}
