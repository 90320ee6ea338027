package scheddtop.cli;

import static java.util.Objects.requireNonNull;
import static picocli.CommandLine.ScopeType.INHERIT;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import scheddtop.cli.CommandContext.Lifetime;
import scheddtop.diagnosis.Criteria;
import scheddtop.feed.ArchiveCursor;
import scheddtop.feed.LiveFeed;
import scheddtop.feed.LiveMonitor;
import scheddtop.feed.Replay;
import scheddtop.feed.ReportScheduler;
import scheddtop.measure.history.History;
import scheddtop.store.recording.Archive;
import scheddtop.text.Build;

/** The main command: a pool or files, on the screen or as reports. */
@Command(
        name = "scheddtop",
        sortOptions = false,
        versionProvider = WatchCommand.Version.class,
        customSynopsis = {"scheddtop [OPTIONS] [FILE...]", "       scheddtop COMMAND [OPTIONS]"},
        description = "Shows where each HTCondor access point's time goes, who is behind it, and what to do.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  scheddtop                          watch this machine's pool; ? lists the keys",
            "  scheddtop why ap1                  who is behind its trouble, and what ends it",
            "  scheddtop report /var/lib/scheddtop --from 'yesterday 22:00' --to 06:00",
            "  scheddtop -p cm.example.org -n 'ap*'",
            "  scheddtop --once --format json     one report, for a script",
            "  scheddtop before.ad after.ad       two ads saved by condor_status -long",
            "  condor_submit -name \"$(scheddtop pick)\" job.sub",
            "",
            "--help-all lists the other options, among them those of condor_top."
        })
final class WatchCommand implements Callable<Integer> {
    /** How far into the demo it opens: with history on the charts, and the first incident about to begin. */
    private static final double DEMO_START = 0.12;

    @Parameters(
            paramLabel = "FILE",
            description =
                    "Saved ads, a schedd_daemon_history, a recording or a directory of them; - is standard input.")
    List<String> files = new ArrayList<>();

    @Mixin
    PoolOptions pool = new PoolOptions();

    @Mixin
    ReportOptions reports = new ReportOptions();

    @Option(names = "--demo", description = "Replay a bundled recording of a real pool in trouble.")
    boolean demo;

    @Option(names = "--record", paramLabel = "FILE", description = "Record to a new file while watching.")
    @Nullable
    Path recording;

    @Mixin
    CapOptions caps = new CapOptions();

    @Option(
            names = "--theme",
            paramLabel = "THEME",
            description = "default, dark, light, high-contrast, colour-blind, monochrome, or a file.")
    @Nullable
    String theme;

    @Option(names = "--ascii", description = "Draw with ASCII characters only.")
    boolean ascii;

    @Option(names = "--mouse", hidden = true, description = "Let the mouse select, sort and scroll.")
    boolean mouse;

    @Option(
            names = {"-l", "--live"},
            hidden = true,
            description = "Keep to the screen even with -c, -s or --attrs.")
    boolean live;

    @Option(
            names = {"-H", "--history", "-history"},
            hidden = true,
            description = "Read the local schedd's schedd_daemon_history.")
    boolean history;

    @Option(
            names = {"-h", "--help", "-help"},
            usageHelp = true,
            scope = INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--help-all", hidden = true, description = "Show every option.")
    boolean helpAll;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            hidden = true,
            description = "Show the version.")
    boolean version;

    @Spec
    @Nullable
    CommandSpec spec;

    private final ProcessEnvironment process;
    private final long launchedNanos = System.nanoTime();

    WatchCommand(ProcessEnvironment process) {
        this.process = process;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {Build.name()};
        }
    }

    CommandContext context() throws ExitException {
        if (!files.isEmpty() || demo || history || recording != null || reports.wantReport()) {
            throw ExitException.usage(
                    "files, --demo, --record and the options for reports cannot stand before a command; see scheddtop --help");
        }
        IgnoredOptions.beforeCommand(requireNonNull(spec).commandLine().getParseResult())
                .forEach(process::warn);
        return CommandContext.of(process, pool, launchedNanos);
    }

    @Override
    public Integer call() throws ExitException, InterruptedException {
        if (helpAll) {
            process.print(Manuals.allOptions(Main.commandLine(process).getCommandSpec()));
            return 0;
        }
        CommandContext context = CommandContext.of(process, pool, launchedNanos);
        Criteria criteria = context.criteria();
        boolean onScreen = !reports.wantReport()
                && (live || !reports.wantProbeTable())
                && !"dumb".equals(process.environment().get("TERM"))
                && process.terminal().getAsBoolean();
        boolean saved = demo || history || !files.isEmpty();
        warnOfIgnoredOptions(new IgnoredOptions.Use(saved, demo, onScreen, recording != null, reports.isTabular()));
        if (saved) {
            Archive archive = open(context);
            try {
                replay(archive, context, demo ? criteria : criteria.forRecording(), onScreen);
            } finally {
                archive.notes().forEach(process::warn);
            }
        } else if (reports.allIntervals) {
            throw ExitException.usage("--all-intervals is for files; for a live pool use --count");
        } else if (onScreen) {
            watch(context);
        } else {
            report(context);
        }
        return 0;
    }

    private void warnOfIgnoredOptions(IgnoredOptions.Use use) {
        IgnoredOptions.of(requireNonNull(spec).commandLine().getParseResult(), use)
                .forEach(process::warn);
    }

    private void watch(CommandContext context) throws ExitException, InterruptedException {
        try (LiveMonitor monitor = context.poll(context.pollInterval(true), recording, caps.cap(), Lifetime.SCREEN)) {
            if (pool.pools.isEmpty() && pool.addresses.isEmpty()) {
                process.recordings().ifPresent(monitor::recall);
            }
            FullScreen.of(context, reports, theme, ascii, mouse).show(new LiveFeed(monitor, pool.allSlots));
            monitor.recordingFailure().ifPresent(process::warn);
        }
    }

    private void report(CommandContext context) throws ExitException, InterruptedException {
        long count = reports.reports();
        ReportWriter writer = writer(context);
        try (LiveMonitor monitor = context.poll(
                count == 1 ? context.intervalForOneReport() : context.pollInterval(false),
                recording,
                caps.cap(),
                Lifetime.ofCount(count))) {
            ReportScheduler scheduler = context.scheduler(monitor);
            Warnings warnings = new Warnings(process);
            for (long made = 0; made < count; made++) {
                writer.write(CommandContext.started(
                        monitor, made == 0 ? scheduler.first() : scheduler.next(), Lifetime.ofCount(count)));
                warnings.update(monitor.problems());
            }
        }
        writer.finish();
    }

    private void replay(Archive archive, CommandContext context, Criteria criteria, boolean onScreen)
            throws ExitException, InterruptedException {
        SavedInput.checkNames(archive, context);
        long start = demo ? archive.start() + (long) (DEMO_START * (archive.end() - archive.start())) : archive.end();
        if (onScreen) {
            Replay replay = new Replay(archive, criteria, start);
            if (demo) {
                replay.setPlaying(true);
            }
            if (demo || archive.end() - archive.start() > History.SPAN.toMillis()) {
                replay.survey();
            }
            FullScreen.of(context, reports, theme, ascii, mouse).show(replay);
            return;
        }
        ReportWriter writer = writer(context);
        ArchiveCursor cursor = reports.allIntervals
                ? new ArchiveCursor(archive, criteria, archive.start())
                : ArchiveCursor.readUpTo(start, start - History.SPAN.toMillis(), archive, criteria);
        // The demo stands in for a live pool, so it can give several reports in a row.
        long count = reports.allIntervals ? Long.MAX_VALUE : demo ? reports.reports() : 1;
        if (reports.allIntervals) {
            cursor.advanceOneRound();
            cursor.advanceOneRound();
        }
        writer.write(cursor.poolStatus());
        for (long made = 1; made < count && !cursor.isAtEnd(); made++) {
            cursor.advanceOneRound();
            writer.write(cursor.poolStatus());
        }
        writer.finish();
    }

    private Archive open(CommandContext context) throws ExitException {
        if (Stream.of(
                                demo,
                                history,
                                !files.isEmpty(),
                                !pool.pools.isEmpty() || !pool.addresses.isEmpty() || recording != null)
                        .filter(given -> given)
                        .count()
                > 1) {
            throw ExitException.usage("give only one of files, --demo, -H, and a live pool (-p, --addr, --record)");
        }
        return demo ? SavedInput.demo() : history ? SavedInput.history(context) : SavedInput.files(files, context);
    }

    private ReportWriter writer(CommandContext context) throws ExitException {
        Path output = reports.output;
        Stream<Path> kept = Stream.concat(files.stream().map(Path::of), Stream.ofNullable(recording));
        if (output != null
                && kept.anyMatch(file -> file.toAbsolutePath()
                        .normalize()
                        .equals(output.toAbsolutePath().normalize()))) {
            throw ExitException.usage(
                    "--output would replace " + output + ", which is being read or recorded to; choose another");
        }
        return new ReportWriter(process, reports.report(context.settings().ownColumns(), pool.user), output);
    }
}
