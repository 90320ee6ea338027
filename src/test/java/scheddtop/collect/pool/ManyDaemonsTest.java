package scheddtop.collect.pool;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import scheddtop.classad.Ad;
import scheddtop.support.Captures;
import scheddtop.support.FakeDaemon;
import scheddtop.support.Run;

class ManyDaemonsTest {
    @Test
    void fiftyHungAmongTwoHundredGetOneQueryEachWhileTheRestGoOn() throws IOException {
        List<FakeDaemon> daemons = new ArrayList<>();
        List<Ad> listing = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            Ad ad = Captures.with(Ad.EMPTY, "MyType = \"Scheduler\"", "Name = \"ap" + i + "\"");
            AtomicInteger polls = new AtomicInteger();
            daemons.add(
                    i % 4 == 0
                            ? new FakeDaemon(out -> Thread.sleep(60_000))
                            : FakeDaemon.answering(
                                    () -> List.of(Captures.with(ad, "DCSelectWaittime = " + polls.incrementAndGet()))));
            listing.add(Captures.with(ad, "MyAddress = \"" + daemons.get(i).address() + "\""));
        }
        try (FakeDaemon collector = FakeDaemon.answering(() -> listing)) {
            JsonNode last = Run.of("-p", collector.address(), "-d", "0.5", "--count", "4", "--format", "json")
                    .reports()
                    .get(3);
            for (JsonNode daemon : last.get("daemons")) {
                int i = Integer.parseInt(daemon.get("name").asText().substring(2));
                assertThat(daemon.get("state").asText()).isEqualTo(i % 4 == 0 ? "unresponsive" : "ok");
                assertThat(daemons.get(i).connections()).isBetween(i % 4 == 0 ? 1 : 5, i % 4 == 0 ? 1 : 100);
            }
            assertThat(last.get("daemons")).hasSize(200);
        } finally {
            for (FakeDaemon daemon : daemons) {
                daemon.close();
            }
        }
    }

    @Test
    void aDaemonThatCannotBeAskedIsShownFromTheCollectorsCopyWithTheReason() throws IOException {
        try (FakeDaemon schedd = FakeDaemon.answering(List::of)) {
            String brokered = schedd.address().replace(">", "?CCBID=1>");
            Ad copy = Captures.with(
                    Ad.EMPTY,
                    "MyType = \"Scheduler\"",
                    "Name = \"ap1\"",
                    "TotalIdleJobs = 42",
                    "MyAddress = \"" + brokered + "\"");
            try (FakeDaemon collector = FakeDaemon.answering(() -> List.of(copy))) {
                JsonNode daemon = Run.of("-p", collector.address(), "-d", "0.2", "--format", "json")
                        .daemon();
                assertThat(daemon.get("source").asText()).isEqualTo("collector");
                assertThat(daemon.get("reason").asText()).contains("broker");
                assertThat(daemon.at("/jobs/idle").asInt()).isEqualTo(42);
                assertThat(schedd.connections()).isZero();
            }
        }
    }
}
