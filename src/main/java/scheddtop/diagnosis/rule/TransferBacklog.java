package scheddtop.diagnosis.rule;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import scheddtop.diagnosis.blame.JobBlame;
import scheddtop.diagnosis.blame.SettingBlame;
import scheddtop.diagnosis.blame.Suspects;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.TransferQueue;
import scheddtop.measure.stats.User;
import scheddtop.sample.topic.ActiveTransfers;
import scheddtop.text.Unit;

/**
 * Jobs wait long for their turn to transfer files. Where the schedd does not say how long, the queue must stay for that
 * long, and be too large to drain in that time: on a busy access point some transfer is always waiting.
 */
final class TransferBacklog implements Rule {
    record Backlog(TransferQueue queue, double watchedSeconds) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            String wait = watchedSeconds >= 1 ? ", for at least " + Unit.AGE.format(watchedSeconds) : "";
            if (!Double.isNaN(queue.oldestSeconds())) {
                wait = ", the oldest for " + Unit.AGE.format(queue.oldestSeconds());
            }
            String outlook = Double.isFinite(queue.drainSeconds())
                    ? "at the current rate that" + tense.of("takes", "would have taken")
                            + Unit.AGE.format(queue.drainSeconds()) + " to drain"
                    : "nothing" + tense.is() + "moving";
            return daemon + tense.has() + Unit.count(queue.waiting(), queue.noun()) + " of "
                    + Unit.BYTES.format(queue.bytes()) + " queued" + wait + "; " + outlook + ".";
        }

        @Override
        public double size() {
            return queue.waiting();
        }
    }

    @Override
    public String id() {
        return "transfer-backlog";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        double seconds = context.threshold(Threshold.TRANSFER_WAIT_SECONDS);
        return TransferQueue.of(context.daemon())
                .filter(queue -> isLong(queue, seconds))
                .max(Comparator.comparingDouble(TransferQueue::waiting))
                .map(queue -> Detection.warning(
                        new Backlog(queue, context.secondsHeld()),
                        setting(queue, context).plus(people(context))))
                .stream()
                .toList();
    }

    private static boolean isLong(TransferQueue queue, double seconds) {
        double wait = Double.isNaN(queue.oldestSeconds()) ? queue.drainSeconds() : queue.oldestSeconds();
        return wait >= seconds || Double.isNaN(wait);
    }

    @Override
    public double minimumSeconds(RuleContext context) {
        double seconds = context.threshold(Threshold.TRANSFER_WAIT_SECONDS);
        return TransferQueue.of(context.daemon()).anyMatch(queue -> queue.oldestSeconds() >= seconds) ? 0 : seconds;
    }

    private static Remedy setting(TransferQueue queue, RuleContext context) {
        if (queue.isAtLimit()) {
            return Remedy.of("It allows " + Unit.count(queue.limit(), queue.noun())
                            + " at a time. If disk and network have room, raise "
                            + SettingBlame.named(queue.limitSetting(), context) + ".")
                    .plus(SettingBlame.blame(queue.limitSetting(), context));
        }
        double allowed = context.ad().number("FileTransferDiskThrottleLimit");
        CondorSetting throttle = CondorSetting.FILE_TRANSFER_DISK_LOAD_THROTTLE;
        return allowed > 0
                ? Remedy.of("The disk throttle, " + SettingBlame.named(throttle, context) + ", allows "
                                + Unit.count(allowed, "transfer")
                                + " at a time. Look for a slow disk or a transfer that hangs.")
                        .plus(SettingBlame.blame(throttle, context))
                : Remedy.of("No limit on transfers has been reached; look for transfers that hang.");
    }

    /**
     * Those whose files wait are the victims. Whoever holds the places is blamed only while nothing moves. A shadow that
     * hangs on a file heeds no hold, so there is no fix.
     */
    private static Remedy people(RuleContext context) {
        String waiting = context.users().stream()
                .filter(user -> user.waitingBytes() > 0)
                .sorted(Comparator.comparingDouble(User::waitingBytes).reversed())
                .limit(Suspects.MOST_NAMED)
                .map(user -> Unit.BYTES.format(user.waitingBytes()) + " of " + user.account() + "'s")
                .collect(Collectors.joining(", "));
        Remedy remedy = waiting.isEmpty() ? Remedy.NONE : Remedy.NONE.noting("waiting", waiting, context.originOfAd());
        boolean moving = TransferQueue.of(context.daemon()).anyMatch(queue -> Double.isFinite(queue.drainSeconds()));
        Origin origin = Origin.jobQuery(context.timeOf(ActiveTransfers.TOPIC));
        for (ActiveTransfers group : Suspects.few(context.items(ActiveTransfers.TOPIC), ActiveTransfers::jobs)) {
            remedy = moving
                    ? remedy.noting(
                            "sending",
                            Unit.count(group.jobs(), "job") + " of " + Identity.account(group.user()) + " in cluster "
                                    + group.cluster(),
                            origin)
                    : remedy.plus(JobBlame.cluster(
                            group.cluster(),
                            group.user(),
                            "with " + Unit.count(group.jobs(), "transfer") + " under way, and nothing moving",
                            origin,
                            context));
        }
        return remedy;
    }
}
