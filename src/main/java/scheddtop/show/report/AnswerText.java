package scheddtop.show.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import scheddtop.diagnosis.answer.Answer;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.waiting.Waiting;
import scheddtop.text.Printable;
import scheddtop.text.Wrapping;

/** An answer as lines of a given width, for the terminal and for the screen alike. */
public final class AnswerText {
    private static final int LABEL_WIDTH = 9;
    private static final int DAGS_SHOWN = 5;

    /** What a line is, for whoever has colours. */
    public enum Role {
        CRITICAL,
        WARNING,
        NOTE,
        EVIDENCE,
        ADVICE,
        COMMAND,
        REMARK
    }

    public record Line(Role role, String text) {}

    private final List<Line> lines = new ArrayList<>();
    private final int width;
    private final long now;

    private AnswerText(int width, long now) {
        this.width = width;
        this.now = now;
    }

    /** A command is never broken, so that it can be copied whole. */
    public static List<Line> of(Answer answer, int width, long now) {
        return of(answer, width, now, share -> "");
    }

    /** The same with a bar beside each reason for which jobs wait, which is drawn for a share from 0 to 1. */
    public static List<Line> of(Answer answer, int width, long now, DoubleFunction<String> bars) {
        AnswerText text = new AnswerText(width, now);
        answer.parts().forEach(text::add);
        answer.waiting().ifPresent(waiting -> text.add(waiting, bars));
        answer.figures().forEach(text::add);
        text.gap();
        answer.outOfReach().forEach(unseen -> text.wrap(Role.REMARK, "", unseen));
        return List.copyOf(text.lines);
    }

    private void add(Answer.Part part) {
        Remedy remedy = part.remedy();
        Role role = switch (part.severity()) {
            case CRITICAL -> Role.CRITICAL;
            case WARNING -> Role.WARNING;
            case NOTE -> Role.NOTE;
        };
        String opening = switch (part.kind()) {
            case TROUBLE -> "Also: ";
            case EFFECT -> "So: ";
            case REMARK -> "";
        };
        wrap(
                role,
                part.kind() == Answer.Kind.EFFECT && !lines.isEmpty() ? "  " : "",
                (lines.isEmpty() ? "" : opening) + part.sentence());
        if (!remedy.text().isEmpty()) {
            wrap(Role.ADVICE, "", remedy.text());
        }
        gap();
        remedy.culprits()
                .forEach(culprit -> add(new Remedy.Fact(
                        culprit.kind().toString(), culprit.name() + ", " + culprit.evidence(), culprit.origin())));
        remedy.facts().forEach(this::add);
        gap();
        add(remedy.commands());
    }

    private void add(Waiting waiting, DoubleFunction<String> bars) {
        if (!waiting.parts().isEmpty()) {
            add(Role.NOTE, "", waiting.total() + ":", waiting.origin());
            gap();
            new WaitingTable(bars, width).of(waiting).forEach(row -> lines.add(new Line(Role.EVIDENCE, row)));
            gap();
            add(waiting.commands());
        }
        waiting.workflows().stream()
                .limit(DAGS_SHOWN)
                .forEach(dag -> add(new Remedy.Fact("dag", dag.progress(), waiting.origin())));
    }

    private void add(List<Remedy.Command> commands) {
        int widest = commands.stream()
                .mapToInt(command -> command.line().length())
                .max()
                .orElse(0);
        boolean beside =
                commands.stream().allMatch(command -> widest + command.effect().length() + 7 <= width);
        for (Remedy.Command command : commands) {
            // The effect is a comment, so that a line which is pasted whole still runs.
            if (!beside) {
                wrap(Role.REMARK, "  # ", command.effect());
            }
            lines.add(new Line(
                    Role.COMMAND,
                    Printable.of("  " + command.line()
                            + (beside
                                    ? " ".repeat(widest - command.line().length()) + "   # " + command.effect()
                                    : ""))));
        }
        gap();
    }

    private void add(Remedy.Fact fact) {
        add(
                Role.EVIDENCE,
                "  " + fact.label()
                        + " ".repeat(Math.max(1, LABEL_WIDTH - fact.label().length())),
                fact.text(),
                fact.origin());
    }

    private void add(Role role, String label, String text, Origin from) {
        String origin = from.describe(now);
        wrap(role, label, text);
        String last = lines.get(lines.size() - 1).text();
        String start = last.length() + origin.length() + 2 <= width
                ? lines.remove(lines.size() - 1).text()
                : "";
        lines.add(new Line(role, start + " ".repeat(Math.max(0, width - start.length() - origin.length())) + origin));
    }

    private void wrap(Role role, String label, String text) {
        List<String> wrapped = Wrapping.lines(Printable.of(text), Math.max(1, width - label.length()));
        for (int i = 0; i < wrapped.size(); i++) {
            lines.add(new Line(
                    role, (i == 0 || label.contains("#") ? label : " ".repeat(label.length())) + wrapped.get(i)));
        }
    }

    private void gap() {
        if (!lines.isEmpty() && !lines.get(lines.size() - 1).text().isEmpty()) {
            lines.add(new Line(Role.REMARK, ""));
        }
    }
}
