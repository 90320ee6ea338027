package scheddtop.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import scheddtop.collect.pool.PollInterval;
import scheddtop.diagnosis.Assessment;
import scheddtop.feed.LiveMonitor;
import scheddtop.measure.stats.Daemon;
import scheddtop.show.report.JsonReport;
import scheddtop.show.report.Report;
import scheddtop.show.report.UserReport;
import scheddtop.show.report.WhyReport;
import scheddtop.store.recording.Recorder;

/** {@code scheddtop why}. */
@Command(
        name = "why",
        sortOptions = false,
        description = "Name who or what is behind an access point's trouble, and the command that ends it.")
final class WhyCommand extends Subcommand {
    private static final Duration DELAY = Duration.ofSeconds(1);

    @Parameters(
            paramLabel = "NAME",
            description = "The access points to look into. Default: those in trouble, or the only one.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text, or json for the usual report with culprits and commands.")
    TextOrJson format = TextOrJson.TEXT;

    @Option(names = "--record", paramLabel = "FILE", description = "Also save the evidence as a new recording.")
    @Nullable
    Path recording;

    @Override
    int run(CommandContext context) throws ExitException, InterruptedException {
        PoolOptions options = context.options();
        options.names.addAll(names);
        Assessment assessment;
        try (LiveMonitor monitor = context.poll(
                new PollInterval(requireNonNullElse(options.delay, DELAY), true, false),
                recording,
                Recorder.Cap.NONE,
                false)) {
            assessment = CommandContext.started(
                    monitor,
                    context.scheduler(monitor)
                            .answered((daemon, soFar) ->
                                    !options.names.isEmpty() || isWorthAsking(daemon, soFar, options.user)));
        }
        if (assessment.daemons().isEmpty()) {
            throw ExitException.because(CommandContext.whyEmpty(assessment).orElseThrow());
        }
        Report report = format == TextOrJson.JSON
                ? new JsonReport(
                        new ReportOptions().probes(), context.settings().ownColumns(), options.user)
                : options.user != null ? new UserReport(options.user) : new WhyReport();
        context.process().print(report.render(assessment));
        return 0;
    }

    private static boolean isWorthAsking(Daemon daemon, Assessment assessment, @Nullable String user) {
        return assessment.daemons().size() == 1
                || assessment.isInTrouble(daemon)
                || (user != null && assessment.usersOf(daemon).stream().anyMatch(one -> one.isNamed(user)));
    }
}
