package scheddtop.collect.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.Address;
import scheddtop.collect.cedar.Client;
import scheddtop.collect.cedar.ConfigQuery;
import scheddtop.collect.cedar.QueryException;
import scheddtop.collect.condor.Transport;
import scheddtop.sample.DaemonType;
import scheddtop.sample.NameFilter;
import scheddtop.support.Captures;

class PollerTest {
    @Test
    void retiringFailsTheRequestsThatWait() {
        Watchlist watchlist = new Watchlist(
                DaemonType.SCHEDD,
                List.of(),
                List.of(),
                new NameFilter(List.of()),
                Transport.NATIVE,
                false,
                List.of(),
                Watchlist.FORGET_AFTER);
        Client down = (address, command, timeout, each) -> {
            throw new QueryException(QueryException.Problem.UNREACHABLE, "it is down");
        };
        Poller poller = new Poller(
                Captures.AP1,
                true,
                Address.parse("127.0.0.1").orElseThrow(),
                new DaemonQuery(down, watchlist),
                new PollInterval(Duration.ofSeconds(1), true, false),
                () -> 1,
                sample -> {});
        poller.wasListed();
        poller.work(address -> address);
        CompletableFuture<List<Ad>> queued = poller.ask(new ConfigQuery("SPOOL"));

        assertThat(poller.retireIfGoneBefore(2)).isTrue();

        assertThat(queued).isCompletedExceptionally();
        assertThat(poller.ask(new ConfigQuery("SPOOL"))).isCompletedExceptionally();
    }
}
