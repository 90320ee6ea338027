package scheddtop.measure.reasons;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import scheddtop.classad.Ad;

/** One job of a queue. */
public record JobId(int cluster, int job) {
    private static final Pattern LISTED = Pattern.compile("(\\d{1,10})\\.(\\d{1,10})");

    /** The jobs that a schedd lists for one group. Of a very large group it gives the first ones and the last. */
    public static List<JobId> in(Ad group) {
        return LISTED.matcher(group.string("JobIds"))
                .results()
                .map(id -> new JobId((int) Long.parseLong(id.group(1)), (int) Long.parseLong(id.group(2))))
                .toList();
    }

    public static JobId of(Ad job) {
        return new JobId((int) job.number("ClusterId"), (int) job.number("ProcId"));
    }

    public static Stream<Long> clustersOf(List<JobId> jobs) {
        return jobs.stream().map(id -> (long) id.cluster()).distinct();
    }
}
