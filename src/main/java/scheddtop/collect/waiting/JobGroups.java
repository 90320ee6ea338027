package scheddtop.collect.waiting;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.JobQuery;
import scheddtop.measure.reasons.DagTrees;
import scheddtop.measure.reasons.Factories;

/** The queries that have a schedd group its jobs, so that no answer holds every job. */
final class JobGroups {
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_]\\w{0,99}");
    private static final int MOST_GROUPS = 15_000;

    /** A reply may hold only so many values. */
    private static final int MOST_VALUES = 450_000;

    static final JobQuery DAGS = where("JobUniverse == 7 || DAGManJobId > 0", DagTrees.ATTRIBUTES);

    static final JobQuery FACTORIES = new JobQuery(
            JobQuery.Form.CLUSTERS,
            "ProcId =?= undefined && JobMaterializeNextProcId >= 0",
            Factories.ATTRIBUTES,
            MOST_GROUPS);

    private JobGroups() {}

    static boolean isPlainName(String name) {
        return PLAIN_NAME.matcher(name).matches();
    }

    /** The attributes must include all that the constraint names. */
    static JobQuery where(String constraint, Collection<String> attributes) {
        return new JobQuery(
                JobQuery.Form.GROUPS,
                constraint,
                List.copyOf(attributes),
                Math.min(MOST_GROUPS, MOST_VALUES / attributes.size()));
    }

    static JobQuery idleSince(long epochSeconds) {
        return where(
                "JobStatus == 1 && EnteredCurrentStatus > " + epochSeconds,
                List.of("JobStatus", "EnteredCurrentStatus"));
    }

    /** A long answer may repeat a group. */
    static List<Ad> distinct(List<Ad> groups) {
        Set<Double> seen = new HashSet<>();
        return groups.stream().filter(group -> seen.add(group.number("Id"))).toList();
    }
}
