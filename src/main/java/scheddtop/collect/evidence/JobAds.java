package scheddtop.collect.evidence;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.JobQuery;
import scheddtop.measure.reasons.JobId;

/**
 * What the queries of a queue have in common. A schedd adds whatever a projected expression refers to, which may be a
 * job's arguments, so no ad of its is ever kept as it came.
 */
public final class JobAds {
    /** A longer answer would take the schedd's worker more than a second. */
    public static final int MOST_ADS = 15_000;
    /** Where there are more clusters than that, those that began with at least so many jobs are asked for apart. */
    static final String IS_LARGE = "TotalSubmitProcs >= 20";

    private static final int LONGEST_TEXT = 400;

    /** Each job that is asked for by its id lengthens the filter that every job is tried on. */
    private static final int MOST_EXAMPLES = 30;
    /** The reason for a failed start repeats the job's arguments. */
    private static final Pattern ARGUMENTS =
            Pattern.compile(" with arguments .*?(?=: \\(errno=\\d+: '[^']*'\\)$|$)", Pattern.DOTALL);

    private JobAds() {}

    /** Some attributes with those that say whose jobs they are. */
    public static List<String> withOwner(String... attributes) {
        return Stream.concat(Stream.of("Owner", "User"), Stream.of(attributes)).toList();
    }

    /** The projection must have every attribute that the constraint names. A long answer may repeat a group. */
    public static List<Ad> groups(Round round, String constraint, List<String> projection) {
        Set<Double> seen = new HashSet<>();
        return round.ask(new JobQuery(JobQuery.Form.GROUPS, constraint, projection, MOST_ADS)).stream()
                .filter(group -> seen.add(group.number("Id")))
                .toList();
    }

    /** Whether an answer may have been cut, allowing for the groups that it repeated. */
    static boolean isCut(List<Ad> answer) {
        return answer.size() >= 0.99 * MOST_ADS;
    }

    /** Some attributes of a few jobs, in one query. */
    public static List<Ad> examples(Round round, Collection<JobId> jobs, List<String> projection) {
        String any = jobs.stream()
                .limit(MOST_EXAMPLES)
                .map(id -> "ClusterId == " + id.cluster() + " && ProcId == " + id.job())
                .collect(Collectors.joining(" || "));
        return round.ask(new JobQuery(JobQuery.Form.EXAMPLES, any, projection, Math.min(MOST_EXAMPLES, jobs.size())));
    }

    public static String user(Ad job) {
        return job.string(job.string("User").isEmpty() ? "Owner" : "User");
    }

    public static long whole(Ad job, String attribute) {
        return (long) job.numberOr(attribute, 0);
    }

    public static String text(Ad job, String attribute) {
        String text = ARGUMENTS.matcher(job.string(attribute).strip()).replaceFirst("");
        return text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "…" : text;
    }
}
