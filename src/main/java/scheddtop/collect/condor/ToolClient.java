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
import scheddtop.collect.cedar.Client;
import scheddtop.collect.cedar.Command;
import scheddtop.collect.cedar.Credentials;
import scheddtop.collect.cedar.Query;
import scheddtop.collect.cedar.QueryException;
import scheddtop.collect.cedar.QueryException.Problem;
import scheddtop.text.FileProblem;

/** Asks a daemon by running {@code condor_status}, which has every authentication method and can use a broker. */
public final class ToolClient implements Client {
    public static final String PROGRAM = "condor_status";

    private final Tools tools;
    private final Path program;

    public ToolClient(Tools tools, Path program) {
        this.tools = tools;
        this.program = program;
    }

    @Override
    public synchronized Credentials query(Address address, Command command, Duration timeout, Consumer<Ad> each)
            throws QueryException {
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
            // Its messages blame the collector whichever daemon failed, so only their codes are of use.
            boolean refused =
                    Stream.of("AUTHENTICATE:", "SECMAN:2010", "DENIED").anyMatch(outcome.errors()::contains);
            throw new QueryException(
                    refused ? Problem.UNAUTHENTICATED : Problem.UNREACHABLE,
                    PROGRAM + (refused ? " was refused by " : " could not reach ") + address);
        }
        ads.accept("");
        return Credentials.through(PROGRAM);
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
