package scheddtop.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import scheddtop.cli.CommandContext.Lifetime;
import scheddtop.collect.pool.PollInterval;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.feed.LiveMonitor;
import scheddtop.feed.ReportScheduler;
import scheddtop.measure.stats.Daemon;
import scheddtop.sample.DaemonId;
import scheddtop.sample.topic.AskedJobs;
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
    private static final Duration LONGEST_OVERTIME = Duration.ofSeconds(20);

    @Parameters(
            paramLabel = "NAME|JOB",
            description =
                    "The access points to look into (default: those in trouble, or the only one), or one job, cluster or DAG, such as 392.0.")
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
        Optional<AskedJobs.Question> jobs = JobArgument.among(names);
        names.stream().filter(name -> !JobArgument.isJob(name)).forEach(options.names::add);
        PoolStatus poolStatus;
        try (LiveMonitor monitor = context.poll(
                new PollInterval(requireNonNullElse(options.delay, DELAY), true, false),
                recording,
                Recorder.Cap.NONE,
                Lifetime.ONE_ANSWER)) {
            ReportScheduler scheduler = context.scheduler(monitor);
            Set<DaemonId> narrowed = new HashSet<>();
            poolStatus = CommandContext.started(monitor, scheduler.answered((daemon, soFar) -> {
                if (jobs.isEmpty()) {
                    return !options.names.isEmpty() || isWorthAsking(daemon, soFar, options.user);
                }
                boolean meant = !options.names.isEmpty()
                        || soFar.daemons().size() == 1
                        || monitor.pool().isLocalSchedd(daemon.id());
                if (meant && narrowed.add(daemon.id())) {
                    monitor.narrowTo(jobs.get(), daemon.id());
                }
                return meant;
            }));
            if (jobs.isPresent() && narrowed.isEmpty() && !poolStatus.daemons().isEmpty()) {
                throw ExitException.usage("there are " + poolStatus.count() + "; say with -n which one has "
                        + jobs.get().id());
            }
            if (options.timeout == null) {
                poolStatus = scheduler.finished(LONGEST_OVERTIME);
            }
        }
        if (poolStatus.daemons().isEmpty()) {
            throw ExitException.because(CommandContext.whyEmpty(poolStatus).orElseThrow());
        }
        Report report = format == TextOrJson.JSON
                ? new JsonReport(
                        new ReportOptions().probes(), context.settings().ownColumns(), options.user)
                : options.user != null && jobs.isEmpty()
                        ? new UserReport(options.user)
                        : new WhyReport(!options.names.isEmpty());
        context.process().print(report.render(poolStatus));
        return 0;
    }

    private static boolean isWorthAsking(Daemon daemon, PoolStatus poolStatus, @Nullable String user) {
        return poolStatus.daemons().size() == 1
                || poolStatus.isInTrouble(daemon)
                || (user != null && poolStatus.usersOf(daemon).stream().anyMatch(one -> one.isNamed(user)));
    }
}
