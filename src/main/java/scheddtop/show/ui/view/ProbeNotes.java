package scheddtop.show.ui.view;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import scheddtop.measure.accounting.Probe;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Text;
import scheddtop.text.Wrapping;

/** What the selected probe is, what usually makes it grow, and which knob to turn. */
record ProbeNotes(Supplier<Optional<Probe>> selected) implements Pane {
    private static final int WRAPS_BELOW = 110;

    private static final int LABEL_WIDTH = 9;

    /** The rows that it wants, with its frame. */
    static int height(int width) {
        return width < WRAPS_BELOW ? 7 : 5;
    }

    @Override
    public String draw(Canvas canvas, ViewContext context) {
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
        Canvas room = inside.part(inside.area().afterLeft(LABEL_WIDTH));
        int[] rows = share(room, texts);
        for (int i = 0, y = 0; i < labels.size(); y += rows[i++]) {
            inside.put(0, y, labels.get(i), StyleRole.DIM);
            Text.paragraph(room.part(room.area().top(y + rows[i])), y, texts.get(i), StyleRole.TEXT);
        }
        return probe.title();
    }

    /** Gives each text a row, and the spare rows to the last first: what to do matters most. */
    private static int[] share(Canvas room, List<String> texts) {
        int[] rows = new int[texts.size()];
        int spare = Math.max(0, room.height() - rows.length);
        for (int i = rows.length - 1; i >= 0; i--) {
            int more =
                    Math.min(spare, Wrapping.lines(texts.get(i), room.width()).size() - 1);
            rows[i] = 1 + more;
            spare -= more;
        }
        return rows;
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
