package scheddtop.measure.stats;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import scheddtop.classad.Ad;
import scheddtop.measure.accounting.Identity;
import scheddtop.sample.Sample;

/** A schedd's live job counts, by user and in all. */
public record UserRecords(long time, Map<String, JobCounts> byUser, JobCounts all, Map<String, Ad> ads) {
    static UserRecords of(Sample.Evidence evidence) {
        Map<String, JobCounts> byUser = new HashMap<>();
        evidence.ads().forEach((user, ad) -> byUser.put(user, JobCounts.ofRecord(ad)));
        return new UserRecords(
                evidence.time(),
                Collections.unmodifiableMap(byUser),
                byUser.values().stream().reduce(JobCounts.NONE, JobCounts::plus),
                evidence.ads());
    }

    /** What a record allows the person of some name, which may lack its domain. */
    public Optional<Standing> standingOf(String user, Ad schedd) {
        return ads.entrySet().stream()
                .filter(entry -> Identity.isNamed(entry.getKey(), user))
                .map(entry -> Standing.ofRecord(entry.getValue(), schedd))
                .findFirst();
    }
}
