package scheddtop.cli;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import scheddtop.diagnosis.Criteria;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.feed.LiveMonitor;
import scheddtop.show.report.CheckResult;

/** {@code scheddtop check}. */
@Command(
        name = "check",
        sortOptions = false,
        versionProvider = WatchCommand.Version.class,
        description = "Print a monitoring plugin's line; exit 0 ok, 1 warning, 2 critical, 3 unknown.")
final class CheckCommand extends Subcommand {
    @Option(
            names = "-t",
            paramLabel = "SECONDS",
            converter = Quantities.Span.class,
            description = "Answer within this time; the same as --timeout.")
    @Nullable
    Duration timeout;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    @Override
    int run(CommandContext context) throws ExitException, InterruptedException {
        if (timeout != null) {
            context.options().timeout = timeout;
        }
        Criteria criteria = context.criteria();
        PoolStatus poolStatus;
        try (LiveMonitor monitor = context.poll(context.intervalForOneReport())) {
            poolStatus =
                    CommandContext.started(monitor, context.scheduler(monitor).steady());
        }
        if (poolStatus.daemons().isEmpty()) {
            throw ExitException.because(CommandContext.whyEmpty(poolStatus).orElseThrow());
        }
        CheckResult result = CheckResult.of(poolStatus, criteria.thresholds());
        context.process().print(result.line() + "\n");
        return result.exitCode();
    }
}
