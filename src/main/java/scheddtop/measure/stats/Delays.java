package scheddtop.measure.stats;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.classad.Known;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.accounting.Probe;
import scheddtop.sample.Sample;

/** How long a daemon has lately kept its clients waiting by being busy. A silence is judged against this. */
public record Delays(List<Delay> recent) {
    static final Delays NONE = new Delays(List.of());

    private static final double NOTABLE_SECONDS = 0.1;
    private static final int POLLS_KEPT = 12;
    private static final long MILLIS_KEPT = 60_000;

    /** For so many polls one slow answer is enough to expect another. After that it takes two. */
    private static final int LATEST_POLLS = 3;

    /** A pass over the queue may be rare, so it is expected from the lifetime record, but only up to this length. */
    private static final double LONGEST_PASS_SECONDS = 7;

    /** One poll's wait or its interval's longest call, whichever was longer. */
    public record Delay(
            long poll, long time, double seconds, @Nullable LongCall call) {}

    /** Adds an answer. The wait for a daemon that was stopped, and not busy, excuses nothing. */
    Delays plus(long poll, Sample.Reading reading, @Nullable Interval interval) {
        Breakdown breakdown = interval == null ? null : interval.breakdown();
        double reply = reading.poll().replySeconds();
        double waited = Known.showsNone(reply) || (breakdown != null && !explains(breakdown, reply)) ? 0 : reply;
        LongCall call = interval != null && breakdown != null && breakdown.busy() >= NOTABLE_SECONDS
                ? LongCall.in(interval, breakdown, reading.time()).orElse(null)
                : null;
        double seconds = Math.max(waited, call == null ? 0 : call.seconds());
        if (seconds < NOTABLE_SECONDS && recent.isEmpty()) {
            return this;
        }
        return new Delays(Stream.concat(recent.stream(), Stream.of(new Delay(poll, reading.time(), seconds, call)))
                .filter(delay -> delay.seconds() >= NOTABLE_SECONDS
                        && (poll - delay.poll() < POLLS_KEPT || reading.time() - delay.time() < MILLIS_KEPT))
                .toList());
    }

    /** Whether a daemon was busy for long enough to account for a wait. */
    public static boolean explains(Breakdown breakdown, double waitSeconds) {
        return breakdown.busy() >= waitSeconds / 2;
    }

    /** How long the next poll may wait before that is remarkable. */
    double expectedSeconds(long polls, Ad ad) {
        double latest = recent.stream()
                .filter(delay -> polls - delay.poll() < LATEST_POLLS)
                .mapToDouble(Delay::seconds)
                .max()
                .orElse(0);
        double secondLongest = recent.stream()
                .map(Delay::seconds)
                .sorted(Comparator.reverseOrder())
                .skip(1)
                .findFirst()
                .orElse(0.0);
        double pass = Probe.QUEUE_PASSES.stream()
                .mapToDouble(timer -> ad.numberOr(timer + "RuntimeMax", 0))
                .max()
                .orElse(0);
        return Math.max(2 * Math.max(latest, secondLongest), Math.min(1.5 * pass, LONGEST_PASS_SECONDS));
    }

    /** The long calls that ended after a time, oldest first. */
    public Stream<LongCall> callsSince(long time) {
        return recent.stream().flatMap(delay -> Stream.ofNullable(delay.call())).filter(call -> call.end() > time);
    }
}
