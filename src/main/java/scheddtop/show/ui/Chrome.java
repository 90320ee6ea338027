package scheddtop.show.ui;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import scheddtop.diagnosis.answer.Answer;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Pool;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.keys.KeyMap;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Text;
import scheddtop.text.TimeFormat;
import scheddtop.text.Unit;
import scheddtop.text.Wrapping;

/** The lines around the views: header, tabs, the worst finding and the footer. */
final class Chrome {
    private static final int SHORT_TAB = 4;
    private static final int SHIFTED_BELOW = 81;
    private static final int OTHERS_NAMED = 5;

    private Chrome() {}

    static void header(Canvas line, ViewContext context, boolean paused) {
        boolean lookingBack = context.time().isLookingBack();
        String pace = paused
                ? "PAUSED" + context.when()
                : lookingBack ? "looking" + context.when() : context.feed().pace();
        boolean dated = context.feed().saved() && line.width() >= 100;
        String clock = (dated ? TimeFormat.date(context.now()) + " " : "") + TimeFormat.clock(context.now());
        int right = line.width() - pace.length() - clock.length() - 3;
        line.put(
                line.put(right, 0, pace, paused || lookingBack ? StyleRole.WARNING : StyleRole.DIM) + 2,
                0,
                clock,
                StyleRole.TEXT);

        // When room is short, the warning outlasts the summary, which outlasts the pool's name.
        String warning = warning(context);
        String summary = context.poolStatus().summary();
        String title = context.feed().title();
        Canvas left = line.part(line.area().left(right - 1));
        int x = left.put(1, 0, "scheddtop", StyleRole.ACCENT) + 2;
        int room = left.width() - x - (warning.isEmpty() ? 0 : warning.length() + 2);
        if (room - summary.length() - 2 >= Math.min(title.length(), 12)) {
            x = left.put(x, 0, Wrapping.cut(title, room - summary.length() - 2), StyleRole.TITLE) + 2;
        }
        if (room >= summary.length()) {
            x = left.put(x, 0, summary, context.poolStatus().inTrouble() == 0 ? StyleRole.TEXT : StyleRole.WARNING) + 2;
        }
        left.put(x, 0, Wrapping.cut(warning, left.width() - x), StyleRole.WARNING);
    }

    private static String warning(ViewContext context) {
        List<Pool> pools = context.poolStatus().pools();
        Stream<String> lost = pools.stream()
                .filter(pool -> !pool.lost().isEmpty())
                .map(pool -> (pools.size() > 1 ? pool.name() + ": " : "") + "collector gone, polling known addresses");
        DoubleSummaryStatistics stretched = context.daemons().stream()
                .mapToDouble(daemon -> daemon.poll().stretchedSeconds())
                .filter(Double::isFinite)
                .summaryStatistics();
        String spared = stretched.getCount() == 0
                ? ""
                : stretched.getCount() + " polled every " + Unit.SECONDS.format(stretched.getMax())
                        + " to cost under 1%";
        return Stream.concat(lost, Stream.of(context.feed().notice(), spared))
                .filter(text -> !text.isEmpty())
                .collect(joining("; "));
    }

    /** Where a tab stands in its line. */
    record TabPlace(Action view, String label, int x) {
        int end() {
            return x + label.length() + 2;
        }
    }

    /** Where the line is too short for all their names, the tabs that are not open show only their first letters. */
    static List<TabPlace> tabPlaces(ViewContext context, Set<Action> views, int width) {
        Function<Action, String> whole = view -> context.keys().hint(view) + " " + view.title();
        boolean fits =
                views.stream().map(whole).mapToInt(label -> label.length() + 2).sum() <= width + 1;
        // At 80 columns the last tab's bracket needs the blank column at the start.
        int first = fits && context.state().shows(List.copyOf(views).get(views.size() - 1)) && width < SHIFTED_BELOW
                ? -1
                : 0;
        List<TabPlace> places = new ArrayList<>();
        for (Action view : views) {
            String label = fits || context.state().shows(view)
                    ? whole.apply(view)
                    : context.keys().hint(view) + " "
                            + view.title()
                                    .substring(
                                            0, Math.min(SHORT_TAB, view.title().length()))
                                    .strip();
            places.add(new TabPlace(
                    view,
                    label,
                    places.isEmpty() ? first : places.get(places.size() - 1).end()));
        }
        return places;
    }

    static void tabs(Canvas line, ViewContext context, Set<Action> views) {
        int end = 0;
        for (TabPlace tab : tabPlaces(context, views, line.width())) {
            boolean open = context.state().shows(tab.view());
            end = line.put(
                    tab.x(),
                    0,
                    open ? "[" + tab.label() + "]" : " " + tab.label() + " ",
                    open ? StyleRole.ACCENT : StyleRole.DIM);
        }
        String hint = context.keys().hint(Action.BACK) + " lets go of the time cursor";
        if (!context.when().isEmpty() && end + hint.length() + 2 <= line.width()) {
            line.put(line.width() - hint.length() - 1, 0, hint, StyleRole.DIM);
        }
    }

    /** The answer to the last key, or else the verdict on the selected daemon or, where the view has that, on the others. */
    static void status(Canvas lines, ViewContext context, boolean verdictShown) {
        Canvas text = lines.part(lines.area().afterLeft(3));
        Optional<Daemon> selected = context.selected();
        if (!context.state().message().isEmpty()) {
            Text.paragraph(Text.padded(lines), 0, context.state().message(), StyleRole.ACCENT);
        } else if (verdictShown || selected.isEmpty()) {
            others(lines, context);
        } else {
            Answer.Part lead = context.answerOf(selected.get()).parts().get(0);
            StyleRole role = lead.severity() == Severity.NOTE ? StyleRole.TEXT : Text.role(lead.severity());
            lines.put(0, 0, Text.badge(lead.severity()), role);
            String whole = lead.sentence()
                    + (lead.remedy().brief().isEmpty() || lead.severity() == Severity.NOTE
                            ? ""
                            : " Culprit: " + lead.remedy().brief() + ".");
            String cause = context.causeOf(selected.get());
            Text.paragraph(
                    text,
                    0,
                    whole.length() <= text.width() || cause.isEmpty() || lead.severity() == Severity.NOTE
                            ? whole
                            : context.subjectName() + ": " + cause + ". "
                                    + context.keys().hint(Action.WHY) + " says more.",
                    role);
        }
    }

    private static void others(Canvas line, ViewContext context) {
        List<Daemon> troubled = context.order().daemons().stream()
                .filter(daemon -> context.findingsOf(daemon).stream()
                        .anyMatch(finding -> finding.phase() != Finding.Phase.EASING))
                .toList();
        List<Daemon> others = troubled.stream()
                .filter(daemon -> !context.state().selected().equals(Optional.of(daemon.id())))
                .toList();
        String text = others.stream()
                .limit(OTHERS_NAMED)
                .map(daemon -> context.name(daemon.id()) + " (" + context.causeOf(daemon) + ")")
                .collect(joining(", "));
        if (!others.isEmpty()) {
            Text.paragraph(
                    Text.padded(line),
                    0,
                    (others.size() < troubled.size() ? "Also in trouble: " : "In trouble: ")
                            + text
                            + (others.size() > OTHERS_NAMED ? ", and " + (others.size() - OTHERS_NAMED) + " more" : ""),
                    StyleRole.WARNING);
        } else if (context.daemons().size() > 1) {
            line.put(
                    1,
                    0,
                    (troubled.isEmpty() ? "None" : "No other") + (context.time().isLookingBack() ? " was" : " is")
                            + " in trouble.",
                    StyleRole.DIM);
        }
    }

    /** As many hints as fit, always with help and quit. */
    static void footer(Canvas line, KeyMap keys, List<Action> hints) {
        Map<String, String> keysByLabel = new LinkedHashMap<>();
        Stream.concat(Stream.of(Action.HELP), hints.stream())
                .distinct()
                .forEach(action -> keysByLabel.merge(action.label(), keys.hint(action), (a, b) -> a + " " + b));
        int room = line.width()
                - keys.hint(Action.QUIT).length()
                - Action.QUIT.label().length()
                - 3;
        int x = 1;
        for (Map.Entry<String, String> hint : keysByLabel.entrySet()) {
            if (x + hint.getKey().length() + hint.getValue().length() + 1 <= room) {
                x = hint(line, x, hint.getValue(), hint.getKey());
            }
        }
        hint(line, x, keys.hint(Action.QUIT), Action.QUIT.label());
    }

    private static int hint(Canvas line, int x, String keys, String label) {
        return line.put(line.put(x, 0, keys, StyleRole.ACCENT) + 1, 0, label, StyleRole.DIM) + 2;
    }
}
