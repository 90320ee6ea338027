package scheddtop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static picocli.CommandLine.ScopeType.INHERIT;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import scheddtop.diagnosis.Criteria;
import scheddtop.feed.Inbox;
import scheddtop.feed.LiveFeed;
import scheddtop.feed.Reel;
import scheddtop.feed.Replay;
import scheddtop.feed.Rounds;
import scheddtop.recording.Archive;

/** The main command: a pool or files, on the screen or as reports. */
@Command(
        name = "scheddtop",
        sortOptions = false,
        versionProvider = WatchCommand.Version.class,
        subcommands = {RecordCommand.class, PickCommand.class, CheckCommand.class, DoctorCommand.class},
        customSynopsis = {"scheddtop [OPTIONS] [FILE...]", "       scheddtop COMMAND [OPTIONS]"},
        description = "Shows where each HTCondor access point's time goes, who is behind it, and what to do.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  scheddtop                          watch this machine's pool; ? lists the keys",
            "  scheddtop -p cm.example.org -n 'ap*'",
            "  scheddtop --once --format json     one report, for a script",
            "  scheddtop before.ad after.ad       two ads saved by condor_status -long",
            "  condor_submit -name \"$(scheddtop pick)\" job.sub",
            "",
            "--help-all lists the other options, among them those of condor_top."
        })
final class WatchCommand implements Callable<Integer> {
    /** How far into the demo it opens: with history on the charts, and the worst still to come. */
    private static final double DEMO_START = 0.45;

    @Parameters(
            paramLabel = "FILE",
            description = "Saved ads, a schedd_daemon_history or a recording; - is standard input.")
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

    private final Host host;

    WatchCommand(Host host) {
        this.host = host;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            try (InputStream line = requireNonNull(WatchCommand.class.getResourceAsStream("version.txt"))) {
                return new String[] {new String(line.readAllBytes(), UTF_8).strip()};
            }
        }
    }

    Wiring wiring() throws Stop {
        if (!files.isEmpty() || demo || history || recording != null || reports.wantReport()) {
            throw Stop.usage(
                    "files, --demo, --record and the options for reports cannot stand before a command; see scheddtop --help");
        }
        return Wiring.of(host, pool);
    }

    @Override
    public Integer call() throws Stop, InterruptedException {
        if (helpAll) {
            host.print(Manuals.allOptions(Main.commandLine(host).getCommandSpec()));
            return 0;
        }
        Wiring wiring = Wiring.of(host, pool);
        Criteria criteria = wiring.criteria();
        boolean onScreen = !reports.wantReport()
                && (live || !reports.wantProbeTable())
                && !"dumb".equals(host.environment().get("TERM"))
                && host.terminal().getAsBoolean();
        if (demo || history || !files.isEmpty()) {
            replay(open(wiring), wiring, criteria, onScreen);
        } else if (reports.allIntervals) {
            throw Stop.usage("--all-intervals is for files; for a live pool use --count");
        } else if (onScreen) {
            watch(wiring, criteria);
        } else {
            report(wiring, criteria);
        }
        return 0;
    }

    private void watch(Wiring wiring, Criteria criteria) throws Stop, InterruptedException {
        try (Inbox inbox = wiring.poll(wiring.cadence(true), recording, caps.cap())) {
            FullScreen.of(wiring, reports, theme, ascii, mouse).show(new LiveFeed(inbox, criteria, pool.allSlots));
            inbox.recordingFailure().ifPresent(host::warn);
        }
    }

    private void report(Wiring wiring, Criteria criteria) throws Stop, InterruptedException {
        long count = reports.reports();
        Outlet outlet = outlet(wiring);
        try (Inbox inbox = wiring.poll(wiring.cadence(false), recording, caps.cap())) {
            Rounds rounds = new Rounds(inbox, criteria);
            boolean warned = false;
            for (long made = 0; made < count; made++) {
                outlet.write(made == 0 ? Wiring.first(inbox, rounds, Optional.empty()) : rounds.next());
                if (!warned && inbox.recordingFailure().isPresent()) {
                    host.warn(inbox.recordingFailure().get());
                    warned = true;
                }
            }
        }
        outlet.finish();
    }

    private void replay(Archive archive, Wiring wiring, Criteria criteria, boolean onScreen)
            throws Stop, InterruptedException {
        archive.notes().forEach(host::warn);
        if (!pool.names.isEmpty()) {
            Optional<String> complaint =
                    criteria.names().complaint(archive.daemonNames(), "daemon in " + archive.name());
            if (complaint.isPresent()) {
                throw Stop.because(complaint.get());
            }
        }
        long start = demo ? archive.start() + (long) (DEMO_START * (archive.end() - archive.start())) : archive.end();
        if (onScreen) {
            Replay replay = new Replay(archive, criteria, start);
            if (demo) {
                replay.setPlaying(true);
                replay.survey();
            }
            FullScreen.of(wiring, reports, theme, ascii, mouse).show(replay);
            return;
        }
        Outlet outlet = outlet(wiring);
        Reel reel = new Reel(archive, criteria, archive.start());
        // The demo stands in for a live pool, so it can give several reports in a row.
        long count = reports.allIntervals ? Long.MAX_VALUE : demo ? reports.reports() : 1;
        if (reports.allIntervals) {
            reel.windOneRound();
            reel.windOneRound();
        } else {
            reel.windTo(start);
        }
        outlet.write(reel.assess());
        for (long made = 1; made < count && !reel.isAtEnd(); made++) {
            reel.windOneRound();
            outlet.write(reel.assess());
        }
        outlet.finish();
    }

    private Archive open(Wiring wiring) throws Stop {
        if (Stream.of(
                                demo,
                                history,
                                !files.isEmpty(),
                                !pool.pools.isEmpty() || !pool.addresses.isEmpty() || recording != null)
                        .filter(given -> given)
                        .count()
                > 1) {
            throw Stop.usage("give only one of files, --demo, -H, and a live pool (-p, --addr, --record)");
        }
        return demo ? SavedInput.demo() : history ? SavedInput.history(wiring) : SavedInput.files(files, wiring);
    }

    private Outlet outlet(Wiring wiring) throws Stop {
        Path output = reports.output;
        Stream<Path> kept = Stream.concat(files.stream().map(Path::of), Stream.ofNullable(recording));
        if (output != null
                && kept.anyMatch(file -> file.toAbsolutePath()
                        .normalize()
                        .equals(output.toAbsolutePath().normalize()))) {
            throw Stop.usage(
                    "--output would replace " + output + ", which is being read or recorded to; choose another");
        }
        return new Outlet(host, reports.report(wiring.settings().ownColumns()), output);
    }
}
