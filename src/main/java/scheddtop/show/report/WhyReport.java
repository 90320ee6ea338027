package scheddtop.show.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.diagnosis.answer.Answer;

/** The answer for each access point that was asked about, or that is in trouble.
 *
 * @param named whether they were chosen by name, so that each is answered for whatever came of asking it
 */
public record WhyReport(boolean named) implements Report {
    private static final int WIDTH = 80;

    @Override
    public String render(PoolStatus poolStatus) {
        boolean aboutJobs = poolStatus.waiting().values().stream()
                .anyMatch(waiting -> waiting.asked().isPresent());
        List<String> answers = poolStatus.daemons().stream()
                .filter(daemon -> named
                        || poolStatus.daemons().size() == 1
                        || (!aboutJobs && poolStatus.isInTrouble(daemon))
                        || daemon.isAskedAbout(poolStatus.time()))
                .sorted(poolStatus.byTrouble())
                .map(daemon -> AnswerText.of(Answer.of(daemon, poolStatus), WIDTH, poolStatus.time()).stream()
                                .map(AnswerText.Line::text)
                                .collect(joining("\n"))
                                .stripTrailing()
                        + "\n")
                .toList();
        return answers.isEmpty()
                ? "None of the " + poolStatus.summary() + " is in trouble. Name one to look into it all the same.\n"
                : String.join("\n" + "-".repeat(WIDTH) + "\n\n", answers);
    }
}
