package scheddtop.diagnosis.rule;

import static java.lang.Double.isNaN;

import java.util.Comparator;
import java.util.Optional;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.Tense;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.TransferQueue;
import scheddtop.diagnosis.Verdict;
import scheddtop.text.Unit;

/**
 * Jobs wait long for their turn to transfer files. Where the schedd does not say how long, the queue must stay for that
 * long, and be too large to drain in that time: on a busy access point some transfer is always waiting.
 */
final class TransferBacklog implements Rule {
    @Override
    public String id() {
        return "transfer-backlog";
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        double limit = context.limit(Threshold.TRANSFER_WAIT_SECONDS);
        return TransferQueue.of(context.daemon())
                .filter(queue ->
                        isNaN(queue.oldestSeconds()) ? !(queue.drainSeconds() < limit) : queue.oldestSeconds() >= limit)
                .max(Comparator.comparingDouble(TransferQueue::waiting))
                .map(queue -> Verdict.warning(
                        queue.waiting(), tense -> evidence(queue, tense, context), advice(queue, context.ad())));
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

    private static Advice advice(TransferQueue queue, Ad ad) {
        if (queue.isAtLimit()) {
            return Advice.of("All " + Unit.COUNT.format(queue.limit())
                    + " are in use. If disk and network have room, raise " + queue.limitSetting() + ".");
        }
        double allowed = ad.number("FileTransferDiskThrottleLimit");
        return Advice.of(
                allowed > 0
                        ? "The disk throttle, FILE_TRANSFER_DISK_LOAD_THROTTLE, allows "
                                + Unit.count(allowed, "transfer")
                                + " at a time. Look for a slow disk or a transfer that hangs."
                        : "No limit on transfers has been reached; look for transfers that hang.");
    }
}
