package scheddtop.ui;

import static java.util.stream.Collectors.joining;

import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import scheddtop.diagnosis.Cause;
import scheddtop.diagnosis.Finding;
import scheddtop.stats.Pool;
import scheddtop.stats.Unit;
import scheddtop.stats.Window;
import scheddtop.terminal.Area;
import scheddtop.terminal.Canvas;
import scheddtop.terminal.Ink;
import scheddtop.ui.widget.Text;

/** The lines around the views: header, tabs, the worst finding and the footer. */
final class Chrome {
    private Chrome() {}

    static void header(Canvas line, Scene scene, boolean paused) {
        boolean lookingBack = scene.isLookingBack();
        String pace = paused
                ? "PAUSED" + scene.when()
                : lookingBack ? "looking" + scene.when() : scene.feed().pace();
        boolean dated = scene.feed().playback().isPresent() && line.width() >= 100;
        String clock = (dated ? Moment.date(scene.now()) + " " : "") + Moment.clock(scene.now());
        int right = line.width() - pace.length() - clock.length() - 3;
        line.put(line.put(right, 0, pace, paused || lookingBack ? Ink.WARNING : Ink.DIM) + 2, 0, clock, Ink.TEXT);

        // When room is short, the warning outlasts the summary, which outlasts the pool's name.
        String warning = warning(scene);
        String summary = scene.assessment().summary();
        String title = scene.feed().title();
        Canvas left = line.part(line.area().left(right - 1));
        int x = left.put(1, 0, "scheddtop", Ink.ACCENT) + 2;
        int room = left.width() - x - (warning.isEmpty() ? 0 : warning.length() + 2);
        if (room - summary.length() - 2 >= Math.min(title.length(), 12)) {
            x = left.put(x, 0, Text.fit(title, room - summary.length() - 2), Ink.TITLE) + 2;
        }
        if (room >= summary.length()) {
            x = left.put(x, 0, summary, scene.assessment().findings().isEmpty() ? Ink.TEXT : Ink.WARNING) + 2;
        }
        left.put(x, 0, Text.fit(warning, left.width() - x), Ink.WARNING);
    }

    private static String warning(Scene scene) {
        List<Pool> pools = scene.assessment().pools();
        Stream<String> lost = pools.stream()
                .filter(pool -> !pool.lost().isEmpty())
                .map(pool -> (pools.size() > 1 ? pool.name() + ": " : "") + "collector gone, polling known addresses");
        DoubleSummaryStatistics stretched = scene.daemons().stream()
                .mapToDouble(daemon -> daemon.poll().stretchedSeconds())
                .filter(Double::isFinite)
                .summaryStatistics();
        String spared = stretched.getCount() == 0
                ? ""
                : stretched.getCount() + " polled every " + Unit.SECONDS.format(stretched.getMax())
                        + " to cost under 1%";
        return Stream.concat(lost, Stream.of(scene.feed().notice(), spared))
                .filter(text -> !text.isEmpty())
                .collect(joining("; "));
    }

    /** Draws the tabs, and returns where each is. */
    static Map<Action, Area> tabs(Canvas line, Scene scene, Set<Action> views) {
        Map<Action, Area> places = new EnumMap<>(Action.class);
        int x = 0;
        for (Action view : views) {
            String label = view.label();
            String tab = scene.preferences().keys().hint(view) + " " + Character.toUpperCase(label.charAt(0))
                    + label.substring(1);
            boolean open = view == scene.outlook().view();
            places.put(view, new Area(x, 1, tab.length() + 2, 1));
            x = line.put(x, 0, open ? "[" + tab + "]" : " " + tab + " ", open ? Ink.ACCENT : Ink.DIM);
        }
        String hint = scene.preferences().keys().hint(Action.BACK) + " lets go of the time cursor";
        if (!scene.when().isEmpty() && x + hint.length() + 2 <= line.width()) {
            line.put(line.width() - hint.length() - 1, 0, hint, Ink.DIM);
        }
        return places;
    }

    /** The answer to the last key, or else the worst finding, or else why the selected daemon is busy. */
    static void status(Canvas lines, Scene scene) {
        Canvas text = lines.part(lines.area().afterLeft(3));
        List<Finding> findings = scene.assessment().current();
        if (!scene.outlook().message().isEmpty()) {
            Text.paragraph(text, 0, scene.outlook().message(), Ink.ACCENT);
        } else if (!findings.isEmpty() && !scene.isLookingBack()) {
            Finding worst = findings.get(0);
            lines.put(0, 0, Text.badge(worst), Text.ink(worst));
            Text.paragraph(
                    text,
                    0,
                    worst.text() + (findings.size() > 1 ? " (" + (findings.size() - 1) + " more in view 6)" : ""),
                    Text.ink(worst));
        } else {
            String subject = scene.selected().isPresent() ? scene.subjectName() : "The pool";
            scene.breakdown(Window.LAST)
                    .ifPresent(breakdown -> Text.paragraph(
                            text,
                            0,
                            !scene.isLookingBack()
                                    ? "No findings. " + subject + " is " + Cause.sentence(breakdown)
                                    : subject + scene.when() + " was " + Cause.sentence(breakdown),
                            Ink.TEXT));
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
        return line.put(line.put(x, 0, keys, Ink.ACCENT) + 1, 0, label, Ink.DIM) + 2;
    }
}
