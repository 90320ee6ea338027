package scheddtop.collect.cedar;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Connects to one daemon by the best of its addresses, and remembers which one worked. */
final class Dialer {
    private static final int CONNECT_MILLIS = 5_000;

    /** How long one of several addresses may be silent before the next is tried. */
    private static final int FIRST_TRY_MILLIS = 500;

    private final Routing routing;
    private @Nullable InetSocketAddress worked;

    Dialer(Routing routing) {
        this.routing = routing;
    }

    Socket connect(Address address, long deadlineNanos) throws QueryException {
        if (address.needsBroker()) {
            throw new QueryException(QueryException.Problem.BROKERED, "it is behind a connection broker (CCB)");
        }
        List<InetSocketAddress> attempts = candidates(address);
        int brief = attempts.size() > 1 ? attempts.size() : 0;
        String reason = "";
        for (int i = 0; i < attempts.size(); i++) {
            InetSocketAddress peer = attempts.get(i);
            try {
                Socket socket = connect(
                        peer,
                        Math.min(i < brief ? FIRST_TRY_MILLIS : CONNECT_MILLIS, Connection.millisUntil(deadlineNanos)));
                worked = peer;
                return socket;
            } catch (IOException e) {
                if (i < brief && e instanceof SocketTimeoutException) {
                    attempts.add(peer);
                }
                reason = "cannot connect to " + new Address.Endpoint(peer.getHostString(), peer.getPort()) + " ("
                        + String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT) + ")";
            }
        }
        throw new QueryException(QueryException.Problem.UNREACHABLE, reason);
    }

    private List<InetSocketAddress> candidates(Address address) throws QueryException {
        List<InetSocketAddress> resolved = new ArrayList<>();
        String reason = "ENABLE_IPV4 and ENABLE_IPV6 rule out every address of " + address;
        for (Address.Endpoint endpoint : address.endpoints()) {
            try {
                for (InetAddress host : InetAddress.getAllByName(endpoint.host())) {
                    resolved.add(new InetSocketAddress(host, endpoint.port()));
                }
            } catch (UnknownHostException e) {
                reason = "no host is named " + endpoint.host();
            }
        }
        if (resolved.size() == 1 && resolved.get(0).equals(worked)) {
            return resolved;
        }
        List<InetSocketAddress> ranked = new ArrayList<>(routing.rank(resolved));
        if (ranked.isEmpty()) {
            throw new QueryException(QueryException.Problem.UNREACHABLE, reason);
        }
        ranked.sort(Comparator.comparing(peer -> !peer.equals(worked)));
        return ranked;
    }

    private static Socket connect(InetSocketAddress peer, int millis) throws IOException {
        Socket socket = new Socket(java.net.Proxy.NO_PROXY);
        try {
            socket.setTcpNoDelay(true);
            socket.connect(peer, millis);
            return socket;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }
}
