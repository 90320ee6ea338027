package scheddtop.measure.stats;

import java.util.Locale;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.classad.Known;

/**
 * The transfers that wait in one direction.
 *
 * @param oldestSeconds the wait that the schedd publishes; NaN from 25.11, which gives a time of day in its place
 * @param drainSeconds how long the queue would take at the current rate; infinite or NaN if nothing moves
 */
public record TransferQueue(
        String direction,
        double waiting,
        double active,
        double limit,
        double bytes,
        double oldestSeconds,
        double drainSeconds) {
    /** The directions in which anything waits. */
    public static Stream<TransferQueue> of(Daemon daemon) {
        Ad ad = daemon.ad();
        if (Known.showsNone(
                ad.number("TransferQueueNumWaitingToUpload") + ad.number("TransferQueueNumWaitingToDownload"))) {
            return Stream.empty();
        }
        return Stream.of("Upload", "Download")
                .map(way -> {
                    double bytes = ad.number("FileTransferMBWaitingTo" + way) * (1 << 20);
                    return new TransferQueue(
                            way,
                            ad.number("TransferQueueNumWaitingTo" + way),
                            ad.number("TransferQueueNum" + way + "ing"),
                            ad.number("TransferQueueMax" + way + "ing"),
                            bytes,
                            daemon.publishedAge("TransferQueue" + way + "WaitTime"),
                            bytes / ad.number("FileTransfer" + way + "BytesPerSecond_1m"));
                })
                .filter(queue -> queue.waiting() > 0);
    }

    public String noun() {
        return direction.toLowerCase(Locale.ROOT);
    }

    public boolean isAtLimit() {
        return limit > 0 && active >= limit;
    }

    public CondorSetting limitSetting() {
        return direction.equals("Upload")
                ? CondorSetting.MAX_CONCURRENT_UPLOADS
                : CondorSetting.MAX_CONCURRENT_DOWNLOADS;
    }
}
