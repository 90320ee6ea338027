package scheddtop.collect.cedar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.InetAddress;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a daemon listens: a "sinful string" such as {@code <192.0.2.1:9618?sock=schedd_41>}, or a plain host and port.
 *
 * @param text the address in the form that HTCondor's tools accept
 * @param endpoints those that may be tried, in the daemon's own order
 */
public record Address(String text, Endpoint main, Map<String, String> parameters, List<Endpoint> endpoints) {
    public static final int DEFAULT_PORT = 9618;
    private static final Pattern HOST_AND_PORT = Pattern.compile("(?:\\[([\\w:.%]+)]|(\\w[\\w.-]*))(?::(\\d{1,5}))?");
    private static final Pattern BARE_IPV6 = Pattern.compile("[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*");

    public record Endpoint(String host, int port) {
        boolean isIpv6() {
            return host.contains(":");
        }

        @Override
        public String toString() {
            return (isIpv6() ? "[" + host + "]" : host) + ":" + port;
        }
    }

    /** Reads an address, or gives nothing if the text is not one. */
    public static Optional<Address> parse(String given) {
        return parse(given, DEFAULT_PORT);
    }

    /** The same, with the port to use where the text gives none. */
    public static Optional<Address> parse(String given, int defaultPort) {
        String text = given.strip();
        String[] parts = (text.startsWith("<") && text.endsWith(">") ? text.substring(1, text.length() - 1) : text)
                .split("\\?", 2);
        Map<String, String> parameters = new HashMap<>();
        try {
            for (String parameter : parts.length > 1 ? parts[1].split("&") : new String[0]) {
                String[] pair = parameter.split("=", 2);
                parameters.put(pair[0], pair.length > 1 ? URLDecoder.decode(pair[1].replace("+", "%2B"), UTF_8) : "");
            }
        } catch (IllegalArgumentException badEscape) {
            return Optional.empty();
        }
        return endpoint(parts[0], defaultPort).map(main -> of(text, main, parameters));
    }

    private static Optional<Endpoint> endpoint(String text, int defaultPort) {
        Matcher parts = HOST_AND_PORT.matcher(BARE_IPV6.matcher(text).matches() ? "[" + text + "]" : text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        int port = parts.group(3) == null ? defaultPort : Integer.parseInt(parts.group(3));
        return port > 0xFFFF
                ? Optional.empty()
                : Optional.of(new Endpoint(requireNonNullElse(parts.group(1), parts.group(2)), port));
    }

    /** Listed endpoints replace the main one. */
    private static Address of(String text, Endpoint main, Map<String, String> parameters) {
        List<Endpoint> listed = Arrays.stream(
                        parameters.getOrDefault("addrs", "").split("\\+"))
                .flatMap(item -> endpoint(item.replace('-', ':'), DEFAULT_PORT).stream())
                .toList();
        return new Address(text, main, Map.copyOf(parameters), listed.isEmpty() ? List.of(main) : listed);
    }

    /** The daemon's name behind a shared port; empty if it has a port of its own. */
    public String sharedPortId() {
        return parameter("sock");
    }

    /** Whether two addresses lead to one daemon, however they are spelled. */
    public boolean isSameDaemonAs(Address other) {
        return main.equals(other.main)
                && sharedPortId().equals(other.sharedPortId())
                && parameter("CCBID").equals(other.parameter("CCBID"));
    }

    /** Whether the daemon listens on one of this machine's own addresses. One behind a broker may be another network's too. */
    public boolean isOnThisMachine() {
        try {
            return FsAuthenticator.isLocal(InetAddress.getByName(main.host()))
                    && (!hasBroker()
                            || firstLabel(hostName())
                                    .equalsIgnoreCase(firstLabel(
                                            InetAddress.getLocalHost().getHostName())));
        } catch (IOException unknown) {
            return false;
        }
    }

    /** The name that the daemon's certificate must bear. */
    public String hostName() {
        return parameters.getOrDefault("alias", main.host());
    }

    /** Whether the daemon takes no inbound connections, and can be reached only through a connection broker. */
    public boolean needsBroker() {
        return hasBroker() && !isOnThisMachine();
    }

    private boolean hasBroker() {
        return !parameter("CCBID").isEmpty();
    }

    private static String firstLabel(String host) {
        return host.split("\\.", 2)[0];
    }

    /** The address as seen from a private network: a daemon in the same one is reached directly. */
    public Address seenFrom(String privateNetwork) {
        if (privateNetwork.isEmpty() || !privateNetwork.equals(parameter("PrivNet"))) {
            return this;
        }
        Map<String, String> direct = new HashMap<>(parameters);
        direct.remove("CCBID");
        Optional<Address> inside = parse(parameter("PrivAddr"));
        inside.ifPresent(address -> {
            direct.remove("addrs");
            direct.putAll(address.parameters);
        });
        return of(text, inside.map(Address::main).orElse(main), direct);
    }

    private String parameter(String name) {
        return parameters.getOrDefault(name, "");
    }

    @Override
    public String toString() {
        return main.toString();
    }
}
