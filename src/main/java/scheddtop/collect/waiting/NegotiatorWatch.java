package scheddtop.collect.waiting;

import static java.lang.Double.NaN;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;
import scheddtop.classad.Known;
import scheddtop.collect.cedar.AdType;
import scheddtop.collect.cedar.ConfigQuery;
import scheddtop.collect.cedar.Query;
import scheddtop.collect.cedar.QueryException;
import scheddtop.collect.pool.CentralManager;
import scheddtop.measure.history.Aggregate;
import scheddtop.measure.stats.SettingValue;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.Negotiation;
import scheddtop.sample.topic.Negotiation.Contact;
import scheddtop.sample.topic.Share;
import scheddtop.sample.topic.Topic;

/** Looks at one pool's negotiators and their accounts. No schedd is asked anything. */
final class NegotiatorWatch {
    private static final Query LISTED = Query.of(AdType.NEGOTIATOR)
            .select(List.of(
                    "MyType",
                    "Name",
                    "MyAddress",
                    "LastHeardFrom",
                    "LastNegotiationCycleEnd0",
                    "LastNegotiationCycleTime0",
                    "LastNegotiationCycleTime1",
                    "LastNegotiationCycleDuration0",
                    Negotiation.Cycle.SCHEDDS_OUT_OF_TIME,
                    Negotiation.Cycle.SUBMITTERS_OUT_OF_TIME));
    private static final Query ACCOUNTS = Query.of(AdType.ACCOUNTING)
            .select(List.of(
                    "Name",
                    "IsAccountingGroup",
                    "AccountingGroup",
                    "LastUpdate",
                    "Priority",
                    "WeightedResourcesUsed",
                    "SubmitterLimit",
                    "Ceiling",
                    "ConfigQuota",
                    "EffectiveQuota",
                    "SubtreeQuota",
                    "SurplusPolicy"));
    private static final Query COLLECTOR = Query.of(AdType.COLLECTOR).select(List.of("DaemonStartTime"));

    private static final String ROOT_GROUP = "<none>";
    private static final int MOST_NEGOTIATORS = 4;

    /** The accounts of those who have left linger, and fall this far behind the newest. */
    private static final double DEPARTED_SECONDS = 600;

    private final CentralManager manager;
    private final LongSupplier clock;
    private @Nullable Survey latest;

    /** The {@code NEGOTIATOR_INTERVAL} of each negotiator, by its name and when it was configured. */
    private final Map<List<Object>, Double> intervals = new HashMap<>();

    /**
     * What one survey found.
     *
     * @param answering the collector's ad of a negotiator that answers us
     */
    record Survey(
            Evidence<Negotiation, Negotiation.Cycle> negotiation,
            Evidence<Topic.None, Share> shares,
            Optional<Ad> answering) {}

    /** One negotiator's own ad or, where it did not give that, the collector's copy. */
    private record Heard(Contact contact, Ad listed, Ad ad) {}

    NegotiatorWatch(CentralManager manager, LongSupplier clock) {
        this.manager = manager;
        this.clock = clock;
    }

    /** The latest survey, which is taken anew unless it is younger than so much. */
    synchronized Survey survey(Duration oldest) throws QueryException, InterruptedException {
        if (latest == null || clock.getAsLong() - latest.negotiation().time() >= oldest.toMillis()) {
            latest = take();
        }
        return latest;
    }

    private Survey take() throws QueryException, InterruptedException {
        List<Heard> heard = new ArrayList<>();
        for (Ad listed : manager.adsOf(LISTED).stream()
                .filter(ad -> ad.string("MyType").equals("Negotiator"))
                .limit(MOST_NEGOTIATORS)
                .toList()) {
            heard.add(hear(listed));
        }
        List<Ad> accounts = optional(ACCOUNTS);
        double accountedAt = highest(accounts, "LastUpdate");
        Heard best = heard.stream()
                .min(Comparator.comparing(NegotiatorWatch::rank)
                        .thenComparingDouble(one -> -one.ad().numberOr("LastNegotiationCycleEnd0", 0)))
                .orElse(new Heard(Contact.UNLISTED, Ad.EMPTY, Ad.EMPTY));
        boolean answers = best.contact() == Contact.ANSWERS;
        double lastCycle = Aggregate.HIGHEST.of(accountedAt, best.ad().number("LastNegotiationCycleEnd0"));
        if (Known.showsNone(lastCycle)) {
            lastCycle = heard.isEmpty()
                    ? highest(optional(COLLECTOR), "DaemonStartTime")
                    : best.ad().numberOr("DaemonStartTime", best.listed().number("LastHeardFrom"));
        }
        Negotiation negotiation = new Negotiation(
                best.contact(),
                best.listed().string("Name"),
                Math.max(0, manager.clock() - lastCycle),
                answers || !accounts.isEmpty(),
                manager.clock()
                        - best.ad()
                                .numberOr("LastNegotiationCycleTime1", best.ad().number("LastNegotiationCycleTime0")),
                best.ad().number("LastNegotiationCycleDuration0"),
                answers ? intervalOf(best) : NaN);
        long now = clock.getAsLong();
        return new Survey(
                Negotiation.TOPIC.with(
                        now,
                        negotiation,
                        heard.stream().map(one -> cycleOf(one.ad())).toList()),
                Share.TOPIC.withItems(
                        now,
                        accounts.stream()
                                .filter(account -> account.number("LastUpdate") >= accountedAt - DEPARTED_SECONDS)
                                .map(NegotiatorWatch::shareOf)
                                .toList()),
                answers ? Optional.of(best.listed()) : Optional.empty());
    }

    /** One that refuses us is at least there. */
    private static Contact rank(Heard one) {
        return one.contact() == Contact.REFUSES ? Contact.SILENT : one.contact();
    }

    private Heard hear(Ad listed) throws InterruptedException {
        try {
            return manager.askNegotiator(listed, LISTED).stream()
                    .findFirst()
                    .map(own -> new Heard(Contact.ANSWERS, listed, own))
                    .orElse(new Heard(Contact.REFUSES, listed, listed));
        } catch (QueryException e) {
            Contact contact = switch (e.problem()) {
                case TIMED_OUT -> Contact.SILENT;
                case UNREACHABLE -> Contact.UNREACHABLE;
                default -> Contact.REFUSES;
            };
            return new Heard(contact, listed, listed);
        }
    }

    private double intervalOf(Heard negotiator) throws InterruptedException {
        List<Object> key =
                List.of(negotiator.listed().string("Name"), negotiator.ad().number("DaemonLastReconfigTime"));
        if (!intervals.containsKey(key)) {
            intervals.clear();
            try {
                intervals.put(
                        key, setting(negotiator.listed(), "NEGOTIATOR_INTERVAL").number());
            } catch (QueryException e) {
                return NaN;
            }
        }
        return intervals.getOrDefault(key, NaN);
    }

    /** With HTCondor 23 the collector has no account of someone who has never run, though the negotiator has. */
    List<Share> sharesFrom(Ad negotiator) throws InterruptedException {
        try {
            return manager.askNegotiator(negotiator, ACCOUNTS).stream()
                    .map(NegotiatorWatch::shareOf)
                    .toList();
        } catch (QueryException e) {
            return List.of();
        }
    }

    SettingValue setting(Ad negotiator, String name) throws QueryException, InterruptedException {
        Ad value = manager.askNegotiator(negotiator, new ConfigQuery(name)).get(0);
        return new SettingValue(name, value.string("Value"), value.string("Origin"), clock.getAsLong());
    }

    /** A collector that keeps some ads to itself costs only what those would have told. */
    private List<Ad> optional(Query query) throws InterruptedException {
        try {
            return manager.adsOf(query);
        } catch (QueryException e) {
            return List.of();
        }
    }

    private static double highest(List<Ad> ads, String attribute) {
        return ads.stream().mapToDouble(ad -> ad.number(attribute)).reduce(NaN, Aggregate.HIGHEST::of);
    }

    private static Negotiation.Cycle cycleOf(Ad negotiator) {
        AdBuilder kept = new AdBuilder();
        for (String name :
                List.of("Name", Negotiation.Cycle.SCHEDDS_OUT_OF_TIME, Negotiation.Cycle.SUBMITTERS_OUT_OF_TIME)) {
            kept.string(name, negotiator.string(name));
        }
        return new Negotiation.Cycle(kept.build());
    }

    private static Share shareOf(Ad account) {
        double priority = account.number("Priority");
        double used = account.numberOr("WeightedResourcesUsed", 0);
        if (account.isTrue("IsAccountingGroup")) {
            double quota = account.number("EffectiveQuota");
            double configured = account.number("ConfigQuota");
            // The fraction of a dynamic quota stands where the cores of a static one do.
            boolean dynamic = configured > 0 && configured <= 1 && account.number("SubtreeQuota") != configured;
            return new Share(
                    "",
                    account.string("Name"),
                    priority,
                    used,
                    quota,
                    NaN,
                    account.number("SubtreeQuota"),
                    account.string("SurplusPolicy").equals("no"),
                    dynamic);
        }
        String group = account.string("AccountingGroup");
        return new Share(
                account.string("Name"),
                group.equals(ROOT_GROUP) ? "" : group,
                priority,
                used,
                account.number("SubmitterLimit"),
                account.number("Ceiling") >= 0 ? account.number("Ceiling") : NaN,
                NaN,
                false,
                false);
    }
}
