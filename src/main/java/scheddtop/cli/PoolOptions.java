package scheddtop.cli;

import static picocli.CommandLine.ScopeType.INHERIT;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import scheddtop.collect.condor.Transport;
import scheddtop.sample.DaemonType;

/** The options that every command takes: what to watch and how to reach it. */
final class PoolOptions {
    @Option(
            names = {"-p", "--pool", "-pool"},
            paramLabel = "HOST",
            scope = INHERIT,
            description = "A pool's collector, as HOST[:PORT]; repeatable. Default: HTCondor's own configuration.")
    List<String> pools = new ArrayList<>();

    @Option(
            names = {"-n", "--name", "-name"},
            paramLabel = "NAME",
            scope = INHERIT,
            description =
                    "Only this daemon: a full name, its part before the @ or the first dot, or a glob; repeatable.")
    List<String> names = new ArrayList<>();

    @Option(
            names = {"-d", "--delay"},
            paramLabel = "SECONDS",
            scope = INHERIT,
            converter = Quantities.Span.class,
            description = "Time between samples. Default: 5.")
    @Nullable
    Duration delay;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            scope = INHERIT,
            hidden = true,
            converter = Quantities.Span.class,
            description =
                    "The most that a first report may take from launch. Default: 10 of waiting, or the delay plus 5.")
    @Nullable
    Duration timeout;

    @Option(
            names = "--user",
            paramLabel = "NAME",
            scope = INHERIT,
            description = "One person's share of every access point; with pick, their own limits count.")
    @Nullable
    String user;

    @Option(
            names = "--constraint",
            paramLabel = "EXPR",
            scope = INHERIT,
            description = "Only schedds whose ad satisfies this ClassAd expression.")
    @Nullable
    String constraint;

    @Option(
            names = "--addr",
            paramLabel = "SINFUL",
            scope = INHERIT,
            hidden = true,
            description = "A schedd by its address, with no collector; repeatable.")
    List<String> addresses = new ArrayList<>();

    @Option(
            names = "--transport",
            paramLabel = "HOW",
            scope = INHERIT,
            hidden = true,
            description = "native, tool (run condor_status), or auto: native, and the tool where only that works.")
    Transport transport = Transport.AUTO;

    @Option(
            names = "--priority-port",
            scope = INHERIT,
            hidden = true,
            description = "Reach the local schedd by its priority port, as condor_sos does. For emergencies.")
    boolean priorityPort;

    @Option(
            names = "--slots",
            scope = INHERIT,
            hidden = true,
            description = "Count all the pool's slots now and then, even while the pool view is closed.")
    boolean allSlots;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            scope = INHERIT,
            hidden = true,
            description = "Read the settings from this file.")
    @Nullable
    Path config;

    @Option(
            names = "--log",
            paramLabel = "FILE",
            scope = INHERIT,
            hidden = true,
            description = "Append a line for each query to this file. It holds no ads and no secrets.")
    @Nullable
    Path log;

    @Option(
            names = {"--schedd", "-schedd"},
            scope = INHERIT,
            hidden = true,
            description = "Watch schedds, as by default.")
    boolean schedd;

    @Option(
            names = {"--collector", "-collector"},
            scope = INHERIT,
            hidden = true,
            description = "Watch collectors.")
    boolean collector;

    @Option(
            names = {"--negotiator", "-negotiator"},
            scope = INHERIT,
            hidden = true,
            description = "Watch negotiators.")
    boolean negotiator;

    @Option(
            names = {"--startd", "-startd"},
            scope = INHERIT,
            hidden = true,
            description = "Watch startds.")
    boolean startd;

    @Option(
            names = {"--master", "-master"},
            scope = INHERIT,
            hidden = true,
            description = "Watch masters.")
    boolean master;

    /** The type of daemon that was asked for, if one was. */
    Optional<DaemonType> type() throws ExitException {
        List<DaemonType> chosen = Map.of(
                        DaemonType.SCHEDD,
                        schedd,
                        DaemonType.COLLECTOR,
                        collector,
                        DaemonType.NEGOTIATOR,
                        negotiator,
                        DaemonType.STARTD,
                        startd,
                        DaemonType.MASTER,
                        master)
                .entrySet()
                .stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .toList();
        if (chosen.size() > 1) {
            throw ExitException.usage("give only one of --schedd, --collector, --negotiator, --startd and --master");
        }
        return chosen.stream().findFirst();
    }
}
