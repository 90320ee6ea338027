package scheddtop.collect.evidence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.TimedFilter;
import scheddtop.diagnosis.blame.ToolLines;
import scheddtop.measure.history.Aggregate;
import scheddtop.measure.stats.Metrics;
import scheddtop.sample.topic.Policy;

/** The periodic expressions of a site and of its jobs. As many are timed as the budget allows, the likeliest first. */
final class Policies {
    private static final Pattern SITE_POLICY =
            Pattern.compile("SYSTEM_PERIODIC_(HOLD|RELEASE|REMOVE|VACATE)(?!\\w*_(NAMES|REASON|SUBCODE)$)\\w*");
    private static final int MOST_SETTINGS = 20;
    private static final int MOST_KEPT = 20;
    /** A command that names more runs of clusters than this is too long to read. */
    private static final int MOST_RANGES = 12;
    /** The rest of the budget is left to other troubles. */
    private static final int MOST_TIMED = 6;

    /** The filter evaluates it on the jobs that the schedd would. The guess only decides what is timed first. */
    private record Candidate(Policy policy, String filter, double guess) {}

    private Policies() {}

    static List<Policy> fetch(Round round) {
        List<Ad> clusters = Clusters.ads(round);
        double jobs =
                Math.max(Aggregate.HIGHEST.of(0, Metrics.QUEUED.read(round.daemon(), round.now())), jobsIn(clusters));
        List<Candidate> candidates = new ArrayList<>(ofSite(round, jobs));
        clusters.stream()
                .collect(Collectors.groupingBy(JobAds::user))
                .forEach((user, theirs) -> candidates.addAll(ofUser(user, theirs, JobAds.isCut(clusters))));
        candidates.sort(Comparator.comparingDouble(Candidate::guess).reversed());
        int timed = Math.min(MOST_TIMED, round.queriesLeft() - 1);
        double walk = timed > 0 ? seconds("false", jobs, round) : Double.NaN;
        // Each request waits for a whole pass, so the timing stops at an expression that accounts for most of the
        // longest.
        double most = round.daemon().ad().number("DCTimer_PeriodicExprRuntimeMax") / 2;
        List<Policy> policies = new ArrayList<>();
        for (Candidate candidate : candidates.subList(0, Math.min(MOST_KEPT, candidates.size()))) {
            boolean done = policies.size() >= timed
                    || policies.stream().anyMatch(policy -> policy.seconds() >= Math.max(most, walk));
            policies.add(
                    done
                            ? candidate.policy()
                            : candidate.policy().taking(Math.max(0, seconds(candidate.filter(), jobs, round) - walk)));
        }
        // A job transform, or an edit, sets a policy on each job, where no cluster's ad shows it.
        for (String name : Clusters.POLICIES) {
            if (round.queriesLeft() > 1
                    && !clusters.isEmpty()
                    && candidates.size() <= timed
                    && policies.stream().noneMatch(policy -> policy.seconds() >= most / 4)) {
                policies.add(new Policy(
                        name,
                        "",
                        "",
                        List.of(),
                        clusters.size(),
                        jobs,
                        Math.max(
                                0,
                                seconds(appliesTo(name.substring("Periodic".length())) + " && " + name, jobs, round)
                                        - walk)));
            }
        }
        return policies;
    }

    private static double seconds(String filter, double jobs, Round round) {
        return round.ask(new TimedFilter(filter, jobs)).get(0).number("Seconds");
    }

    /** One request lists them all, which matters to a schedd that answers only between two long passes. */
    private static List<Candidate> ofSite(Round round, double jobs) {
        List<Candidate> found = new ArrayList<>();
        for (String name : Stream.of(round.setting("?names:^SYSTEM_PERIODIC_")
                        .string("Names")
                        .toUpperCase(Locale.ROOT)
                        .split(" "))
                .filter(SITE_POLICY.asMatchPredicate())
                .limit(MOST_SETTINGS)
                .toList()) {
            Ad setting = round.setting(name);
            String expression = setting.string("Value").replace('\n', ' ');
            if (!isConstant(expression)) {
                found.add(new Candidate(
                        new Policy(name, setting.string("Origin"), "", List.of(), 0, jobs, Double.NaN),
                        appliesTo(name.substring("SYSTEM_PERIODIC_".length())) + " && (" + expression + ")",
                        jobs * expression.length()));
            }
        }
        return found;
    }

    /** Takes one user's clusters, of which some may be missing if the list was cut. */
    private static List<Candidate> ofUser(String user, List<Ad> clusters, boolean cut) {
        List<Ad> inOrder = clusters.stream()
                .sorted(Comparator.comparingDouble(ad -> ad.number("ClusterId")))
                .toList();
        List<Candidate> found = new ArrayList<>();
        for (String name : Clusters.POLICIES) {
            Map<String, List<List<Ad>>> runsByExpression = new LinkedHashMap<>();
            Ad previous = Ad.EMPTY;
            for (Ad cluster : inOrder) {
                String expression = cluster.source(name);
                List<List<Ad>> runs = runsByExpression.computeIfAbsent(expression, any -> new ArrayList<>());
                boolean follows = !runs.isEmpty()
                        && previous.source(name).equals(expression)
                        && (!cut || cluster.number("ClusterId") == previous.number("ClusterId") + 1);
                if (!follows) {
                    runs.add(new ArrayList<>());
                }
                runs.get(runs.size() - 1).add(cluster);
                previous = cluster;
            }
            runsByExpression.forEach((expression, runs) -> {
                if (!isConstant(expression)) {
                    found.add(candidate(user, name, runs));
                }
            });
        }
        return found;
    }

    private static Candidate candidate(String user, String name, List<List<Ad>> runs) {
        List<Long> ranges = new ArrayList<>();
        List<Ad> clusters = new ArrayList<>();
        for (List<Ad> run : runs.stream()
                .sorted(Comparator.comparingDouble(Policies::jobsIn).reversed())
                .limit(MOST_RANGES)
                .toList()) {
            ranges.add(JobAds.whole(run.get(0), "ClusterId"));
            ranges.add(JobAds.whole(run.get(run.size() - 1), "ClusterId"));
            clusters.addAll(run);
        }
        Policy policy = new Policy(name, "", user, List.copyOf(ranges), clusters.size(), jobsIn(clusters), Double.NaN);
        // The attributes that a policy refers to come with it, and a long one of those can make a short policy slow.
        Ad example = clusters.get(0);
        double length = IntStream.range(0, example.size())
                .mapToDouble(slot -> example.source(slot).length())
                .sum();
        return new Candidate(
                policy,
                policy.inItsClusters() + " && " + ToolLines.ownedBy(user) + " && "
                        + appliesTo(name.substring("Periodic".length())) + " && " + name,
                policy.jobs() * length);
    }

    private static String appliesTo(String action) {
        String upper = action.toUpperCase(Locale.ROOT);
        if (upper.startsWith("HOLD")) {
            return "JobStatus != 5";
        }
        if (upper.startsWith("RELEASE")) {
            return "JobStatus == 5";
        }
        return upper.startsWith("VACATE") ? "JobStatus == 2" : "true";
    }

    private static boolean isConstant(String expression) {
        return expression.strip().matches("(?i)false|true|undefined|");
    }

    private static double jobsIn(List<Ad> clusters) {
        return clusters.stream()
                .mapToDouble(cluster -> cluster.numberOr("JobsPresent", 0))
                .sum();
    }
}
