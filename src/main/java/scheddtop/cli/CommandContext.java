package scheddtop.cli;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.expr.Expression;
import scheddtop.classad.expr.SyntaxException;
import scheddtop.collect.cedar.QueryException;
import scheddtop.collect.condor.CondorConfig;
import scheddtop.collect.condor.DebugLog;
import scheddtop.collect.condor.PoolException;
import scheddtop.collect.pool.LivePool;
import scheddtop.collect.pool.PollInterval;
import scheddtop.collect.pool.Watchlist;
import scheddtop.diagnosis.Criteria;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.diagnosis.rule.Rules;
import scheddtop.feed.LiveMonitor;
import scheddtop.feed.ReportScheduler;
import scheddtop.sample.DaemonType;
import scheddtop.sample.NameFilter;
import scheddtop.show.terminal.Themes;
import scheddtop.store.recording.DirectoryRecorder;
import scheddtop.store.recording.Recorder;
import scheddtop.text.FileProblem;
import scheddtop.text.SettingException;
import scheddtop.text.Toml;

/** Builds what every command needs from the options and the settings, of which the options win. */
record CommandContext(
        ProcessEnvironment process, PoolOptions options, Themes themes, Settings settings, long launchedNanos) {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Duration TIMEOUT_BEYOND_DELAY = Duration.ofSeconds(5);

    /** Kept back from the timeout for the start of the JVM and for writing the answer. */
    private static final Duration MARGIN = Duration.ofMillis(200);

    private static final Duration USUAL_START = Duration.ofMillis(500);

    /** How long a command runs, and so what it puts up with in a collector that has not yet answered. */
    enum Lifetime {
        /** It may start from what a recorder has just seen. */
        ONE_ANSWER,
        BOUNDED,
        /** Someone is there to correct a wrong address. */
        SCREEN,
        UNATTENDED;

        static Lifetime ofCount(long count) {
            return count == Quantities.Repeats.ENDLESS ? UNATTENDED : BOUNDED;
        }

        Set<QueryException.Problem> outwaited() {
            return switch (this) {
                case ONE_ANSWER, BOUNDED -> Set.of();
                case SCREEN -> Set.of(QueryException.Problem.TIMED_OUT);
                case UNATTENDED ->
                    Set.of(
                            QueryException.Problem.TIMED_OUT,
                            QueryException.Problem.UNREACHABLE,
                            QueryException.Problem.HUNG_UP);
            };
        }
    }

    static CommandContext of(ProcessEnvironment process, PoolOptions options, long launchedNanos) throws ExitException {
        if (options.delay != null && !Quantities.isDelay(options.delay)) {
            throw ExitException.usage("-d must be from 0.1 to 86400 seconds");
        }
        Themes themes = new Themes(process.configDirectory().resolve("themes"));
        Path file = requireNonNullElse(options.config, process.configDirectory().resolve("config.toml"));
        try {
            return new CommandContext(
                    process,
                    options,
                    themes,
                    SettingsReader.read(
                            options.config != null || Files.exists(file) ? Toml.read(file) : List.of(), themes),
                    launchedNanos);
        } catch (SettingException e) {
            throw ExitException.usage(String.valueOf(e.getMessage()));
        }
    }

    Criteria criteria() throws ExitException {
        try {
            Expression constraint = options.constraint == null ? null : Expression.parse(options.constraint);
            return new Criteria(
                    // An alert of the user's takes the place of a built-in rule of its name, which may be younger than
                    // it.
                    Stream.concat(
                                    Rules.ALL.stream()
                                            .filter(rule -> settings.alerts().stream()
                                                    .noneMatch(
                                                            alert -> alert.id().equals(rule.id()))),
                                    settings.alerts().stream())
                            .toList(),
                    settings.thresholds(),
                    new NameFilter(options.names),
                    constraint,
                    settings.ownColumns());
        } catch (SyntaxException e) {
            throw ExitException.usage("--constraint is " + e.explanation());
        }
    }

    Watchlist watchlist() throws ExitException {
        List<String> pools = options.pools.isEmpty() && options.addresses.isEmpty() ? settings.pools() : options.pools;
        return new Watchlist(
                options.type().orElse(DaemonType.SCHEDD),
                List.copyOf(pools),
                List.copyOf(options.addresses),
                new NameFilter(options.names),
                options.transport,
                options.priorityPort,
                settings.expected(),
                settings.forgetAfter());
    }

    CondorConfig condorConfig() throws ExitException {
        try {
            return CondorConfig.load(process.environment());
        } catch (PoolException e) {
            throw ExitException.because(e);
        }
    }

    DebugLog log() throws ExitException {
        try {
            return options.log == null ? DebugLog.NONE : DebugLog.appendingTo(options.log);
        } catch (IOException e) {
            throw ExitException.because("cannot write the log " + options.log + ": " + FileProblem.of(e));
        }
    }

    /** The cadence asked for; on a screen the second sample comes early. */
    PollInterval pollInterval(boolean onScreen) {
        return new PollInterval(requireNonNullElse(options.delay, settings.delay()), options.delay != null, onScreen);
    }

    /** The cadence for a command that answers once, which must fit two samples into the time that it was given. */
    PollInterval intervalForOneReport() {
        Duration fitting = options.timeout == null
                ? settings.delay()
                : Collections.min(List.of(settings.delay(), options.timeout.dividedBy(3)));
        return new PollInterval(requireNonNullElse(options.delay, fitting), options.delay != null, false);
    }

    /** What is left of a time that counts from launch. Only under --timeout does a slow start use up more than usual. */
    Duration leftOf(Duration sinceLaunch) {
        long startNanos = System.nanoTime() - launchedNanos;
        return sinceLaunch
                .minusNanos(options.timeout != null ? startNanos : Math.min(startNanos, USUAL_START.toNanos()))
                .minus(MARGIN);
    }

    private Duration timeLeft(Duration delay) {
        return leftOf(requireNonNullElse(
                options.timeout, Collections.max(List.of(TIMEOUT, delay.plus(TIMEOUT_BEYOND_DELAY)))));
    }

    ReportScheduler scheduler(LiveMonitor monitor) {
        return new ReportScheduler(monitor, timeLeft(monitor.pool().delay()), options.timeout != null);
    }

    /** Starts polling for one answer. */
    LiveMonitor poll(PollInterval interval) throws ExitException {
        return poll(interval, null, Recorder.Cap.NONE, Lifetime.ONE_ANSWER);
    }

    /** Starts polling, and recording too if a file or a directory is given. */
    LiveMonitor poll(PollInterval interval, @Nullable Path recording, Recorder.Cap cap, Lifetime lifetime)
            throws ExitException {
        Criteria criteria = criteria();
        try {
            LivePool pool = new LivePool(watchlist(), condorConfig(), interval, log());
            pool.countAllSlots(options.allSlots);
            pool.outwait(lifetime.outwaited());
            if (options.timeout != null) {
                pool.setFirstListingWait(options.timeout.multipliedBy(4).dividedBy(5));
            }
            return new LiveMonitor(
                    pool,
                    criteria,
                    recording == null
                            ? null
                            : Files.isDirectory(recording)
                                    ? new DirectoryRecorder(recording, cap.or(DirectoryRecorder.USUAL_CAP))
                                    : new Recorder(recording, cap),
                    lifetime == Lifetime.SCREEN,
                    lifetime == Lifetime.ONE_ANSWER && recording == null && options.addresses.isEmpty()
                            ? process.recordings()
                            : Optional.empty());
        } catch (PoolException e) {
            throw ExitException.because(e);
        } catch (IOException e) {
            throw ExitException.because(
                    "cannot record to " + recording + ": " + FileProblem.of(e) + "; choose another");
        }
    }

    /** Passes on the first status of a live pool, unless there proved to be no pool to watch. */
    static PoolStatus started(LiveMonitor monitor, PoolStatus first) throws ExitException {
        return started(monitor, first, Lifetime.BOUNDED);
    }

    static PoolStatus started(LiveMonitor monitor, PoolStatus first, Lifetime lifetime) throws ExitException {
        if (monitor.startupError().isPresent()) {
            throw ExitException.because(monitor.startupError().get());
        }
        if (lifetime == Lifetime.BOUNDED
                && first.daemons().isEmpty()
                && !monitor.pool().startupError().isDone()) {
            throw ExitException.because(
                    "the collector did not answer in time; raise --timeout, or run scheddtop doctor");
        }
        return first;
    }

    /** Why a status has no figures at all; nothing if it has some. */
    static Optional<String> whyEmpty(PoolStatus poolStatus) {
        if (poolStatus.daemons().stream().anyMatch(daemon -> daemon.reading() != null)) {
            return Optional.empty();
        }
        return Optional.of(poolStatus.daemons().stream()
                .flatMap(daemon -> Stream.ofNullable(daemon.failure()))
                .findFirst()
                .map(failure -> failure.daemon() + " is " + failure.state() + ": " + failure.reason()
                        + "; run scheddtop doctor")
                .orElse(
                        !poolStatus.daemons().isEmpty()
                                ? "no daemon answered in time; raise --timeout"
                                : poolStatus.ruledOut().isEmpty()
                                        ? "the collector lists nothing to watch; check -p, or run scheddtop doctor"
                                        : "--constraint rules out every daemon; check the expression"));
    }
}
