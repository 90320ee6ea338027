package scheddtop.show.ui.view;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import scheddtop.diagnosis.answer.Answer;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.load.Cause;
import scheddtop.diagnosis.waiting.Whose;
import scheddtop.measure.history.Window;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Forecast;
import scheddtop.measure.stats.Forecaster;
import scheddtop.measure.stats.Metrics;
import scheddtop.measure.stats.User;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Text;
import scheddtop.text.Unit;
import scheddtop.text.Wrapping;

/**
 * What is the matter with the selected daemon, who is behind it and what to do, as far as there is room. A sentence
 * is shown whole or not at all.
 *
 * @param users the people to name, where no other pane lists them
 */
record SummaryPane(Function<ViewContext, List<User>> users) implements Pane {
    private static final int LABEL_WIDTH = 9;
    private static final int USERS_NAMED = 3;
    private static final int REASONS_SHOWN = 4;

    /** A sentence, or a figure after its label. */
    private record Entry(String label, String text, StyleRole role) {}

    @Override
    public String draw(Canvas canvas, ViewContext context) {
        if (context.daemons().isEmpty()) {
            Text.notice(canvas, context.whyEmpty());
            return "Nothing to show yet";
        }
        Canvas inside = Text.padded(canvas);
        List<Entry> entries =
                context.selected().map(daemon -> ofDaemon(daemon, context)).orElseGet(() -> ofPool(context));
        int y = 0;
        for (Entry entry : entries) {
            Canvas room = inside.part(inside.area().afterLeft(entry.label().isEmpty() ? 0 : LABEL_WIDTH));
            if (y == 0 || y + Text.height(entry.text(), room.width()) <= inside.height()) {
                inside.put(0, y, Wrapping.cut(entry.label(), LABEL_WIDTH - 1), StyleRole.DIM);
                y = Text.paragraph(room, y, entry.text(), entry.role());
            }
        }
        return "Verdict: " + context.subjectName() + context.when();
    }

    @Override
    public boolean showsVerdict() {
        return true;
    }

    private List<Entry> ofDaemon(Daemon daemon, ViewContext context) {
        Answer answer = context.answerOf(daemon);
        Answer.Part lead = answer.parts().get(0);
        Remedy remedy = lead.remedy();
        List<Entry> entries = new ArrayList<>(List.of(new Entry("", lead.sentence(), Text.role(lead.severity()))));
        String who = remedy.brief().isEmpty()
                ? remedy.culprits().stream().map(Culprit::brief).collect(joining(", "))
                : remedy.brief();
        boolean trouble = lead.severity() != Severity.NOTE;
        if (remedy.culprits().stream().anyMatch(culprit -> trouble || culprit.kind() != Culprit.Kind.USER)) {
            entries.add(new Entry(trouble ? "culprit" : "from", who, StyleRole.TITLE));
        }
        remedy.commands().stream()
                .limit(1)
                .forEach(command -> entries.add(new Entry(
                        command.role() == Remedy.Role.FIX ? "fix" : "run", command.line(), StyleRole.ACCENT)));
        if (!remedy.text().isEmpty()) {
            entries.add(new Entry("", remedy.text(), StyleRole.TEXT));
        }
        answer.parts().stream()
                .skip(1)
                .limit(2)
                .forEach(part -> entries.add(new Entry(
                        part.kind() == Answer.Kind.EFFECT ? "so" : "also",
                        part.sentence(),
                        part.severity() == Severity.NOTE ? StyleRole.TEXT : Text.role(part.severity()))));
        List<User> people = context.time().isPast(daemon) ? List.of() : users.apply(context);
        if (!people.isEmpty()) {
            entries.add(new Entry(
                    "users",
                    people.stream()
                                    .limit(USERS_NAMED)
                                    .map(user -> user.account() + " "
                                            + Unit.COUNT.format(user.jobs().total()))
                                    .collect(joining(", "))
                            + (people.size() > USERS_NAMED
                                    ? ", " + Unit.COUNT.format(people.size() - USERS_NAMED) + " more"
                                    : ""),
                    StyleRole.TEXT));
        }
        answer.waiting()
                .ifPresent(waiting -> waiting.lines().stream()
                        .limit(REASONS_SHOWN)
                        .forEach(line -> entries.add(new Entry(
                                "waiting",
                                Unit.COUNT.format(line.jobs()) + " " + Whose.of(line) + ": " + line.text(),
                                StyleRole.TEXT))));
        answer.figures().forEach(fact -> entries.add(new Entry(fact.label(), fact.text(), StyleRole.TEXT)));
        if (!context.time().isPast(daemon)
                && daemon.isSchedd()
                && daemon.state().answers()) {
            if (Forecaster.of(daemon, context.now()) instanceof Forecast.CannotTell unknown) {
                entries.add(new Entry("room", unknown.sentence(), StyleRole.DIM));
            }
            if (answer.waiting().isEmpty() && Metrics.IDLE.read(daemon, context.now()) > 0) {
                entries.add(new Entry(
                        "waiting",
                        "Press " + context.keys().hint(Action.WHY) + " to see why its idle jobs wait.",
                        StyleRole.DIM));
            }
        }
        return entries;
    }

    private static List<Entry> ofPool(ViewContext context) {
        Tense tense = context.time().isLookingBack() ? Tense.PAST : Tense.PRESENT;
        List<Entry> entries = new ArrayList<>();
        context.breakdown(Window.STEADY)
                .ifPresent(all -> entries.add(new Entry(
                        "",
                        "On average they" + tense.of("are", "were")
                                + Cause.of(all).sentence(all, tense),
                        StyleRole.TITLE)));
        for (Daemon daemon : context.order().daemons()) {
            context.findingsOf(daemon).stream()
                    .limit(1)
                    .forEach(finding -> entries.add(
                            new Entry(context.name(daemon.id()), context.causeOf(daemon), Text.role(finding))));
        }
        return entries;
    }
}
