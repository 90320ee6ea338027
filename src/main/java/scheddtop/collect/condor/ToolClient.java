package scheddtop.collect.condor;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;
import scheddtop.collect.cedar.AdType;
import scheddtop.collect.cedar.Address;
import scheddtop.collect.cedar.Allowance;
import scheddtop.collect.cedar.Client;
import scheddtop.collect.cedar.Command;
import scheddtop.collect.cedar.ConfigQuery;
import scheddtop.collect.cedar.Credentials;
import scheddtop.collect.cedar.Query;
import scheddtop.collect.cedar.QueryException;
import scheddtop.collect.cedar.QueryException.Problem;
import scheddtop.text.FileProblem;

/** Asks a daemon by running {@code condor_status}, which has every authentication method and can use a broker. */
public final class ToolClient implements Client {
    public static final String PROGRAM = "condor_status";

    private static final String ORIGIN = " # at: ";

    private final Tools tools;
    private final Path program;

    public ToolClient(Tools tools, Path program) {
        this.tools = tools;
        this.program = program;
    }

    @Override
    public synchronized Credentials query(Address address, Command command, Duration timeout, Consumer<Ad> each)
            throws QueryException {
        if (command instanceof ConfigQuery setting && canSend(setting)) {
            each.accept(setting(address, setting.name(), timeout));
            return Credentials.through(PROGRAM);
        }
        if (!(command instanceof Query query)) {
            throw new QueryException(Problem.FORBIDDEN, PROGRAM + " can ask only for a daemon's own ads");
        }
        Paragraphs ads = new Paragraphs(each);
        Tools.Outcome outcome;
        try {
            outcome = tools.run(
                    program,
                    arguments(address, query),
                    timeout,
                    query.allowance().bytes(),
                    ads);
        } catch (IOException e) {
            throw new QueryException(Problem.GARBLED, PROGRAM + " failed: " + FileProblem.of(e));
        }
        if (outcome.timedOut()) {
            throw new QueryException(
                    Problem.TIMED_OUT,
                    PROGRAM + " had no answer from " + address + " within " + timeout.toSeconds() + " s");
        }
        if (outcome.status() != 0) {
            boolean refused = isRefusal(outcome);
            throw new QueryException(
                    refused ? Problem.UNAUTHENTICATED : Problem.UNREACHABLE,
                    PROGRAM + (refused ? " was refused by " : " could not reach ") + address);
        }
        ads.accept("");
        return Credentials.through(PROGRAM);
    }

    static boolean canSend(Command command) {
        return command instanceof Query
                || (command instanceof ConfigQuery setting && setting.name().matches("\\w+"));
    }

    /** One setting, in the form of {@link ConfigQuery}'s answer. */
    private Ad setting(Address address, String name, Duration timeout) throws QueryException {
        Path reader = tools.find("condor_config_val")
                .orElseThrow(() -> new QueryException(Problem.FORBIDDEN, "condor_config_val is not installed"));
        List<String> lines = new ArrayList<>();
        Tools.Outcome outcome;
        try {
            outcome = tools.run(
                    reader,
                    List.of("-address", address.text(), "-verbose", name),
                    timeout,
                    Allowance.KEPT.bytes(),
                    lines::add);
        } catch (IOException e) {
            throw new QueryException(Problem.GARBLED, "condor_config_val failed: " + FileProblem.of(e));
        }
        if (outcome.errors().startsWith("Not defined")) {
            return Ad.EMPTY;
        }
        if (outcome.status() != 0 || lines.isEmpty() || !lines.get(0).startsWith(name + " =")) {
            throw new QueryException(
                    isRefusal(outcome) ? Problem.FORBIDDEN : Problem.UNREACHABLE,
                    "condor_config_val got no answer from " + address);
        }
        String origin = lines.stream()
                .filter(line -> line.startsWith(ORIGIN))
                .findFirst()
                .orElse(ORIGIN);
        return new AdBuilder()
                .string("Value", lines.get(0).substring(name.length() + 2).strip())
                .string("Origin", origin.substring(ORIGIN.length()))
                .build();
    }

    /** The tools' messages blame the collector or the master whichever daemon failed, so only their codes are of use. */
    private static boolean isRefusal(Tools.Outcome outcome) {
        return Stream.of("AUTHENTICATE:", "SECMAN:2010", "DENIED").anyMatch(outcome.errors()::contains);
    }

    /** Naming the daemon itself as the pool reaches it without a collector. */
    private static List<String> arguments(Address address, Query query) {
        String type = query.type() == AdType.SCHEDD_AND_SUBMITTERS
                ? "-schedd"
                : query.type() == AdType.SUBMITTER
                        ? "-submitters"
                        : "-" + query.type().name().toLowerCase(Locale.ROOT);
        List<String> arguments =
                new ArrayList<>(List.of("-pool", address.text(), type, "-long", "-constraint", query.constraint()));
        if (!query.statistics().isEmpty()) {
            arguments.addAll(List.of("-statistics", query.statistics()));
        }
        if (!query.projection().isEmpty()) {
            arguments.addAll(List.of("-attributes", String.join(",", query.projection())));
        }
        return arguments;
    }

    /** Makes an ad of each run of lines. */
    private static final class Paragraphs implements Consumer<String> {
        private final Consumer<Ad> each;
        private AdBuilder builder = new AdBuilder();

        Paragraphs(Consumer<Ad> each) {
            this.each = each;
        }

        @Override
        public void accept(String line) {
            if (!line.isBlank()) {
                builder.line(line);
            } else if (builder.size() > 0) {
                Ad ad = builder.build();
                builder = new AdBuilder(ad);
                each.accept(ad);
            }
        }
    }
}
