package scheddtop.collect.condor;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.Address;
import scheddtop.collect.cedar.Client;
import scheddtop.collect.cedar.ClientSecurity;
import scheddtop.collect.cedar.Command;
import scheddtop.collect.cedar.Credentials;
import scheddtop.collect.cedar.NativeClient;
import scheddtop.collect.cedar.QueryException;

/** Makes the client for each daemon, as the configuration and the chosen transport have it. */
public final class Connector {
    private final CondorConfig config;
    private final ClientSecurity security;
    private final Transport transport;
    private final Optional<Path> tool;
    private final DebugLog log;

    public Connector(CondorConfig config, Transport transport, DebugLog log) throws PoolException {
        this.config = config;
        this.security = config.security();
        this.transport = transport;
        this.tool = config.tools().find(ToolClient.PROGRAM);
        this.log = log;
        if (transport == Transport.TOOL && tool.isEmpty()) {
            throw new PoolException(
                    "--transport tool needs " + ToolClient.PROGRAM + ", which is not on the PATH",
                    "install HTCondor, or leave the option out");
        }
    }

    public ClientSecurity security() {
        return security;
    }

    public DebugLog log() {
        return log;
    }

    public Client newClient() {
        return new LoggingClient(choose(), config.get("PRIVATE_NETWORK_NAME").orElse(""), log);
    }

    private Client choose() {
        if (transport == Transport.NATIVE || tool.isEmpty()) {
            return new NativeClient(security, config.routing());
        }
        Client throughTool = new ToolClient(config.tools(), tool.get());
        return transport == Transport.TOOL
                ? throughTool
                : new FallbackClient(new NativeClient(security, config.routing()), throughTool);
    }

    /** Reaches a daemon as this machine's private network sees it, and notes each query in the log. */
    private record LoggingClient(Client client, String privateNetwork, DebugLog log) implements Client {
        @Override
        public Credentials query(Address address, Command command, Duration timeout, Consumer<Ad> each)
                throws QueryException {
            long start = System.nanoTime();
            try {
                Credentials credentials = client.query(address.seenFrom(privateNetwork), command, timeout, each);
                note(address, command, start, credentials::toString);
                return credentials;
            } catch (QueryException e) {
                throw noted(address, command, start, e);
            }
        }

        @Override
        public boolean awaitTurn(Address address, Command command, Duration timeout, Duration wait)
                throws QueryException {
            long start = System.nanoTime();
            try {
                return client.awaitTurn(address.seenFrom(privateNetwork), command, timeout, wait);
            } catch (QueryException e) {
                throw noted(address, command, start, e);
            }
        }

        private QueryException noted(Address address, Command command, long start, QueryException failure) {
            note(address, command, start, () -> failure.problem() + ", " + failure.reason());
            return failure;
        }

        private void note(Address address, Command command, long start, Supplier<String> outcome) {
            log.note(() -> command + " at " + address + " " + address.sharedPortId() + ", "
                    + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) + " ms: " + outcome.get());
        }
    }
}
