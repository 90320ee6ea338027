package scheddtop.collect.cedar;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest {
    private static Address of(String text) {
        return Address.parse(text).orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({
        "cm.example.org,cm.example.org:9618",
        "cm:1234?sock=collector,cm:1234",
        "[2001:db8::1]:99,[2001:db8::1]:99",
        "2001:db8::1,[2001:db8::1]:9618",
        "<192.0.2.1:7?noUDP>,192.0.2.1:7"
    })
    void readsEachSpelling(String text, String endpoint) {
        assertThat(of(text)).hasToString(endpoint);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-help", "cm:99999", "cm:port", "a b", "<cm?x=%zz>"})
    void refusesWhatIsNoAddress(String text) {
        assertThat(Address.parse(text)).isEmpty();
    }

    @Test
    void listedEndpointsReplaceTheFirst() {
        Address address =
                of("<192.0.2.9:1?addrs=[2001-db8--1]-9618+192.0.2.1-9618&alias=ap.example.org&sock=schedd_41>");
        assertThat(address.endpoints()).map(Object::toString).containsExactly("[2001:db8::1]:9618", "192.0.2.1:9618");
        assertThat(address.hostName()).isEqualTo("ap.example.org");
        assertThat(address.sharedPortId()).isEqualTo("schedd_41");
    }

    @Test
    void onlyItsOwnPrivateNetworkReachesADaemonWithoutTheBroker() {
        Address address = of(
                "<192.0.2.1:9618?CCBID=192.0.2.2:9618%231&PrivNet=site&PrivAddr=%3c192.0.2.3:4000%3fsock%3ds1%3e&addrs=192.0.2.1-9618>");
        assertThat(address.seenFrom("other").needsBroker()).isTrue();
        assertThat(address.seenFrom("site").needsBroker()).isFalse();
        assertThat(address.seenFrom("site").endpoints()).map(Object::toString).containsExactly("192.0.2.3:4000");
        assertThat(address.seenFrom("site").sharedPortId()).isEqualTo("s1");
    }

    @ParameterizedTest
    @CsvSource({
        "true,true,true,192.0.2.1 2001:db8::1 10.0.0.1 127.0.0.1",
        "true,true,false,2001:db8::1 192.0.2.1 10.0.0.1 127.0.0.1",
        "false,true,true,2001:db8::1",
        "true,false,false,192.0.2.1 10.0.0.1 127.0.0.1"
    })
    void addressesAreRankedAsHtcondorRanksThem(boolean ipv4, boolean ipv6, boolean preferIpv4, String expected) {
        Function<String, List<InetSocketAddress>> hosts = list -> Stream.of(list.split(" "))
                .map(host -> new InetSocketAddress(host, 9618))
                .toList();
        assertThat(new Routing(ipv4, ipv6, preferIpv4).rank(hosts.apply("127.0.0.1 10.0.0.1 2001:db8::1 192.0.2.1")))
                .isEqualTo(hosts.apply(expected));
    }
}
