package scheddtop.show.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.diagnosis.answer.Answer;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.User;
import scheddtop.measure.stats.UserFigure;
import scheddtop.text.Printable;

/** One person's share of every access point, and whether they cause any trouble. */
public record UserReport(String name) implements Report {
    private static final int FIGURES_SHOWN = 7;
    private static final int WIDTH = 80;

    @Override
    public String render(PoolStatus poolStatus) {
        List<UserFigure> figures = UserFigure.ALL.subList(0, FIGURES_SHOWN);
        TextTable table = new TextTable(column -> column == 0);
        table.add(Stream.concat(Stream.of("AT"), figures.stream().map(UserFigure::title)));
        List<String> theirs = new ArrayList<>();
        List<String> others = new ArrayList<>();
        StringBuilder details = new StringBuilder();
        boolean known = false;
        for (Daemon daemon : poolStatus.daemons()) {
            List<User> rows = poolStatus.rankUsers(List.of(daemon)).stream()
                    .filter(user -> user.isNamed(name))
                    .toList();
            rows.forEach(user -> table.add(Stream.concat(
                    Stream.of(daemon.id().toString()),
                    figures.stream().map(figure -> figure.unit().format(figure.read(user))))));
            known |= !rows.isEmpty();
            Answer answer = Answer.of(daemon, poolStatus);
            details(daemon, answer, poolStatus.time()).ifPresent(details::append);
            for (Answer.Part part : answer.parts()) {
                if (part.isTroubleOf(name)) {
                    theirs.add(part.sentence() + " " + part.remedy().text());
                } else if (part.severity() != Severity.NOTE) {
                    others.add(part.sentence());
                }
            }
        }
        String verdict = !theirs.isEmpty()
                ? "Yes, " + name + " causes this:"
                : name + " causes no trouble" + (known ? "." : ", and has no jobs at these access points.");
        return new Document(List.of(new Document.Item(
                                verdict,
                                Stream.concat(theirs.stream(), others.stream().map(text -> "Not their doing: " + text))
                                        .toList())))
                        .plain()
                + (known ? "\n" + table : "") + details + "\n";
    }

    /** Once someone has asked why: the evidence against them, and every reason for which their jobs wait or are held. */
    private Optional<String> details(Daemon daemon, Answer answer, long now) {
        return answer.waiting()
                .map(all -> all.about(name))
                .map(waiting -> new Answer(
                        answer.parts().stream()
                                .filter(part -> part.isTroubleOf(name))
                                .toList(),
                        Optional.of(waiting),
                        waiting.heldFacts(),
                        List.of()))
                .map(theirs -> AnswerText.of(theirs, WIDTH, now).stream()
                        .map(AnswerText.Line::text)
                        .collect(Collectors.joining("\n"))
                        .stripTrailing())
                .filter(text -> !text.isEmpty())
                .map(text -> "\nAt " + Printable.of(daemon.id().toString()) + ":\n\n" + text + "\n");
    }
}
