package scheddtop.show.ui.view;

import static java.lang.Double.isNaN;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import scheddtop.classad.Ad;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.accounting.Probe;
import scheddtop.measure.history.Window;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metric;
import scheddtop.show.terminal.Area;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.model.Commands;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.UiState;
import scheddtop.show.ui.model.View;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Column;
import scheddtop.show.ui.widget.Table;
import scheddtop.show.ui.widget.Text;
import scheddtop.text.TimeFormat;
import scheddtop.text.Unit;
import scheddtop.text.Wrapping;

/** One daemon's raw ad, with how each number moved. */
public final class AdView implements View {
    private static final Pattern TIME_OR_RATIO =
            Pattern.compile("(?i)(time|cycle)(avg|min|max|std|sum)?$|^RecentJobsAccum");
    private static final Pattern MOMENT = Pattern.compile("(?i)time$|date$|stamp$|heardfrom$|^entered|(time|end)\\d$");
    private static final int DETAIL_ROWS = 5;
    /** Enough for any number; the pane below has the whole of a long value. */
    private static final int VALUE_WIDTH = 44;

    private static final String RECENT_WARNING =
            "It counts events in that time, not jobs in the queue, so it will not match condor_q.";

    private static final Pattern DERIVED =
            Pattern.compile("(?i)^recent|^dcrecent|(avg|min|max|std|lifetime|_\\d+[mhd])$");

    private record Attribute(
            String name, String source, double value, double change, double rate, double recentSpan, boolean moving) {
        /** Whether it is a time of day in seconds, as against a length of time. */
        boolean isMoment() {
            return value >= 1e9 && value < 4e9 && MOMENT.matcher(name).find();
        }

        /** Counters of the daemon's work come first, then their averages and the clocks, then what stands still. */
        int rank() {
            return !moving ? 2 : isMoment() || DERIVED.matcher(name).find() ? 1 : 0;
        }

        Metric metric() {
            return Metric.ofAttribute(name);
        }

        String probeTitle() {
            return Probe.behind(name).map(Probe::title).orElse("");
        }

        /** Recent counts of events, as against recent times and ratios. */
        boolean countsEvents() {
            return !isNaN(recentSpan) && !TIME_OR_RATIO.matcher(name).find();
        }
    }

    private final Table<Attribute> table = new Table<>(Attribute::name);
    private final Pane attributes = new Attributes();
    private final Pane detail = this::drawDetail;

    @Override
    public List<Placed> layout(Area area, ViewContext context) {
        int rows = area.height() - DETAIL_ROWS;
        return rows < 5
                ? List.of(new Placed(attributes, area))
                : List.of(new Placed(attributes, area.top(rows)), new Placed(detail, area.belowTop(rows)));
    }

    @Override
    public List<Action> hints() {
        return List.of(
                Action.FILTER,
                Action.PIN_COLUMN,
                Action.PIN_CHART,
                Action.PREVIOUS_DAEMON,
                Action.NEXT_DAEMON,
                Action.SORT_PREVIOUS,
                Action.SORT_NEXT);
    }

    private String drawDetail(Canvas canvas, ViewContext context) {
        return table.selected()
                .map(attribute -> {
                    Canvas inside = Text.padded(canvas);
                    int y = Text.paragraph(inside, 0, attribute.source(), StyleRole.TEXT);
                    if (!isNaN(attribute.recentSpan())) {
                        Text.paragraph(
                                inside,
                                y,
                                "This covers the last " + Unit.COUNT.format(attribute.recentSpan()) + " s. "
                                        + (attribute.countsEvents() ? RECENT_WARNING : ""),
                                StyleRole.DIM);
                    }
                    if (attribute.name().startsWith("MonitorSelf")) {
                        Text.paragraph(
                                inside,
                                y,
                                "The daemon measures itself only every four minutes, so this can be that old.",
                                StyleRole.DIM);
                    }
                    return attribute.name();
                })
                .orElse("Value");
    }

    private final class Attributes implements Pane {
        @Override
        public String draw(Canvas canvas, ViewContext context) {
            Optional<Daemon> daemon = context.subjects().stream().findFirst();
            table.draw(
                    canvas,
                    List.of(
                            Column.<Attribute>words(
                                            "ATTRIBUTE",
                                            "Its name; those that moved in the last minute come first, and * marks one as pinned",
                                            row -> row.name() + (isPinned(row, context.state()) ? " *" : ""))
                                    .width(38, 0),
                            Column.words(
                                            "VALUE",
                                            "As published. A Recent counter says the span that it really covers",
                                            Attributes::value)
                                    .width(20, VALUE_WIDTH)
                                    .sortedBy(Attribute::value),
                            Column.number("CHANGE", "Since the sample before", Unit.PLAIN, Attribute::change)
                                    .written(row -> moved(row.change(), "+"))
                                    .width(7, 0)
                                    .rank(1),
                            Column.number("RATE/s", "That change per second", Unit.PLAIN, Attribute::rate)
                                    .written(row -> moved(row.rate(), ""))
                                    .width(7, 0)
                                    .rank(2),
                            Column.<Attribute>picture(
                                            "TREND",
                                            "How fast it moved in the latest samples, scaled to its own peak",
                                            20,
                                            30,
                                            (row, width) -> trend(row, daemon.orElseThrow(), context, width),
                                            row -> Math.abs(row.rate()))
                                    .rank(3)
                                    .styled(row -> StyleRole.SERIES1),
                            Column.words("ABOUT", "The work that it counts or times", Attribute::probeTitle)
                                    .width(20, 60)
                                    .rank(4)
                                    .styled(row -> StyleRole.DIM)),
                    daemon.map(Attributes::of).orElse(List.of()),
                    context.whyNoBreakdown());
            return daemon.map(one -> context.presentTitle("Ad of ")
                            + one.id()
                            + one.source()
                                    .map(source -> ", " + source + ", " + Unit.AGE.format(one.ageSeconds(context.now()))
                                            + " old")
                                    .orElse(""))
                    .orElse("Ad");
        }

        @Override
        public Optional<Table<?>> table() {
            return Optional.of(table);
        }

        @Override
        public boolean handle(Action action, ViewContext context, Commands commands) {
            if (action != Action.PIN_COLUMN && action != Action.PIN_CHART) {
                return false;
            }
            table.selected()
                    .filter(row -> !isNaN(row.value()))
                    .ifPresentOrElse(
                            row -> {
                                boolean chart = action == Action.PIN_CHART;
                                commands.say(row.name()
                                        + (commands.togglePin(row.metric(), chart) ? " is now a " : " is no longer a ")
                                        + (chart ? "chart in " : "column in ")
                                        + context.keys().viewName(chart ? Action.TRENDS : Action.OVERVIEW) + ".");
                            },
                            () -> commands.say("Only a number can be pinned."));
            return true;
        }

        private static List<Attribute> of(Daemon daemon) {
            Ad ad = daemon.ad();
            Interval interval = daemon.interval();
            Ad before = interval == null ? Ad.EMPTY : interval.change().before().ad();
            Ad minuteAgo = daemon.baselines()
                    .lasting(Window.MINUTE.millis())
                    .map(change -> change.before().ad())
                    .orElse(ad);
            return IntStream.range(0, ad.size())
                    .mapToObj(slot -> {
                        String name = ad.layout().name(slot);
                        double change = ad.number(slot) - before.number(name);
                        return new Attribute(
                                name,
                                ad.source(slot),
                                ad.number(slot),
                                change,
                                change / daemon.inInterval(Interval::seconds),
                                daemon.recentSeconds(name),
                                Math.abs(ad.number(slot) - minuteAgo.number(name)) > 0);
                    })
                    .sorted(Comparator.comparingInt(Attribute::rank)
                            .thenComparing(Attribute::name, String.CASE_INSENSITIVE_ORDER))
                    .toList();
        }

        private static String trend(Attribute row, Daemon daemon, ViewContext context, int width) {
            boolean moved = Arrays.stream(daemon.baselines().speeds(row.name(), context.recent(width)))
                    .anyMatch(speed -> speed > 0);
            return moved
                    ? Trend.of(
                            context,
                            List.of(daemon),
                            width,
                            0,
                            (one, axis) -> one.baselines().speeds(row.name(), axis))
                    : "";
        }

        private static String moved(double amount, String plus) {
            return isNaN(amount) || amount == 0 ? "" : (amount > 0 ? plus : "") + Unit.PLAIN.format(amount);
        }

        private static String value(Attribute row) {
            if (isNaN(row.value())) {
                return Wrapping.cut(row.source(), VALUE_WIDTH);
            }
            if (row.isMoment()) {
                return TimeFormat.dated((long) (1000 * row.value()));
            }
            String span = isNaN(row.recentSpan())
                    ? ""
                    : (row.countsEvents()
                                    ? " events in "
                                    : row.name().startsWith("RecentJobsAccum") ? " seconds in " : " over ")
                            + Math.round(row.recentSpan()) + "s";
            return Unit.PLAIN.format(row.value()) + span + (row.countsEvents() ? ", not queued" : "");
        }

        private static boolean isPinned(Attribute row, UiState state) {
            Predicate<Metric> same = metric -> metric.id().equals(row.name());
            return state.pinnedColumns().stream().anyMatch(same)
                    || state.pinnedCharts().stream().anyMatch(same);
        }
    }
}
