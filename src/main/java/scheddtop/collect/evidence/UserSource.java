package scheddtop.collect.evidence;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.classad.Release;
import scheddtop.collect.cedar.UserQuery;
import scheddtop.diagnosis.DaemonUpdate;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.JobCounts;
import scheddtop.measure.stats.Standing;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;
import scheddtop.sample.topic.UserRecord;

/** Fetches a schedd's user records whenever its queue may have changed. A schedd with an empty queue is not asked. */
public final class UserSource implements EvidenceSource {
    private static final UserQuery QUERY =
            new UserQuery(Stream.of(List.of("User"), JobCounts.ATTRIBUTES, Standing.ATTRIBUTES)
                    .flatMap(List::stream)
                    .toList());

    /** A change in the queue moves one of these, unless a policy made it. */
    private static final List<String> SIGNS_OF_CHANGE = List.of(
            "JobsSubmitted",
            "JobsExited",
            "ShadowsStarted",
            "DCfsync",
            "DCCommand_ACT_ON_JOBS",
            "DCCommand_QMGMT_WRITE_CMD",
            "TotalJobAds");

    private static final long LONGEST_UNASKED_MILLIS = 60_000;
    private static final long LONGEST_REST_MILLIS = 30_000;

    /** The schedd is left alone for so many times as long as it took to answer. */
    private static final int REST_FACTOR = 30;

    private final Requests requests;
    private final Map<DaemonId, Progress> schedds = new HashMap<>();
    private Consumer<Sample> receiver = sample -> {};
    private volatile boolean evenIfEmpty;

    private static final class Progress {
        private double signs;
        private long askedAt;
        private long restUntil;
        private final Backoff backoff = new Backoff();
        private long configuredAt;
        private boolean waiting;
    }

    public UserSource(Requests requests) {
        this.requests = requests;
    }

    /** A record may turn away a user who has no jobs, which matters only to someone who is about to submit. */
    public void askEvenIfEmpty() {
        evenIfEmpty = true;
    }

    @Override
    public void start(Consumer<Sample> samples) {
        receiver = samples;
    }

    @Override
    public void observe(DaemonUpdate update) {
        Daemon daemon = update.daemon();
        Ad ad = daemon.ad();
        if (!Requests.canAsk(daemon)
                || (!evenIfEmpty
                        && daemon.userRecords() == null
                        && ad.numberOr("JobsSubmitted", 0) + ad.numberOr("TotalJobAds", 0) == 0)) {
            return;
        }
        Progress progress = schedds.computeIfAbsent(daemon.id(), id -> new Progress());
        long now = requests.pool().now();
        double signs = SIGNS_OF_CHANGE.stream()
                .mapToDouble(counter -> ad.numberOr(counter, 0))
                .sum();
        if (progress.configuredAt != daemon.configuredAt()) {
            progress.configuredAt = daemon.configuredAt();
            progress.backoff.reset();
        }
        if (!progress.waiting
                && now >= progress.restUntil
                && progress.backoff.allows(now)
                && (signs != progress.signs || now - progress.askedAt >= LONGEST_UNASKED_MILLIS)
                && Release.in(ad.string("CondorVersion"))
                        .filter(release -> !release.isBefore(23, 0))
                        .isPresent()) {
            progress.signs = signs;
            progress.askedAt = now;
            fetch(daemon, progress);
        }
    }

    private void fetch(Daemon daemon, Progress progress) {
        progress.waiting = true;
        var unused = requests.send(daemon.id(), QUERY).whenComplete((ads, failure) -> {
            long now = requests.pool().now();
            progress.waiting = false;
            // The first answer includes authenticating, which says nothing of what the next will cost.
            progress.restUntil = now
                    + Math.min(
                            daemon.userRecords() == null && Requests.isQuick(daemon) ? 0 : LONGEST_REST_MILLIS,
                            REST_FACTOR * (now - progress.askedAt));
            if (failure != null) {
                progress.backoff.failed(failure, now);
                progress.askedAt = 0;
                return;
            }
            progress.backoff.reset();
            List<UserRecord> withJobs = ads.stream()
                    .filter(user -> Standing.restricts(user)
                            || JobCounts.ATTRIBUTES.stream().anyMatch(count -> user.number(count) > 0))
                    .map(user -> new UserRecord(user.string("User"), user))
                    .sorted(Comparator.comparing(UserRecord::name))
                    .toList();
            receiver.accept(UserRecord.TOPIC.withItems(now, withJobs).about(daemon.id()));
        });
    }

    @Override
    public boolean isGathering(Daemon daemon) {
        Progress progress = schedds.get(daemon.id());
        return progress != null && daemon.state().answers() && daemon.userRecords() == null && progress.waiting;
    }

    @Override
    public void forget(DaemonId daemon) {
        schedds.remove(daemon);
    }
}
