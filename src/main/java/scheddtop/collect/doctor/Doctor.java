package scheddtop.collect.doctor;

import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import scheddtop.classad.Ad;
import scheddtop.classad.Release;
import scheddtop.collect.cedar.Address;
import scheddtop.collect.cedar.Client;
import scheddtop.collect.cedar.ClientSecurity;
import scheddtop.collect.cedar.Credentials;
import scheddtop.collect.cedar.QueryException;
import scheddtop.collect.condor.CondorConfig;
import scheddtop.collect.condor.Connector;
import scheddtop.collect.condor.DebugLog;
import scheddtop.collect.condor.PoolException;
import scheddtop.collect.condor.ToolClient;
import scheddtop.collect.pool.CentralManager;
import scheddtop.collect.pool.DaemonQuery;
import scheddtop.collect.pool.LocalSchedd;
import scheddtop.collect.pool.Replicas;
import scheddtop.collect.pool.Threads;
import scheddtop.collect.pool.Watchlist;
import scheddtop.sample.DaemonType;

/** Walks through each step of reaching a pool, and says for the one that fails what to change. */
public final class Doctor {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final int AT_ONCE = 32;

    public enum Result {
        OK,
        /** It works, with less than it might. */
        NOTE,
        FAIL
    }

    /** One step for one subject, which is the configuration, a pool or a daemon. */
    public record Step(String subject, String name, Result result, String finding, String remedy) {}

    private final Watchlist watchlist;
    private final Consumer<Step> steps;

    private Doctor(Watchlist watchlist, Consumer<Step> steps) {
        this.watchlist = watchlist;
        this.steps = steps;
    }

    public static void run(Watchlist watchlist, Map<String, String> environment, DebugLog log, Consumer<Step> steps)
            throws InterruptedException {
        try {
            new Doctor(watchlist, steps).examine(CondorConfig.load(environment), log);
        } catch (PoolException e) {
            steps.accept(new Step("This machine", "configuration", Result.FAIL, e.problem(), e.remedy()));
        }
    }

    private void examine(CondorConfig config, DebugLog log) throws PoolException, InterruptedException {
        Connector connector = new Connector(config, watchlist.transport(), log);
        ClientSecurity security = connector.security();
        steps.accept(new Step("This machine", "configuration", Result.OK, config.origin(), ""));
        steps.accept(new Step(
                "This machine",
                "security",
                Result.OK,
                ("authentication " + security.authentication() + ", encryption " + security.encryption())
                                .toLowerCase(Locale.ROOT)
                        + "; methods " + String.join(",", security.methods()) + "; tokens in "
                        + security.tokenDirectory(),
                ""));

        Map<Address, String> daemons = new LinkedHashMap<>();
        watchlist.parsedAddresses().forEach(address -> daemons.put(address, ""));
        List<Replicas> pools = Replicas.of(watchlist, config, connector);
        if (pools.isEmpty() && daemons.isEmpty()) {
            throw new PoolException("no pool is configured", "name one with -p HOST, or set COLLECTOR_HOST");
        }
        for (Replicas pool : pools) {
            list(pool, daemons, config);
        }
        if (daemons.isEmpty()) {
            new LocalSchedd(watchlist, config).standIn().ifPresent(local -> daemons.put(local, ""));
        }
        ExecutorService workers = Executors.newFixedThreadPool(AT_ONCE, work -> Threads.daemon("checkup", work));
        daemons.entrySet().stream()
                .map(daemon -> CompletableFuture.supplyAsync(
                        () -> poll(connector.newClient(), daemon.getKey(), daemon.getValue()), workers))
                .toList()
                .forEach(result -> result.join().forEach(steps));
        workers.shutdown();
    }

    private void list(Replicas pool, Map<Address, String> daemons, CondorConfig config) throws InterruptedException {
        String subject = "Pool " + pool.name();
        try {
            Replicas.Answer answer = pool.list(watchlist.listing(), Replicas.LISTING_WAIT);
            List<String> names =
                    answer.ads().stream().map(watchlist.type()::nameIn).toList();
            steps.accept(new Step(
                    subject,
                    "collector",
                    Result.OK,
                    "lists " + names.size() + " " + watchlist.type() + (names.size() == 1 ? "" : "s"),
                    ""));
            steps.accept(new Step(subject, "security", Result.OK, describe(answer.credentials()), ""));
            watchlist
                    .names()
                    .mismatch(names, watchlist.type().noun())
                    .or(() -> names.isEmpty() ? Optional.of("there is nothing to watch") : Optional.empty())
                    .ifPresent(mismatch -> steps.accept(new Step(
                            subject,
                            "names",
                            Result.FAIL,
                            mismatch,
                            "check -n, and that the daemons report to this collector")));
            answer.ads().stream()
                    .filter(ad -> watchlist.names().accepts(watchlist.type().nameIn(ad)))
                    .sorted(Comparator.comparing(watchlist.type()::nameIn))
                    .forEach(ad -> Address.parse(ad.string("MyAddress"))
                            .ifPresent(address ->
                                    daemons.put(address, watchlist.type().nameIn(ad))));
            if (watchlist.type() == DaemonType.SCHEDD) {
                steps.accept(NegotiatorStep.of(subject, CentralManager.after(answer, pool), config));
            }
        } catch (QueryException e) {
            steps.accept(failure(subject, "collector", e));
        }
    }

    private List<Step> poll(Client client, Address address, String name) {
        String subject = name.isEmpty() ? address.text() : name;
        try {
            DaemonQuery.Answer answer = new DaemonQuery(client, watchlist).statistics(address, name, TIMEOUT);
            return List.of(
                    new Step(
                            subject,
                            "connection",
                            Result.OK,
                            address + " answered in " + Math.round(answer.seconds() * 1000) + " ms",
                            ""),
                    new Step(subject, "security", Result.OK, describe(answer.credentials()), ""),
                    statistics(subject, answer.ad()));
        } catch (QueryException e) {
            return e.problem().isRefusal()
                    ? List.of(
                            new Step(subject, "connection", Result.OK, address + " answers", ""),
                            failure(subject, "security", e))
                    : List.of(failure(subject, "connection", e));
        }
    }

    private static Step failure(String subject, String step, QueryException e) {

        return new Step(
                subject,
                e.problem().isRefusal() ? "security" : step,
                Result.FAIL,
                e.reason(),
                e.problem().remedy());
    }

    private static Step statistics(String subject, Ad ad) {
        if (!ad.has("DCSelectWaittime")) {
            return new Step(
                    subject,
                    "statistics",
                    Result.FAIL,
                    "its ad has no runtime statistics",
                    "set STATISTICS_TO_PUBLISH = DC:2 in its configuration");
        }
        Optional<Release> release = Release.in(ad.string("CondorVersion"));
        String finding = ad.size() + " attributes"
                + release.map(known -> " from HTCondor " + known).orElse("");
        return release.filter(known -> known.isBefore(24, 3)).isPresent()
                ? new Step(
                        subject,
                        "statistics",
                        Result.NOTE,
                        finding + ", which does not time commands by user",
                        "HTCondor 24.3 and later say who is behind a load")
                : new Step(subject, "statistics", Result.OK, finding, "");
    }

    private static String describe(Credentials credentials) {
        if (credentials.method().equals(ToolClient.PROGRAM)) {
            return "through " + ToolClient.PROGRAM + ", which does not say as whom";
        }
        String who = credentials.method().isEmpty()
                ? "not authenticated, known as "
                : "authenticated by " + credentials.method() + " as ";
        return who
                + (credentials.user().isEmpty() ? "nobody" : credentials.user())
                + (credentials.encrypted() ? ", encrypted with AES" : ", not encrypted");
    }
}
