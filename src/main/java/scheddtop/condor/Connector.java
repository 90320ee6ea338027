package scheddtop.condor;

import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import scheddtop.cedar.Client;
import scheddtop.cedar.ClientSecurity;
import scheddtop.cedar.Credentials;
import scheddtop.cedar.NativeClient;
import scheddtop.cedar.QueryException;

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
            throw new PoolException("--transport tool needs " + ToolClient.PROGRAM
                    + ", which is not on the PATH; install HTCondor, or leave the option out");
        }
    }

    public ClientSecurity security() {
        return security;
    }

    public Client newClient() {
        Client client = choose();
        String privateNetwork = config.get("PRIVATE_NETWORK_NAME").orElse("");
        return (address, query, timeout, each) -> {
            long start = System.nanoTime();
            Supplier<String> asked = () -> query.type() + " at " + address + " " + address.sharedPortId() + ", "
                    + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) + " ms: ";
            try {
                Credentials credentials = client.query(address.seenFrom(privateNetwork), query, timeout, each);
                log.note(() -> asked.get() + credentials);
                return credentials;
            } catch (QueryException e) {
                log.note(() -> asked.get() + e.problem() + ", " + e.reason());
                throw e;
            }
        };
    }

    private Client choose() {
        if (transport == Transport.NATIVE || tool.isEmpty()) {
            return new NativeClient(security);
        }
        Client throughTool = new ToolClient(config.tools(), tool.get());
        return transport == Transport.TOOL ? throughTool : new FallbackClient(new NativeClient(security), throughTool);
    }
}
