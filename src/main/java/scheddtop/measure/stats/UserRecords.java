package scheddtop.measure.stats;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import scheddtop.sample.Sample;

/** A schedd's live job counts, by user and in all. */
public record UserRecords(long time, Map<String, JobCounts> byUser, JobCounts all) {
    static UserRecords of(Sample.Evidence evidence) {
        Map<String, JobCounts> byUser = new HashMap<>();
        evidence.ads().forEach((user, ad) -> byUser.put(user, JobCounts.ofRecord(ad)));
        return new UserRecords(
                evidence.time(),
                Collections.unmodifiableMap(byUser),
                byUser.values().stream().reduce(JobCounts.NONE, JobCounts::plus));
    }
}
