package scheddtop.measure.matching;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.classad.expr.Expression;
import scheddtop.classad.expr.Name;
import scheddtop.classad.expr.Value;

/**
 * One clause of a job's requirements or of a slot's, and the rows that it is tried on. It is evaluated once for all
 * the rows that agree in what it reads, and once for all the jobs that do.
 */
final class Condition {
    private static final Set<String> EQUALITIES = Set.of("==", "!=", "=?=", "=!=");
    private static final int MOST_REMEMBERED = 128;

    /** The rows on which a clause is not true, and those on which it could not be evaluated. */
    record Verdict(BitSet failed, BitSet unknown) {}

    private final Expression clause;
    private final boolean ofJob;
    private final BitSet appliesTo;
    private final Slots slots;
    private final Columns columns;
    private final Evaluator evaluator;
    private final Set<String> names;
    private final String resource;

    private final Map<Map<String, String>, Verdict> verdicts = new HashMap<>();

    Condition(Expression clause, boolean ofJob, BitSet appliesTo, Slots slots, Columns columns, Evaluator evaluator) {
        this.columns = columns;
        this.clause = clause;
        this.ofJob = ofJob;
        this.appliesTo = appliesTo;
        this.slots = slots;
        this.evaluator = evaluator;
        this.names = Name.in(clause).map(Name::key).collect(Collectors.toSet());
        this.resource = names.stream()
                .filter(name -> slots.isResource(name) && risesWith(name, clause))
                .sorted()
                .findFirst()
                .orElse("");
    }

    /** The resource of which it asks for a least amount, in lower case; empty if it is another kind of clause. */
    String resource() {
        return resource;
    }

    Verdict judge(Ad job) {
        Map<String, String> read = new HashMap<>();
        names.forEach(name -> follow(name, job, read));
        Verdict verdict = verdicts.get(read);
        if (verdict == null) {
            verdict = compute(job, read.keySet());
            if (verdicts.size() >= MOST_REMEMBERED) {
                verdicts.clear();
            }
            verdicts.put(read, verdict);
        }
        return verdict;
    }

    /** Gathers every attribute that a name may lead to, in either ad, with what the job has for it. */
    private void follow(String name, Ad job, Map<String, String> read) {
        if (read.putIfAbsent(name, job.has(name) ? job.source(name) : "") == null) {
            referencesOf(name, job).forEach(next -> follow(next, job, read));
        }
    }

    private Stream<String> referencesOf(String name, Ad job) {
        return Stream.concat(
                slots.referencesOf(name).stream(),
                Name.in(Expression.of(job, name)).map(Name::key));
    }

    private Verdict compute(Ad job, Set<String> read) {
        boolean ordered = !resource.isEmpty()
                && !job.has(resource)
                && read.stream().flatMap(name -> referencesOf(name, job)).noneMatch(resource::equals);
        Verdict verdict = new Verdict(new BitSet(), new BitSet());
        Set<String> alike = new HashSet<>(read);
        if (ordered) {
            alike.remove(resource);
        }
        List<int[]> partition = comparedText(job)
                .filter(text -> read.size() == 1)
                .map(text -> columns.partitionByText(names.iterator().next(), text, appliesTo))
                .orElseGet(() -> columns.partition(alike, resource, appliesTo, evaluator));
        for (int[] rows : partition) {
            int passing = ordered ? firstToPass(rows, job) : rows.length;
            Value value = passing == 0 ? Value.Bool.TRUE : valueOn(rows[passing - 1], job);
            BitSet marked = value == Value.Special.UNKNOWN ? verdict.unknown() : verdict.failed();
            for (int i = 0; i < passing && !value.isTrue(); i++) {
                marked.set(rows[i]);
            }
        }
        return verdict;
    }

    /** The string in a job's clause such as {@code Machine != "node7"}, of which a job may have dozens. */
    private Optional<String> comparedText(Ad job) {
        return ofJob
                        && clause instanceof Expression.Binary test
                        && EQUALITIES.contains(test.operator())
                        && Name.of(test.left())
                                .filter(name -> !name.isOwnIn(job))
                                .isPresent()
                        && test.right() instanceof Expression.Literal literal
                        && literal.value() instanceof Value.Text text
                ? Optional.of(text.value())
                : Optional.empty();
    }

    /** Free disk differs on every machine, so a binary search saves nearly all the work of a large pool. */
    private int firstToPass(int[] ascending, Ad job) {
        int low = 0;
        int high = ascending.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (valueOn(ascending[middle], job).isTrue()) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    private Value valueOn(int row, Ad job) {
        Ad slot = slots.row(row).ad();
        return ofJob ? evaluator.evaluate(clause, job, slot) : evaluator.evaluate(clause, slot, job);
    }

    /** Whether having more of something can only help to meet a clause. */
    private static boolean risesWith(String amount, Expression clause) {
        if (clause instanceof Expression.Parenthesized group) {
            return risesWith(amount, group.inner());
        }
        if (clause instanceof Expression.Binary binary && reads(amount, clause)) {
            return switch (binary.operator()) {
                case "&&", "||" -> risesWith(amount, binary.left()) && risesWith(amount, binary.right());
                case ">", ">=" -> Name.of(binary.left()).isPresent() && !reads(amount, binary.right());
                case "<", "<=" -> Name.of(binary.right()).isPresent() && !reads(amount, binary.left());
                default -> false;
            };
        }
        return !reads(amount, clause);
    }

    private static boolean reads(String key, Expression expression) {
        return Name.in(expression).map(Name::key).anyMatch(key::equals);
    }

    @Override
    public String toString() {
        return clause.toString();
    }
}
