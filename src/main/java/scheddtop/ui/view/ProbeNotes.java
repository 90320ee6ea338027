package scheddtop.ui.view;

import java.util.Optional;
import java.util.function.Supplier;
import scheddtop.stats.Probe;
import scheddtop.terminal.Canvas;
import scheddtop.terminal.Ink;
import scheddtop.ui.Pane;
import scheddtop.ui.Scene;
import scheddtop.ui.widget.Text;

/** What the selected probe is, what usually makes it grow, and which knob to turn. */
record ProbeNotes(Supplier<Optional<Probe>> selected) implements Pane {
    private static final int LABEL_WIDTH = 13;

    @Override
    public String draw(Canvas canvas, Scene scene) {
        Probe probe = selected.get().orElse(null);
        if (probe == null) {
            Text.notice(canvas, "The selected row is explained here.");
            return "About";
        }
        Canvas inside = Text.padded(canvas);
        String attribute = probe.role() != Probe.Role.DERIVED
                ? probe.attribute()
                : "none; what is left when the other probes are subtracted";
        int y = entry(inside, 0, "Attribute", attribute);
        y = entry(inside, y, "Meaning", probe.about().meaning());
        y = entry(inside, y, "Usual cause", probe.about().usualCause());
        entry(inside, y, "What to do", probe.about().knob());
        return probe.title();
    }

    private static int entry(Canvas canvas, int y, String label, String text) {
        canvas.put(0, y, label, Ink.DIM);
        return Text.paragraph(canvas.part(canvas.area().afterLeft(LABEL_WIDTH)), y, text, Ink.TEXT);
    }
}
