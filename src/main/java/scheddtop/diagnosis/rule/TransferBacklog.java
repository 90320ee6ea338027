package scheddtop.diagnosis.rule;

import static java.lang.Double.isNaN;
import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.Optional;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Origin;
import scheddtop.diagnosis.QueueCulprits;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.RuleIds;
import scheddtop.diagnosis.SettingAdvice;
import scheddtop.diagnosis.Suspects;
import scheddtop.diagnosis.Tense;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.ToolLines;
import scheddtop.diagnosis.TransferQueue;
import scheddtop.diagnosis.Verdict;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.JobGroup;
import scheddtop.measure.stats.User;
import scheddtop.sample.Topic;
import scheddtop.text.Unit;

/**
 * Jobs wait long for their turn to transfer files. Where the schedd does not say how long, the queue must stay for that
 * long, and be too large to drain in that time: on a busy access point some transfer is always waiting.
 */
final class TransferBacklog implements Rule {
    @Override
    public String id() {
        return RuleIds.TRANSFER_BACKLOG;
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        double limit = context.limit(Threshold.TRANSFER_WAIT_SECONDS);
        return TransferQueue.of(context.daemon())
                .filter(queue ->
                        isNaN(queue.oldestSeconds()) ? !(queue.drainSeconds() < limit) : queue.oldestSeconds() >= limit)
                .max(Comparator.comparingDouble(TransferQueue::waiting))
                .map(queue -> Verdict.warning(
                        queue.waiting(),
                        tense -> evidence(queue, tense, context),
                        advice(queue, context).plus(people(context))));
    }

    @Override
    public double minimumSeconds(RuleContext context) {
        double limit = context.limit(Threshold.TRANSFER_WAIT_SECONDS);
        return TransferQueue.of(context.daemon()).anyMatch(queue -> queue.oldestSeconds() >= limit) ? 0 : limit;
    }

    private String evidence(TransferQueue queue, Tense tense, RuleContext context) {
        double seen = context.secondsHeld(id());
        String wait = !isNaN(queue.oldestSeconds())
                ? ", the oldest for " + Unit.AGE.format(queue.oldestSeconds())
                : seen >= 1 ? ", for at least " + Unit.AGE.format(seen) : "";
        String outlook = Double.isFinite(queue.drainSeconds())
                ? "at the current rate that" + tense.of("takes", "would have taken")
                        + Unit.AGE.format(queue.drainSeconds()) + " to drain"
                : "nothing" + tense.is() + "moving";
        return context.name() + tense.has() + Unit.count(queue.waiting(), queue.noun()) + " of "
                + Unit.BYTES.format(queue.bytes()) + " queued" + wait + "; " + outlook + ".";
    }

    private static Advice advice(TransferQueue queue, RuleContext context) {
        if (queue.isAtLimit()) {
            return Advice.of("All " + Unit.COUNT.format(queue.limit())
                            + " are in use. If disk and network have room, raise "
                            + SettingAdvice.named(queue.limitSetting(), context) + ".")
                    .plus(SettingAdvice.blame(queue.limitSetting(), context));
        }
        double allowed = context.ad().number("FileTransferDiskThrottleLimit");
        CondorSetting throttle = CondorSetting.FILE_TRANSFER_DISK_LOAD_THROTTLE;
        return allowed > 0
                ? Advice.of("The disk throttle, " + SettingAdvice.named(throttle, context) + ", allows "
                                + Unit.count(allowed, "transfer")
                                + " at a time. Look for a slow disk or a transfer that hangs.")
                        .plus(SettingAdvice.blame(throttle, context))
                : Advice.of("No limit on transfers has been reached; look for transfers that hang.");
    }

    /** Those whose files wait are the victims. Whoever holds the slots is blamed only while nothing moves. */
    private static Advice people(RuleContext context) {
        String waiting = context.users().stream()
                .filter(user -> user.waitingBytes() > 0)
                .sorted(Comparator.comparingDouble(User::waitingBytes).reversed())
                .limit(3)
                .map(user -> Unit.BYTES.format(user.waitingBytes()) + " of " + user.account() + "'s")
                .collect(joining(", "));
        boolean moving = TransferQueue.of(context.daemon()).anyMatch(queue -> Double.isFinite(queue.drainSeconds()));
        return Suspects.few(context.jobGroups(Topic.TRANSFERS), JobGroup::jobs).stream()
                .map(group -> moving
                        ? Advice.NONE.noting(
                                "sending",
                                Unit.count(group.jobs(), "job") + " of " + Identity.account(group.user())
                                        + " in cluster " + group.cluster(),
                                new Origin(Origin.JOB_QUERY, group.time()))
                        : QueueCulprits.blame(group, "holding " + Unit.count(group.jobs(), "transfer slot"), context)
                                .running(
                                        ToolLines.onCluster(group.cluster(), "condor_hold", context),
                                        "frees those slots"))
                .reduce(
                        waiting.isEmpty() ? Advice.NONE : Advice.NONE.noting("waiting", waiting, Origin.adOf(context)),
                        Advice::plus);
    }
}
