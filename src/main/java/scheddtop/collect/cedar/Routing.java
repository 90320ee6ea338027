package scheddtop.collect.cedar;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Comparator;
import java.util.List;

/**
 * Which of a daemon's addresses to try, and in what order, by HTCondor's rules.
 *
 * @param preferIpv4 whether IPv4 leads among addresses of equal reach; otherwise the daemon's own order holds
 */
public record Routing(boolean ipv4, boolean ipv6, boolean preferIpv4) {
    public static final Routing DEFAULT = new Routing(true, true, true);

    /** Public addresses come before private ones, and those before link-local and loopback ones. */
    List<InetSocketAddress> rank(List<InetSocketAddress> candidates) {
        return candidates.stream()
                .filter(candidate -> candidate.getAddress() instanceof Inet6Address ? ipv6 : ipv4)
                .sorted(Comparator.comparing(
                        InetSocketAddress::getAddress,
                        Comparator.comparingInt(Routing::narrowness)
                                .thenComparing(host -> preferIpv4 && host instanceof Inet6Address)))
                .toList();
    }

    private static int narrowness(InetAddress host) {
        if (host.isLinkLocalAddress()) {
            return host instanceof Inet6Address ? 4 : 2;
        }
        boolean uniqueLocal = host instanceof Inet6Address && (host.getAddress()[0] & 0xFE) == 0xFC;
        return host.isLoopbackAddress() ? 3 : host.isSiteLocalAddress() || uniqueLocal ? 1 : 0;
    }
}
