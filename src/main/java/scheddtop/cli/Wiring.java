package scheddtop.cli;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.expr.Expression;
import scheddtop.classad.expr.SyntaxException;
import scheddtop.diagnosis.Assessment;
import scheddtop.diagnosis.Criteria;
import scheddtop.diagnosis.rule.Rules;
import scheddtop.feed.Inbox;
import scheddtop.feed.Rounds;
import scheddtop.pool.Cadence;
import scheddtop.pool.CondorConfig;
import scheddtop.pool.DebugLog;
import scheddtop.pool.LivePool;
import scheddtop.pool.PoolException;
import scheddtop.pool.Watchlist;
import scheddtop.recording.Recorder;
import scheddtop.sample.DaemonType;
import scheddtop.sample.NameFilter;
import scheddtop.terminal.Themes;
import scheddtop.text.FileProblem;
import scheddtop.text.SettingException;
import scheddtop.text.Toml;

/** Builds what every command needs from the options and the settings, of which the options win. */
record Wiring(Host host, PoolOptions options, Themes themes, Settings settings) {
    static Wiring of(Host host, PoolOptions options) throws Stop {
        if (options.delay != null && !Quantities.isDelay(options.delay)) {
            throw Stop.usage("-d must be from 0.1 to 86400 seconds");
        }
        Themes themes = new Themes(host.configDirectory().resolve("themes"));
        Path file = requireNonNullElse(options.config, host.configDirectory().resolve("config.toml"));
        try {
            return new Wiring(
                    host,
                    options,
                    themes,
                    SettingsReader.read(
                            options.config != null || Files.exists(file) ? Toml.read(file) : List.of(), themes));
        } catch (SettingException e) {
            throw Stop.usage(String.valueOf(e.getMessage()));
        }
    }

    Criteria criteria() throws Stop {
        try {
            Expression constraint = options.constraint == null ? null : Expression.parse(options.constraint);
            return new Criteria(
                    Stream.concat(Rules.ALL.stream(), settings.alerts().stream())
                            .toList(),
                    settings.thresholds(),
                    new NameFilter(options.names),
                    constraint,
                    settings.ownColumns());
        } catch (SyntaxException e) {
            throw Stop.usage("--constraint is " + e.explanation());
        }
    }

    Watchlist watchlist() throws Stop {
        List<String> pools = options.pools.isEmpty() && options.addresses.isEmpty() ? settings.pools() : options.pools;
        return new Watchlist(
                options.type().orElse(DaemonType.SCHEDD),
                List.copyOf(pools),
                List.copyOf(options.addresses),
                new NameFilter(options.names),
                options.transport,
                options.priorityPort);
    }

    CondorConfig condorConfig() throws Stop {
        try {
            return CondorConfig.load(host.environment());
        } catch (PoolException e) {
            throw Stop.because(e);
        }
    }

    DebugLog log() throws Stop {
        try {
            return options.log == null ? DebugLog.NONE : DebugLog.appendingTo(options.log);
        } catch (IOException e) {
            throw Stop.because("cannot write the log " + options.log + ": " + FileProblem.of(e));
        }
    }

    /** The cadence asked for; on a screen the second sample comes early. */
    Cadence cadence(boolean onScreen) {
        return new Cadence(requireNonNullElse(options.delay, settings.delay()), options.delay != null, onScreen);
    }

    Inbox poll(Cadence cadence) throws Stop {
        return poll(cadence, null, Recorder.Cap.NONE);
    }

    /** Starts polling, and recording too if a file is given. */
    Inbox poll(Cadence cadence, @Nullable Path recording, Recorder.Cap cap) throws Stop {
        try {
            LivePool pool = new LivePool(watchlist(), condorConfig(), cadence, log());
            pool.countAllSlots(options.allSlots);
            return new Inbox(pool, recording == null ? null : new Recorder(recording, cap));
        } catch (PoolException e) {
            throw Stop.because(e);
        } catch (IOException e) {
            throw Stop.because("cannot record to " + recording + ": " + FileProblem.of(e) + "; choose another file");
        }
    }

    /** The first assessment of a live pool. */
    static Assessment first(Inbox inbox, Rounds rounds, Optional<Duration> limit) throws Stop, InterruptedException {
        Assessment assessment = rounds.first(limit);
        if (inbox.obstacle().isPresent()) {
            throw Stop.because(inbox.obstacle().get());
        }
        return assessment;
    }

    /** Why an assessment has no figures at all; nothing if it has some. */
    static Optional<String> emptiness(Assessment assessment) {
        if (assessment.daemons().stream().anyMatch(daemon -> daemon.reading() != null)) {
            return Optional.empty();
        }
        return Optional.of(assessment.daemons().stream()
                .flatMap(daemon -> Stream.ofNullable(daemon.failure()))
                .findFirst()
                .map(failure -> failure.daemon() + " is " + failure.state() + ": " + failure.reason()
                        + "; run scheddtop doctor")
                .orElse(
                        assessment.ruledOut().isEmpty()
                                ? "the collector lists nothing to watch; check -p, or run scheddtop doctor"
                                : "--constraint rules out every daemon; check the expression"));
    }
}
