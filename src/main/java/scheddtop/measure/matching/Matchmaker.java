package scheddtop.measure.matching;

import static java.lang.Double.NaN;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.classad.Kind;
import scheddtop.classad.Known;
import scheddtop.classad.expr.Expression;
import scheddtop.classad.expr.Name;
import scheddtop.measure.matching.Fit.Outcome;

/** Matches jobs with one pool's slots, both ways, as the negotiator would if there were no priorities or limits. */
public final class Matchmaker {
    private static final int DEEPEST_REFERENCE = 8;
    private static final int LONGEST_CLAUSE = 160;

    private final Slots slots;
    private final Evaluator evaluator;
    private final BitSet everyRow = new BitSet();
    private final Map<Expression, Condition> jobConditions = new HashMap<>();
    private final List<Condition> slotConditions = new ArrayList<>();
    private final double[] cores;
    private final Columns columns;
    private final RowMemo<Double> slotCounts;
    private final RowMemo<Double> coreCounts = new RowMemo<>(this::sumCores);
    private final RowMemo<BitSet> freeParts = new RowMemo<>(this::freePartsOf);
    private final Map<String, RowMemo<Double>> largestAmounts = new HashMap<>();

    /** A condition, and how it came out for one job. */
    private record Trial(Condition condition, Condition.Verdict verdict) {
        boolean isAboutSize() {
            return !condition.resource().isEmpty();
        }
    }

    public Matchmaker(Slots slots, long epochSeconds) {
        this.slots = slots;
        this.columns = new Columns(slots);
        this.slotCounts = new RowMemo<>(rows -> (double) slots.count(rows));
        this.evaluator = new Evaluator(epochSeconds);
        this.cores = new double[slots.size()];
        everyRow.set(0, slots.size());
        BitSet draining = slots.draining();
        Map<Expression, BitSet> rowsByClause = new LinkedHashMap<>();
        for (int row = 0; row < slots.size(); row++) {
            Ad slot = slots.row(row).ad();
            cores[row] = slot.numberOr("Cpus", 0) * slots.row(row).count();
            for (Expression clause : draining.get(row) ? List.<Expression>of() : clausesOf(slot)) {
                rowsByClause.computeIfAbsent(clause, any -> new BitSet()).set(row);
            }
        }
        rowsByClause.forEach(
                (clause, rows) -> slotConditions.add(new Condition(clause, false, rows, slots, columns, evaluator)));
    }

    /** The attributes of a slot that a job asks about. */
    public static Stream<String> slotAttributesOf(Ad job) {
        return IntStream.range(0, job.size())
                .filter(at -> job.layout().kind(at) == Kind.EXPRESSION)
                .mapToObj(at -> Expression.of(job, job.layout().name(at)))
                .flatMap(Name::in)
                .filter(name -> !name.isOwnIn(job))
                .map(Name::attribute);
    }

    private static List<Expression> clausesOf(Ad ad) {
        return clauses(Expression.of(ad, "Requirements"), ad, DEEPEST_REFERENCE).toList();
    }

    /** A clause that only names another expression of the ad's, as {@code Start} does, stands for its clauses. */
    private static Stream<Expression> clauses(Expression condition, Ad ad, int depth) {
        return condition
                .conjuncts()
                .flatMap(clause -> Name.of(clause)
                        .filter(name -> depth > 0 && name.isOwnIn(ad))
                        .map(name -> Expression.of(ad, name.attribute()))
                        .filter(named -> !(named instanceof Expression.Literal))
                        .map(named -> clauses(named, ad, depth - 1))
                        .orElseGet(() -> Stream.of(clause)));
    }

    public Fit fit(Ad job) {
        if (slots.size() == 0 || evaluator.isSpent()) {
            return Fit.of(slots.size() == 0 ? Outcome.NO_SLOTS : Outcome.CANNOT_TELL);
        }
        List<Trial> own = ownTrials(job);
        List<Trial> theirs = trials(slotConditions.stream(), job);
        List<Trial> all = Stream.concat(own.stream(), theirs.stream()).toList();
        List<Trial> wishes = own.stream().filter(trial -> !trial.isAboutSize()).toList();
        List<Trial> sizes = all.stream().filter(Trial::isAboutSize).toList();

        BitSet wanted = passing(wishes, slots.whole());
        if (wanted.isEmpty()) {
            Obstacle obstacle = obstacle(wishes, slots.whole());
            return obstacle.as(Outcome.CLAUSE_UNMET, slotCounts.of(passing(sizes, obstacle.rest())));
        }
        BitSet large = passing(sizes, wanted);
        if (large.isEmpty()) {
            return shortage(Outcome.TOO_LARGE, obstacle(sizes, wanted), job, wanted, new BitSet());
        }
        BitSet draining = slots.draining();
        draining.and(large);
        large.andNot(draining);
        BitSet willing = passing(theirs, large);
        if (willing.isEmpty() && !draining.isEmpty()) {
            String reason = slots.row(draining.nextSetBit(0)).ad().string("DrainReason");
            return Fit.of(Outcome.DRAINING, cut(reason), slotCounts.of(draining));
        }
        return willing.isEmpty()
                ? obstacle(theirs, large).as(Outcome.START_REFUSES, slotCounts.of(large))
                : room(job, all, sizes, willing);
    }

    /** How many slots, were they empty, a job accepts and is accepted by. */
    public long mutualMatches(Ad job) {
        BitSet open = slots.whole();
        open.andNot(slots.draining());
        return slots.count(passing(trials(slotConditions.stream(), job), passing(ownTrials(job), open)));
    }

    private List<Trial> ownTrials(Ad job) {
        return trials(
                clausesOf(job).stream()
                        .map(clause -> jobConditions.computeIfAbsent(
                                clause, any -> new Condition(clause, true, everyRow, slots, columns, evaluator))),
                job);
    }

    private List<Trial> trials(Stream<Condition> conditions, Ad job) {
        List<Trial> trials = conditions
                .map(condition -> new Trial(condition, condition.judge(job)))
                .toList();
        evaluator.charge(trials.size());
        return trials;
    }

    /** Some slots would run the job, as far as can be told. This says whether one would now. */
    private Fit room(Ad job, List<Trial> all, List<Trial> sizes, BitSet willing) {
        BitSet leftovers = freeParts.of(willing);
        BitSet open = passing(all, leftovers);
        BitSet sure = open.isEmpty() ? willing : open;
        for (Trial trial : all) {
            BitSet before = sure;
            sure = (BitSet) before.clone();
            sure.andNot(trial.verdict().unknown());
            if (sure.isEmpty()) {
                return new Obstacle(trial.condition(), before).as(Outcome.CANNOT_TELL, slotCounts.of(before));
            }
        }
        double fitting = slotCounts.of(willing);
        if (!open.isEmpty()) {
            double room = Math.floor(coreCounts.of(sure) / Math.max(1, requested("cpus", job, sure)));
            return new Fit(
                    Outcome.FREE,
                    "",
                    fitting,
                    NaN,
                    NaN,
                    coreCounts.of(willing),
                    coreCounts.of(leftovers),
                    Math.max(1, room));
        }
        return !leftovers.isEmpty() && passing(sizes, leftovers).isEmpty()
                ? shortage(Outcome.TAKEN, obstacle(sizes, leftovers), job, willing, leftovers)
                : new Fit(Outcome.TAKEN, "", fitting, NaN, NaN, coreCounts.of(willing), coreCounts.of(leftovers), 0);
    }

    /** A clause may ask for more than the job requests, and is then told as the clause that it is. */
    private Fit shortage(Outcome outcome, Obstacle obstacle, Ad job, BitSet fitting, BitSet leftovers) {
        String resource = obstacle.condition().resource();
        double requested = requested(resource, job, obstacle.rest());
        double largest = largestAmounts
                .computeIfAbsent(resource, name -> new RowMemo<>(rows -> largestAmong(rows, name)))
                .of(obstacle.rest());
        if (outcome == Outcome.TOO_LARGE && Known.showsNone(requested - largest)) {
            return obstacle.as(Outcome.CLAUSE_UNMET, slotCounts.of(obstacle.rest()));
        }
        return new Fit(
                outcome,
                resource,
                slotCounts.of(obstacle.rest()),
                requested,
                largest,
                coreCounts.of(fitting),
                coreCounts.of(leftovers),
                0);
    }

    private double requested(String resource, Ad job, BitSet among) {
        return evaluator
                .evaluate(
                        Expression.of(job, "Request" + resource),
                        job,
                        slots.row(among.nextSetBit(0)).ad())
                .asNumber();
    }

    /** The rows for what is unclaimed of some slots. */
    private BitSet freePartsOf(BitSet whole) {
        BitSet parts = slots.free();
        slots.free().stream().filter(row -> !whole.get(slots.row(row).whole())).forEach(parts::clear);
        return parts;
    }

    private double largestAmong(BitSet rows, String resource) {
        double[] amounts = columns.amounts(resource);
        return rows.stream()
                .mapToDouble(row -> amounts[row])
                .filter(amount -> amount > 0)
                .max()
                .orElse(0);
    }

    private double sumCores(BitSet rows) {
        double sum = 0;
        for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
            sum += cores[row];
        }
        return sum;
    }

    /** The rows that no trial rules out. One that cannot be evaluated rules out nothing. */
    private static BitSet passing(List<Trial> trials, BitSet among) {
        BitSet left = (BitSet) among.clone();
        trials.forEach(trial -> left.andNot(trial.verdict().failed()));
        return left;
    }

    /** The condition that rules out the last rows, and those rows. */
    private record Obstacle(Condition condition, BitSet rest) {
        Fit as(Outcome outcome, double slots) {
            return Fit.of(outcome, cut(condition.toString()), slots);
        }
    }

    /** Of trials that together leave no row: one that does so alone or, failing that, the one that costs most. */
    private Obstacle obstacle(List<Trial> trials, BitSet among) {
        List<Trial> failing = trials.stream()
                .filter(trial -> trial.verdict().failed().intersects(among))
                .toList();
        evaluator.charge((long) failing.size() * failing.size());
        Function<Trial, BitSet> without = one -> passing(
                failing.stream()
                        .filter(other -> other.condition() != one.condition())
                        .toList(),
                among);
        Trial worst = Collections.max(
                failing,
                Comparator.<Trial, Boolean>comparing(
                                trial -> passing(List.of(trial), among).isEmpty())
                        .thenComparingInt(trial -> without.apply(trial).cardinality()));
        BitSet rest = without.apply(worst);
        return new Obstacle(worst.condition(), rest.isEmpty() && worst.isAboutSize() ? among : rest);
    }

    private static String cut(String text) {
        return text.length() > LONGEST_CLAUSE ? text.substring(0, LONGEST_CLAUSE) + "…" : text;
    }
}
