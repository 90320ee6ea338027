package scheddtop.cli;

import picocli.CommandLine.Command;
import scheddtop.diagnosis.Assessment;
import scheddtop.diagnosis.Criteria;
import scheddtop.feed.LiveMonitor;
import scheddtop.show.report.CheckResult;

/** {@code scheddtop check}. */
@Command(
        name = "check",
        sortOptions = false,
        description = "Print a monitoring plugin's line; exit 0 ok, 1 warning, 2 critical, 3 unknown.")
final class CheckCommand extends Subcommand {
    @Override
    int run(CommandContext context) throws ExitException, InterruptedException {
        Criteria criteria = context.criteria();
        Assessment assessment;
        try (LiveMonitor monitor = context.poll(context.intervalForOneReport())) {
            assessment =
                    CommandContext.started(monitor, context.scheduler(monitor).steady());
        }
        if (assessment.daemons().isEmpty()) {
            throw ExitException.because(CommandContext.whyEmpty(assessment).orElseThrow());
        }
        CheckResult result = CheckResult.of(assessment, criteria.thresholds());
        context.process().print(result.line() + "\n");
        return result.exitCode();
    }
}
