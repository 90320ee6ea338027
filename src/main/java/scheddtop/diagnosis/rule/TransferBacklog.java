package scheddtop.diagnosis.rule;

import java.util.Locale;
import java.util.Optional;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.text.Unit;

/** Jobs wait long for their turn to transfer files. */
final class TransferBacklog implements Rule {

    @Override
    public String id() {
        return "transfer-backlog";
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        boolean uploads = context.ad().numberOr("TransferQueueUploadWaitTime", 0)
                >= context.ad().numberOr("TransferQueueDownloadWaitTime", 0);
        String way = uploads ? "Upload" : "Download";
        Ad ad = context.ad();
        double waited = ad.number(uploads ? "TransferQueueUploadWaitTime" : "TransferQueueDownloadWaitTime");
        if (!(waited >= context.limit(Threshold.TRANSFER_WAIT_SECONDS)
                && ad.number("TransferQueueNumWaitingTo" + way) > 0)) {
            return Optional.empty();
        }
        double bytes = ad.number("FileTransferMBWaitingTo" + way) * (1 << 20);
        double drain = bytes / ad.number("FileTransfer" + way + "BytesPerSecond_1m");
        String outlook = Double.isFinite(drain)
                ? "at the current rate that takes " + Unit.AGE.format(drain) + " to drain"
                : "nothing is moving, so it is not draining";
        return Verdict.of(
                false,
                context.name() + " has "
                        + Unit.count(ad.number("TransferQueueNumWaitingTo" + way), way.toLowerCase(Locale.ROOT))
                        + " of " + Unit.BYTES.format(bytes) + " queued, the oldest for " + Unit.AGE.format(waited)
                        + "; " + outlook + ".",
                "If disk and network have room, raise MAX_CONCURRENT_" + way.toUpperCase(Locale.ROOT) + "S.");
    }
}
