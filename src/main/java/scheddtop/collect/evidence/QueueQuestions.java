package scheddtop.collect.evidence;

import static java.lang.Double.isNaN;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;
import scheddtop.classad.Kind;
import scheddtop.classad.expr.Expression;
import scheddtop.collect.cedar.JobQuery;

/**
 * The queries of a queue, and the summaries that are kept of their answers. A schedd adds whatever a projected
 * expression refers to, which may be a job's arguments, so no ad of its is ever kept as it came.
 */
final class QueueQuestions {
    private static final int MOST_ADS = 15_000;
    private static final int MOST_KEPT = 100;
    private static final int LONGEST_TEXT = 400;

    /** Matching a pattern costs about as much as evaluating this many characters of an expression. */
    private static final int PATTERN_WEIGHT = 100;

    private static final List<String> OWN_POLICIES =
            List.of("PeriodicRemove", "PeriodicHold", "PeriodicRelease", "PeriodicVacate");
    private static final List<String> IDENTITY = List.of("ClusterId", "Owner", "User");
    private static final List<String> OF_CLUSTERS =
            List.of("JobBatchName", "DAGManJobId", "JobsIdle", "JobsRunning", "JobsHeld");

    static final JobQuery CLUSTERS = new JobQuery(
            JobQuery.Form.CLUSTERS,
            "ProcId =?= undefined",
            projection(
                    OF_CLUSTERS,
                    OWN_POLICIES,
                    List.of(
                            "JobsPresent",
                            "TotalSubmitProcs",
                            "JobMaterializeNextProcId",
                            "JobMaterializePaused",
                            "JobMaterializePauseReason")),
            MOST_ADS);
    static final JobQuery HOLDS = grouped("JobStatus == 5", "HoldReasonCode");
    static final JobQuery RESTARTS =
            grouped("NumShadowStarts >= 2 && JobStatus <= 2", "NumShadowStarts", "NumJobCompletions");
    static final JobQuery TRANSFERS = grouped(
            "(TransferringInput =?= true || TransferringOutput =?= true) && TransferQueued =!= true",
            "TransferringInput",
            "TransferringOutput",
            "TransferQueued");
    static final JobQuery REJECTIONS = new JobQuery(
            JobQuery.Form.EXAMPLES,
            "JobStatus == 1 && LastRejMatchReason =!= undefined",
            projection(List.of("ProcId", "LastRejMatchReason", "RequestCpus", "RequestMemory")),
            500);

    private QueueQuestions() {}

    private static JobQuery grouped(String constraint, String... attributes) {
        return new JobQuery(
                JobQuery.Form.GROUPS, constraint, projection(List.of("JobStatus"), List.of(attributes)), MOST_ADS);
    }

    @SafeVarargs
    private static List<String> projection(List<String>... attributes) {
        List<String> all = new ArrayList<>(IDENTITY);
        for (List<String> more : attributes) {
            all.addAll(more);
        }
        return all;
    }

    /** One job of a group of held ones, for the text of its reason. */
    static JobQuery exampleOf(Ad held) {
        return new JobQuery(
                JobQuery.Form.EXAMPLES,
                "JobStatus == 5 && ClusterId == " + (long) held.number("ClusterId") + " && HoldReasonCode == "
                        + (long) held.number("HoldReasonCode"),
                List.of("HoldReason"),
                1);
    }

    static Ad withReason(Ad held, Ad job) {
        return copy(held, List.of("Jobs", "HoldReasonCode"))
                .string("Reason", cut(job.string("HoldReason")))
                .build();
    }

    /** The largest clusters, and any others that run jobs, are paused or have a heavy policy. */
    static List<Ad> clusters(List<Ad> ads) {
        List<Ad> all = ads.stream().map(QueueQuestions::cluster).toList();
        return largestFirst(Stream.<ToDoubleFunction<Ad>>of(
                        ad -> ad.number("Jobs"),
                        ad -> ad.numberOr("JobsRunning", 0),
                        ad -> ad.number("Paused") == 0 ? 0 : 1 + ad.number("Unmade"),
                        ad -> ad.number("PolicyWeight") * ad.number("Jobs"))
                .flatMap(size -> all.stream()
                        .filter(ad -> size.applyAsDouble(ad) > 0)
                        .sorted(Comparator.comparingDouble(size).reversed())
                        .limit(MOST_KEPT / 4))
                .distinct());
    }

    private static Ad cluster(Ad ad) {
        String policy = Collections.max(OWN_POLICIES, Comparator.comparingDouble(name -> weight(ad.source(name))));
        // The attributes that a policy refers to come with it, and are evaluated with it.
        double weight = IntStream.range(0, ad.size())
                .filter(slot -> ad.layout().kind(slot) == Kind.EXPRESSION)
                .mapToDouble(slot -> weight(ad.source(slot)))
                .sum();
        return copy(ad, OF_CLUSTERS)
                .real("Jobs", ad.numberOr("JobsPresent", 0))
                .string("Policy", policy)
                .real("PolicyWeight", weight)
                .real("Paused", ad.numberOr("JobMaterializePaused", 0))
                .string("Reason", cut(ad.string("JobMaterializePauseReason")))
                .real(
                        "Unmade",
                        Math.max(0, ad.numberOr("TotalSubmitProcs", 0) - ad.numberOr("JobMaterializeNextProcId", 0)))
                .build();
    }

    static Ad policy(String setting, Ad value) {
        return new AdBuilder()
                .string("Setting", setting)
                .string("Origin", value.string("Origin"))
                .real("PolicyWeight", weight(value.string("Value")))
                .build();
    }

    private static double weight(String expression) {
        return expression.matches("(?i)false|true|undefined|")
                ? 0
                : expression.length()
                        + PATTERN_WEIGHT * (expression.toLowerCase(Locale.ROOT).split("regexp", -1).length - 1.0);
    }

    /** Groups by cluster and, for held jobs, by their code. */
    static List<Ad> groups(List<Ad> ads) {
        return largestFirst(distinct(ads)
                .collect(Collectors.groupingBy(ad -> ad.number("ClusterId") + " " + ad.number("HoldReasonCode")))
                .values()
                .stream()
                .map(same -> copy(same.get(0), List.of("HoldReasonCode"))
                        .real("Jobs", sum(same, ad -> 1))
                        .build()));
    }

    static List<Ad> restarts(List<Ad> ads) {
        return largestFirst(distinct(ads).collect(Collectors.groupingBy(ad -> ad.number("ClusterId"))).values().stream()
                .map(same -> copy(same.get(0), List.of())
                        .real("Jobs", sum(same, ad -> 1))
                        .real("Starts", sum(same, ad -> ad.number("NumShadowStarts")))
                        .real("Exits", sum(same, ad -> ad.numberOr("NumJobCompletions", 0)))
                        .real(
                                "MostStarts",
                                same.stream()
                                        .mapToDouble(ad -> ad.number("NumShadowStarts"))
                                        .max()
                                        .orElse(0))
                        .build()));
    }

    /** One example for each cluster. */
    static List<Ad> rejections(List<Ad> jobs) {
        Set<Double> seen = new HashSet<>();
        return jobs.stream()
                .filter(job -> seen.add(job.number("ClusterId")))
                .limit(MOST_KEPT)
                .map(job -> copy(job, List.of("ProcId"))
                        .real("RequestCpus", evaluated(job, "RequestCpus"))
                        .real("RequestMemory", evaluated(job, "RequestMemory"))
                        .string("Reason", cut(job.string("LastRejMatchReason")))
                        .build())
                .toList();
    }

    private static double evaluated(Ad job, String attribute) {
        return Expression.of(job, attribute).evaluate(job).asNumber();
    }

    /** A long answer may repeat a group. */
    private static Stream<Ad> distinct(List<Ad> groups) {
        Set<Double> seen = new HashSet<>();
        return groups.stream().filter(group -> seen.add(group.number("Id")));
    }

    private static double sum(List<Ad> groups, ToDoubleFunction<Ad> perJob) {
        return groups.stream()
                .mapToDouble(ad -> ad.number("JobCount") * perJob.applyAsDouble(ad))
                .sum();
    }

    private static List<Ad> largestFirst(Stream<Ad> groups) {
        return groups.sorted(Comparator.<Ad>comparingDouble(ad -> -ad.number("Jobs"))
                        .thenComparingDouble(ad -> ad.number("ClusterId")))
                .limit(MOST_KEPT)
                .toList();
    }

    /** Begins a summary with a group's identity and those of some attributes that are plain numbers or text. */
    private static AdBuilder copy(Ad from, List<String> attributes) {
        AdBuilder summary = new AdBuilder();
        for (String name : projection(attributes)) {
            if (!isNaN(from.number(name))) {
                summary.real(name, from.number(name));
            } else if (!from.string(name).isEmpty()) {
                summary.string(name, cut(from.string(name)));
            }
        }
        return summary;
    }

    private static String cut(String text) {
        return text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "…" : text.strip();
    }
}
