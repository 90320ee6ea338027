package scheddtop.cli;

import java.util.Optional;
import picocli.CommandLine.Command;
import scheddtop.diagnosis.Assessment;
import scheddtop.diagnosis.Criteria;
import scheddtop.feed.Inbox;
import scheddtop.feed.Rounds;
import scheddtop.report.CheckResult;

/** {@code scheddtop check}. */
@Command(
        name = "check",
        sortOptions = false,
        description = "Print a monitoring plugin's line; exit 0 ok, 1 warning, 2 critical, 3 unknown.")
final class CheckCommand extends Subcommand {
    @Override
    int run(Wiring wiring) throws Stop, InterruptedException {
        Criteria criteria = wiring.criteria();
        Assessment assessment;
        try (Inbox inbox = wiring.poll(wiring.cadence(false))) {
            assessment = Wiring.first(inbox, new Rounds(inbox, criteria), Optional.empty());
        }
        if (assessment.daemons().isEmpty()) {
            throw Stop.because(Wiring.emptiness(assessment).orElseThrow());
        }
        CheckResult result = CheckResult.of(assessment, criteria.thresholds());
        wiring.host().print(result.line() + "\n");
        return result.exitCode();
    }
}
