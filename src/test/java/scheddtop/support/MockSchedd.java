package scheddtop.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.Address;
import scheddtop.collect.cedar.Command;
import scheddtop.collect.cedar.QueryException;
import scheddtop.collect.evidence.EvidenceSource;
import scheddtop.collect.evidence.Faults;
import scheddtop.collect.evidence.Requests;
import scheddtop.collect.pool.CentralManager;
import scheddtop.collect.pool.DaemonAccess;
import scheddtop.diagnosis.Monitor;
import scheddtop.measure.accounting.ProbeSelection;
import scheddtop.measure.stats.Daemon;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;
import scheddtop.show.report.JsonReport;

/** A monitor with sources of evidence, on the test's own thread, whose one schedd answers as the test says. */
public final class MockSchedd implements DaemonAccess {
    public final Monitor monitor = new Monitor(Captures.criteria());
    public final List<Command> asked = new CopyOnWriteArrayList<>();
    public final List<String> log = new CopyOnWriteArrayList<>();
    public final Faults faults = new Faults(log::add);
    public volatile Replies replies = command -> List.of();

    private final BlockingQueue<Runnable> work = new LinkedBlockingQueue<>();
    private final List<EvidenceSource> sources = new ArrayList<>();
    private final long began = System.nanoTime();
    private final AtomicLong skipped = new AtomicLong();
    private Ad latest = Captures.ad("25-idle/after.ad");

    public interface Replies {
        List<Ad> to(Command command) throws QueryException;
    }

    public Requests requests() {
        return new Requests(this, work::add);
    }

    public void add(EvidenceSource source) {
        sources.add(source);
        source.start(this::take);
    }

    public void take(Sample sample) {
        monitor.accept(sample).ifPresent(update -> sources.forEach(source -> source.observe(update)));
    }

    /** Some seconds pass, and the schedd answers with changes such as {@code A = 1} or {@code B += 2}. */
    public void poll(double seconds, String... changes) {
        skipped.addAndGet((long) (1000 * seconds));
        for (String change : Stream.concat(
                        Stream.of(
                                "DCPumpCycleSum += " + seconds,
                                "DCSelectWaittime += " + seconds,
                                "MyCurrentTime += " + seconds),
                        Stream.of(changes))
                .toList()) {
            String[] rise = change.split(" \\+= ");
            latest = Captures.with(
                    latest,
                    rise.length == 1
                            ? change
                            : rise[0] + " = " + (latest.numberOr(rise[0], 0) + Double.parseDouble(rise[1])));
        }
        take(Captures.reading(Captures.AP1, (now() - Captures.START) / 1000.0, latest));
        settle();
    }

    public double scheddTime() {
        return latest.number("MyCurrentTime");
    }

    public void askWhy() {
        sources.forEach(source -> source.ask(Captures.AP1));
        poll(0.01);
    }

    /** Does the monitor thread's work until nothing more is on its way. */
    public void settle() {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
        try {
            while (!work.isEmpty() || sources.stream().anyMatch(source -> source.isGathering(daemon()))) {
                assertThat(System.nanoTime())
                        .as("the sources never came to rest")
                        .isLessThan(deadline);
                Optional.ofNullable(work.poll(10, TimeUnit.MILLISECONDS)).ifPresent(Runnable::run);
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public Daemon daemon() {
        return monitor.poolStatus(now()).daemons().get(0);
    }

    public Said said() {
        return Said.in(new Run(
                        0,
                        new JsonReport(new ProbeSelection(List.of(), null, List.of()), List.of(), null)
                                .render(monitor.poolStatus(now())),
                        "")
                .json());
    }

    @Override
    public long now() {
        return Captures.START + skipped.get() + (System.nanoTime() - began) / 1_000_000;
    }

    @Override
    public CompletableFuture<List<Ad>> ask(DaemonId daemon, Command command) {
        asked.add(command);
        try {
            return CompletableFuture.completedFuture(replies.to(command));
        } catch (QueryException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    @Override
    public List<CentralManager> managers() {
        return List.of();
    }

    @Override
    public Optional<Address> addressOf(DaemonId daemon) {
        return Address.parse("<127.0.0.1:9618?sock=schedd_10_ab12>");
    }
}
