package scheddtop.feed;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.QueryException;
import scheddtop.collect.condor.CondorConfig;
import scheddtop.collect.condor.DebugLog;
import scheddtop.collect.condor.PoolException;
import scheddtop.collect.condor.Transport;
import scheddtop.collect.pool.LivePool;
import scheddtop.collect.pool.PollInterval;
import scheddtop.collect.pool.Watchlist;
import scheddtop.sample.DaemonType;
import scheddtop.sample.NameFilter;
import scheddtop.store.recording.Archive;
import scheddtop.store.recording.DirectoryRecorder;
import scheddtop.store.recording.RecordingDirectory;
import scheddtop.support.Captures;
import scheddtop.support.Eventually;
import scheddtop.support.FakeDaemon;
import scheddtop.support.Run;

class LiveMonitorTest {
    @TempDir
    Path directory;

    private final AtomicLong clockError = new AtomicLong();

    private LivePool poolAt(FakeDaemon collector) throws PoolException {
        Watchlist watchlist = new Watchlist(
                DaemonType.SCHEDD,
                List.of(collector.address()),
                List.of(),
                new NameFilter(List.of()),
                Transport.NATIVE,
                false,
                List.of(),
                Watchlist.FORGET_AFTER);
        return new LivePool(
                watchlist,
                CondorConfig.load(Run.BARE),
                new PollInterval(Duration.ofMillis(100), true, false),
                DebugLog.NONE,
                () -> System.currentTimeMillis() + clockError.get());
    }

    private static Ad listed(FakeDaemon schedd) {
        return Captures.with(Captures.ad("25-idle/after.ad"), "MyAddress = \"" + schedd.address() + "\"");
    }

    private static FakeDaemon schedd() {
        AtomicInteger polls = new AtomicInteger();
        return FakeDaemon.answering(() -> List.of(Captures.repeated(
                Captures.ad("25-idle/before.ad"), Captures.ad("25-idle/after.ad"), polls.incrementAndGet())));
    }

    private static void awaitFreshSample(LiveMonitor monitor, LongSupplier wall) {
        Eventually.check(() -> assertThat(monitor.poolStatus().daemons())
                .anyMatch(daemon ->
                        daemon.interval() != null && Math.abs(daemon.reading().time() - wall.getAsLong()) < 5_000));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, -3})
    void aCorrectedClockIsFollowed(int hoursOff) throws Exception {
        clockError.set(Duration.ofHours(hoursOff).toMillis());
        try (FakeDaemon schedd = schedd();
                FakeDaemon collector = FakeDaemon.answering(() -> List.of(listed(schedd)));
                LiveMonitor monitor = new LiveMonitor(
                        poolAt(collector),
                        Captures.criteria(),
                        new DirectoryRecorder(directory, DirectoryRecorder.USUAL_CAP),
                        false)) {
            awaitFreshSample(monitor, () -> System.currentTimeMillis() + clockError.get());

            clockError.set(0);

            awaitFreshSample(monitor, System::currentTimeMillis);
        }
        Archive archive = new RecordingDirectory(directory).open(0);
        assertThat(Duration.ofMillis(archive.end() - archive.start()))
                .isBetween(Duration.ofMinutes(178), Duration.ofMinutes(182));
    }

    @Test
    void aSilentCollectorIsWaitedFor() throws Exception {
        CountDownLatch silence = new CountDownLatch(1);
        try (FakeDaemon schedd = schedd();
                FakeDaemon collector = new FakeDaemon(out -> {
                    silence.await();
                    out.write(FakeDaemon.packet(
                            true,
                            FakeDaemon.adsMessage(
                                    List.of(listed(schedd).toString().lines().toList()))));
                })) {
            LivePool pool = poolAt(collector);
            pool.setFirstListingWait(Duration.ofMillis(100));
            pool.outwait(Set.of(QueryException.Problem.TIMED_OUT));
            try (LiveMonitor monitor = new LiveMonitor(pool, Captures.criteria(), null, false)) {
                assertThat(pool.startupError().get()).isEmpty();
                assertThat(monitor.problems()).singleElement().asString().endsWith("trying again");

                silence.countDown();

                awaitFreshSample(monitor, System::currentTimeMillis);
                Eventually.check(() -> assertThat(monitor.problems()).isEmpty());
            }
        }
    }
}
