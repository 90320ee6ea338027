package scheddtop.show.ui.view;

import static java.lang.Double.NaN;
import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.Calls;
import scheddtop.measure.accounting.Excess;
import scheddtop.measure.accounting.HotSpot;
import scheddtop.measure.accounting.Probe;
import scheddtop.measure.history.Window;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Column;
import scheddtop.show.ui.widget.Table;
import scheddtop.show.ui.widget.Text;
import scheddtop.text.Unit;
import scheddtop.text.Wrapping;

/** Where the busy time of the selected daemon, or of all of them, goes. */
final class SpotsPane implements Pane {
    private static final int NOTES_SHOWN = 2;
    private static final int ROOMY = 70;
    private static final int TALL = 14;

    /** How the rows are arranged. */
    interface Arrangement {
        List<SpotNode> of(Breakdown breakdown, String identity);
    }

    private final Table<SpotNode> table = new Table<>(SpotNode::key, SpotNode::children, node -> true);
    private Arrangement arrangement = SpotNode::byActivity;
    private Window window = Window.STEADY;
    private boolean idleRows;

    /** Beside other panes it leaves out the small parts of a group, until it is told what to show. */
    private boolean brief = true;

    void show(Arrangement how, Window over, boolean withIdleRows) {
        brief = false;
        arrangement = how;
        window = over;
        idleRows = withIdleRows;
    }

    /** The probe of the selected row, or of a selected group's largest. */
    Optional<Probe> selectedProbe() {
        return table.selected()
                .map(node -> node.probe() == null && !node.children().isEmpty()
                        ? node.children().get(0)
                        : node)
                .map(SpotNode::probe);
    }

    @Override
    public String draw(Canvas canvas, ViewContext context) {
        String title = "Hot spots: " + context.subjectName() + context.when();
        Breakdown breakdown = context.breakdown(window).orElse(null);
        if (breakdown == null) {
            table.draw(canvas, List.of(), List.of(), context.whyNoBreakdown());
            return title;
        }
        List<String> notes = canvas.height() < 8
                ? List.of()
                : breakdown.ofWhich().stream()
                        .limit(canvas.height() < 14 ? 1 : NOTES_SHOWN)
                        .toList();
        int tableRows = canvas.height() - notes.size();
        List<SpotNode> nodes = idleRows
                ? arrangement.of(withIdleRows(breakdown, context), context.identity())
                : SpotNode.folded(arrangement.of(breakdown, context.identity()), breakdown);
        if (brief && canvas.height() < TALL) {
            nodes = nodes.stream().map(node -> node.inBrief(breakdown)).toList();
        }
        table.draw(
                canvas.part(canvas.area().top(tableRows)),
                columns(breakdown, nodes, context, canvas.width() >= ROOMY),
                nodes,
                "It did nothing in this time.");
        for (int i = 0; i < notes.size(); i++) {
            canvas.put(1, tableRows + i, Wrapping.cut(notes.get(i), canvas.width() - 2), StyleRole.DIM);
        }
        String age = context.selected()
                .filter(context.time()::isStale)
                .map(daemon -> " " + Unit.AGE.format(daemon.ageSeconds(context.now())) + " ago")
                .orElse("");
        String full = title + age + ", " + breakdown.inWords();
        return full.length() + 2 <= canvas.width()
                ? full
                : title + age + ", " + Unit.SHARE.format(breakdown.duty()) + " busy";
    }

    @Override
    public Optional<Table<?>> table() {
        return Optional.of(table);
    }

    /** Adds, at no time, whatever has ever run. */
    private static Breakdown withIdleRows(Breakdown breakdown, ViewContext context) {
        Set<Probe> active = breakdown.spots().stream().map(HotSpot::probe).collect(Collectors.toSet());
        Stream<HotSpot> idle = context.breakdown(Window.LIFETIME).stream()
                .flatMap(ever -> ever.spots().stream())
                .filter(spot -> !active.contains(spot.probe()))
                .map(spot -> new HotSpot(spot.probe(), spot.activity(), 0, NaN));
        return new Breakdown(
                breakdown.seconds(),
                breakdown.busy(),
                Stream.concat(breakdown.spots().stream(), idle).toList(),
                breakdown.nested(),
                breakdown.commands());
    }

    private List<Column<SpotNode>> columns(
            Breakdown breakdown, List<SpotNode> nodes, ViewContext context, boolean roomy) {
        boolean stale = context.selected().filter(context.time()::isStale).isPresent();
        Function<SpotNode, StyleRole> role = node -> stale || node.isNested() || node.isRest()
                ? StyleRole.DIM
                : node.probe() == null ? StyleRole.TITLE : StyleRole.TEXT;
        Function<SpotNode, StyleRole> colour =
                node -> stale || node.isNested() ? StyleRole.DIM : Text.role(node.activity());
        ToDoubleFunction<SpotNode> share = node -> breakdown.share(node.seconds());
        Function<SpotNode, Calls> calls = node -> node.row() == null ? Calls.UNKNOWN : Calls.of(node.row(), breakdown);
        Optional<Breakdown> lifetime = context.selected()
                .filter(daemon -> !context.time().isPast(daemon) && breakdown.duty() >= Trend.NOTABLE_SHARE / 2)
                .flatMap(daemon -> context.breakdown(Window.LIFETIME));
        Function<SpotNode, String> excess = node -> node.row() == null || node.isNested()
                ? ""
                : lifetime.map(ever -> Excess.of(requireNonNull(node.row()), breakdown, ever))
                        .orElse("");
        boolean anyUnusual = nodes.stream()
                .flatMap(node -> Stream.concat(Stream.of(node), node.children().stream()))
                .anyMatch(node -> !excess.apply(node).isEmpty());
        boolean grouped = nodes.stream().anyMatch(node -> node.row() == null);
        return List.of(
                Column.number(
                                "SHARE",
                                "Part of the busy time. The rows add up, apart from those marked 'of which'",
                                Unit.SHARE,
                                share)
                        .written(node -> node.seconds() > 0 && share.applyAsDouble(node) < 0.005
                                ? "<1%"
                                : Unit.SHARE.format(share.applyAsDouble(node)))
                        .styled(role),
                Column.<SpotNode>picture(
                                "",
                                "",
                                roomy ? 8 : 4,
                                16,
                                (node, width) -> Text.bar(share.applyAsDouble(node), width),
                                share)
                        .rank(roomy ? 4 : 1)
                        .styled(colour),
                Column.words(
                                "WHAT",
                                "The work, and who is behind it where the schedd says",
                                (SpotNode node) -> label(node, grouped))
                        .width(roomy ? 34 : 28, 56)
                        .styled(role),
                Column.number(
                                "TIME",
                                "Elapsed time, which includes waiting for the disk or a client",
                                Unit.SECONDS,
                                SpotNode::seconds)
                        .rank(6)
                        .styled(role),
                Column.<SpotNode>number(
                                "CALLS/s",
                                "Calls per second. With <, other users' calls of that command are among them",
                                Unit.PER_SECOND,
                                node -> calls.apply(node).count() / breakdown.seconds())
                        .written(node -> node.row() == null
                                ? ""
                                : (calls.apply(node).exact() ? "" : "<")
                                        + Unit.PER_SECOND.format(
                                                calls.apply(node).count() / breakdown.seconds()))
                        .rank(2)
                        .styled(role),
                Column.<SpotNode>number(
                                "EACH",
                                "Average time of a call. With >, it is at least that",
                                Unit.SECONDS,
                                node -> node.seconds() / calls.apply(node).count())
                        .written(node -> node.row() == null
                                ? ""
                                : (calls.apply(node).exact() ? "" : ">")
                                        + Unit.SECONDS.format(node.seconds()
                                                / calls.apply(node).count()))
                        .rank(3)
                        .styled(role),
                Column.<SpotNode>words(
                                "UNUSUAL",
                                "How many times its share of the time over the rest of this daemon's life, and why",
                                excess)
                        .width(15, 17)
                        .rank(roomy && anyUnusual ? 1 : 7)
                        .styled(node -> StyleRole.WARNING),
                Column.<SpotNode>picture(
                                "TREND",
                                "The row's time in the latest samples, scaled to its own peak or to 10%",
                                10,
                                60,
                                (node, width) -> Trend.of(
                                        context,
                                        context.subjects(),
                                        width,
                                        Trend.NOTABLE_SHARE,
                                        (daemon, axis) -> daemon.history()
                                                .series(bucket -> bucket.shareOf(node.matching()), axis)),
                                share)
                        .rank(5)
                        .styled(colour));
    }

    /** Beside groups, a row that stands alone has a marker of its own, so that it is not taken for a part of the one above. */
    private String label(SpotNode node, boolean grouped) {
        String fold = !node.children().isEmpty() && !table.isOpen(node)
                ? "▸ "
                : node.row() == null && !node.children().isEmpty()
                        ? "▾ "
                        : grouped && node.depth() == 0 ? "· " : grouped ? "  " : "";
        return "  ".repeat(node.depth()) + fold + node.label();
    }
}
