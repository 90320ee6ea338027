package scheddtop.ui.view;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import scheddtop.stats.Probe;
import scheddtop.terminal.Area;
import scheddtop.terminal.Canvas;
import scheddtop.terminal.Ink;
import scheddtop.ui.Pane;
import scheddtop.ui.Scene;
import scheddtop.ui.widget.Text;

/** What the selected probe is, what usually makes it grow, and which knob to turn. */
record ProbeNotes(Supplier<Optional<Probe>> selected) implements Pane {
    /** The rows that it wants, with its frame. */
    static final int HEIGHT = 7;

    private static final int LABEL_WIDTH = 9;

    @Override
    public String draw(Canvas canvas, Scene scene) {
        Probe probe = selected.get().orElse(null);
        if (probe == null) {
            Text.notice(canvas, "The selected row is explained here.");
            return "About";
        }
        Canvas inside = Text.padded(canvas);
        List<String> labels = List.of("Meaning", "Cause", "Remedy");
        List<String> texts = List.of(
                probe.about().meaning(),
                probe.about().usualCause(),
                probe.about().knob());
        int y = 0;
        for (int i = 0; i < labels.size(); i++) {
            // Each entry leaves a row for every one after it.
            Area room = inside.area().afterLeft(LABEL_WIDTH).top(inside.height() - (labels.size() - 1 - i));
            inside.put(0, y, labels.get(i), Ink.DIM);
            y = Text.paragraph(inside.part(room), y, texts.get(i), Ink.TEXT);
        }
        return probe.title();
    }

    @Override
    public String remark() {
        return selected.get()
                .map(probe -> probe.role() == Probe.Role.DERIVED
                        ? "no attribute: what is left when the other probes are subtracted"
                        : "attribute " + probe.attribute())
                .orElse("");
    }
}
