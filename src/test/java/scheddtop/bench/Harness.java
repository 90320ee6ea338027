package scheddtop.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;
import scheddtop.collect.condor.CondorConfig;
import scheddtop.collect.condor.DebugLog;
import scheddtop.collect.condor.Transport;
import scheddtop.collect.pool.LivePool;
import scheddtop.collect.pool.PollInterval;
import scheddtop.collect.pool.Watchlist;
import scheddtop.diagnosis.Monitor;
import scheddtop.sample.DaemonId;
import scheddtop.sample.DaemonType;
import scheddtop.sample.NameFilter;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;
import scheddtop.sample.SlotTally;
import scheddtop.sample.Source;
import scheddtop.sample.topic.UserRecord;
import scheddtop.store.recording.RecentSamples;
import scheddtop.store.recording.Recorder;
import scheddtop.support.Captures;
import scheddtop.support.Run;

/** The parts of src/tools/benchmark that need the program's insides. It prints numbers for that script to report. */
public final class Harness {
    private static final int SAMPLES_AN_HOUR = 720;

    private Harness() {}

    public static void main(String[] arguments) throws Exception {
        switch (arguments[0]) {
            case "sweep" -> sweep(arguments[1], Integer.parseInt(arguments[2]));
            case "heap" -> heap();
            case "slots" -> slots();
            case "people" -> people(Path.of(arguments[1]));
            default -> record(Path.of(arguments[1]));
        }
    }

    /** Makes every daemon due at once, and times the real dispatcher until the last answer has been accounted for. */
    private static void sweep(String collector, int rounds) throws Exception {
        Watchlist all = new Watchlist(
                DaemonType.SCHEDD,
                List.of(collector),
                List.of(),
                new NameFilter(List.of()),
                Transport.NATIVE,
                false,
                List.of(),
                Watchlist.FORGET_AFTER);
        Monitor monitor = new Monitor(Captures.criteria());
        BlockingQueue<Sample> samples = new LinkedBlockingQueue<>();
        List<Double> seconds = new ArrayList<>();
        try (LivePool pool = new LivePool(
                all,
                CondorConfig.load(Run.BARE),
                new PollInterval(Duration.ofMillis(100), true, false),
                DebugLog.NONE)) {
            pool.start(samples::add);
            pool.startupError().join();
            for (int round = 0; round < rounds; round++) {
                long start = System.nanoTime();
                pool.setDelay(Duration.ofMillis(400));
                for (Set<DaemonId> heard = new HashSet<>(); heard.size() < pool.polled(); ) {
                    Sample sample = samples.take();
                    monitor.accept(sample);
                    sample.subject().ifPresent(heard::add);
                }
                seconds.add((System.nanoTime() - start) / 1e9);
                pool.setDelay(Duration.ofHours(1));
                Thread.sleep(900);
                samples.forEach(monitor::accept);
                samples.clear();
            }
        }
        System.out.println(
                seconds.subList(rounds / 2, rounds).stream().sorted().toList().get(rounds / 4));
    }

    private static void heap() {
        Monitor monitor = new Monitor(Captures.criteria());
        RecentSamples past = new RecentSamples();
        Busy busy = new Busy(100);
        for (int step = 1; step <= 30 * SAMPLES_AN_HOUR; step++) {
            busy.round(step, past.andThen(monitor::accept));
            if (List.of(1, 6, 12, 24, 30).contains(step / SAMPLES_AN_HOUR) && step % SAMPLES_AN_HOUR == 0) {
                System.out.println(heapInUse());
            }
        }
    }

    private static void slots() {
        Ad usual = Captures.with(
                Captures.parse(Captures.text("25-claimed-idle/slots.ads")).get(1),
                "Activity = \"Busy\"",
                "Memory = 2048",
                "ResidentSetSize = 500000",
                "MemoryUsage = ((ResidentSetSize + 1023) / 1024)");
        SlotTally tally = new SlotTally(0);
        long start = System.nanoTime();
        for (int slot = 0; slot < 200_000; slot++) {
            tally.accept(Captures.with(usual, "Machine = \"worker-" + slot + ".example.org\""));
        }
        System.out.println((System.nanoTime() - start) / 1e9 + " " + heapInUse());
        Objects.checkIndex(199_999, tally.census(true).capacity().machines());
    }

    private static void record(Path file) throws IOException {
        Busy busy = new Busy(20);
        try (Recorder recorder = new Recorder(file, Recorder.Cap.NONE)) {
            Consumer<Sample> recording = Captures.judgedInto(recorder);
            IntStream.range(0, 24 * SAMPLES_AN_HOUR).forEach(step -> busy.round(step, recording));
        }
        System.out.println(Files.size(file) / (20.0 * 24 * SAMPLES_AN_HOUR));
    }

    /** A minute of one schedd with 5,000 users, each with a record and a submitter ad. */
    private static void people(Path file) throws IOException {
        Busy busy = new Busy(1);
        try (Recorder recorder = new Recorder(file, Recorder.Cap.NONE)) {
            for (int step = 0; step < 60; step++) {
                Map<String, Ad> records = new TreeMap<>();
                List<Ad> submitters = new ArrayList<>();
                for (int user = 0; user < 5_000; user++) {
                    String name = "user" + user + "@lab.test";
                    records.put(
                            name,
                            new AdBuilder()
                                    .string("User", name)
                                    .integer("NumIdle", user % 97 + step)
                                    .integer("NumRunning", 1)
                                    .build());
                    submitters.add(new AdBuilder()
                            .string("Name", name)
                            .integer("IdleJobs", user % 97)
                            .integer("JobsExited", step)
                            .build());
                }
                DaemonId schedd = busy.daemons().get(0);
                recorder.accept(new Sample.Reading(
                        Captures.at(step),
                        schedd,
                        Source.DIRECT,
                        Captures.repeated(busy.before(), busy.after(), step),
                        submitters,
                        Poll.NONE));
                recorder.accept(new Sample.Evidence(Captures.at(step), schedd, UserRecord.TOPIC.id(), records));
            }
        }
    }

    private static double heapInUse() {
        System.gc();
        return (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) / 1048576.0;
    }

    /** Schedds that all repeat one captured interval of short jobs, each with an ad of its own. */
    private record Busy(Ad before, Ad after, List<DaemonId> daemons) {
        Busy(int count) {
            this(
                    Captures.ad("25-job-churn/before.ad"),
                    Captures.ad("25-job-churn/after.ad"),
                    IntStream.range(0, count)
                            .mapToObj(i -> Captures.schedd("ap" + i))
                            .toList());
        }

        void round(int step, Consumer<Sample> each) {
            Ad ad = Captures.repeated(before, after, step);
            for (DaemonId daemon : daemons) {
                AdBuilder own = new AdBuilder(ad);
                IntStream.range(0, ad.size()).forEach(slot -> Captures.copy(ad, slot, own));
                each.accept(Captures.reading(daemon, 5.0 * step, own.build()));
            }
        }
    }
}
