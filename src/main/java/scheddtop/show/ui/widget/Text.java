package scheddtop.show.ui.widget;

import java.util.List;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.measure.accounting.Activity;
import scheddtop.show.terminal.Area;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.text.Wrapping;

/** Text fitted to cells, and the small pictures that are made of text. */
public final class Text {

    private static final String WIDENING = "▏▎▍▌▋▊▉";
    private static final int EIGHTHS = 8;

    private Text() {}

    /** Writes wrapped text from a row down, marking the last row if there is more, and returns the next free row. */
    public static int paragraph(Canvas canvas, int top, String text, StyleRole role) {
        List<String> lines = Wrapping.lines(text, canvas.width());
        int shown = Math.max(0, Math.min(lines.size(), canvas.height() - top));
        for (int i = 0; i < shown; i++) {
            boolean cut = i == shown - 1 && shown < lines.size();
            canvas.put(
                    0,
                    top + i,
                    cut ? Wrapping.cut(lines.get(i) + " " + lines.get(i + 1) + " ", canvas.width()) : lines.get(i),
                    role);
        }
        return top + shown;
    }

    /** Says why a pane has nothing else to show. */
    public static void notice(Canvas canvas, String text) {
        paragraph(padded(canvas), canvas.height() > 4 ? 1 : 0, text, StyleRole.DIM);
    }

    /** The canvas less a column at each side. */
    public static Canvas padded(Canvas canvas) {
        return canvas.part(new Area(1, 0, canvas.width() - 2, canvas.height()));
    }

    /** A bar for a share from 0 to 1. */
    public static String bar(double share, int width) {
        int eighths = (int) Math.round(Math.max(0, Math.min(1, share)) * width * EIGHTHS);
        return "█".repeat(eighths / EIGHTHS)
                + (eighths % EIGHTHS == 0 ? "" : WIDENING.substring(eighths % EIGHTHS - 1, eighths % EIGHTHS));
    }

    /** A finding that is easing is no longer an alarm. */
    public static String badge(Finding finding) {
        return finding.phase() == Finding.Phase.EASING ? " ~" : badge(finding.severity());
    }

    public static String badge(Severity severity) {
        return severity == Severity.CRITICAL ? "!!" : severity == Severity.WARNING ? " !" : "";
    }

    public static StyleRole role(Finding finding) {
        return finding.phase() == Finding.Phase.EASING ? StyleRole.TEXT : role(finding.severity());
    }

    public static StyleRole role(Severity severity) {
        return switch (severity) {
            case CRITICAL -> StyleRole.CRITICAL;
            case WARNING -> StyleRole.WARNING;
            case NOTE -> StyleRole.TITLE;
        };
    }

    /** The rows that a paragraph takes. */
    public static int height(String text, int width) {
        return text.isEmpty() ? 0 : Wrapping.lines(text, width).size();
    }

    public static StyleRole role(Activity activity) {
        return StyleRole.series(activity.ordinal());
    }

    public static StyleRole dutyRole(double duty) {
        return duty >= 0.85
                ? StyleRole.CRITICAL
                : duty >= 0.6 ? StyleRole.WARNING : duty >= 0.05 ? StyleRole.GOOD : StyleRole.DIM;
    }
}
