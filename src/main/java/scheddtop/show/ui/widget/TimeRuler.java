package scheddtop.show.ui.widget;

import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import scheddtop.measure.history.TimeAxis;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.text.TimeFormat;

/** The times under a chart, and the cursor among them. */
public final class TimeRuler {
    private static final List<Long> TICKS = Stream.of(
                    10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200)
            .map(seconds -> seconds * 1000L)
            .toList();

    private TimeRuler() {}

    /** Draws on one line, whose columns from {@code left} on are those of the axis. */
    public static void draw(Canvas line, int left, TimeAxis axis, OptionalLong cursor) {
        long tick = TICKS.stream()
                .filter(length -> length / axis.step() >= (length < 60_000 ? 13 : 9))
                .findFirst()
                .orElse(86_400_000L);
        int pointer =
                cursor.isPresent() && axis.holds(cursor.getAsLong()) ? left + axis.columnOf(cursor.getAsLong()) : -2;
        for (long time = (Math.floorDiv(axis.start(), tick) + 1) * tick; time <= axis.end(); time += tick) {
            String label = TimeFormat.clock(time).substring(0, tick < 60_000 ? 8 : 5);
            int x = left + axis.columnOf(time) - label.length() / 2;
            // A time with a digit covered would read as another.
            if (x >= 0 && x + label.length() <= line.width() && (pointer < x - 1 || pointer > x + label.length())) {
                line.put(x, 0, label, StyleRole.DIM);
            }
        }
        line.put(pointer, 0, '▲', StyleRole.TITLE);
    }
}
