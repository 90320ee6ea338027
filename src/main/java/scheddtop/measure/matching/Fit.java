package scheddtop.measure.matching;

import static java.lang.Double.NaN;

/**
 * What came of matching one shape of job with a pool's slots.
 *
 * @param clause the clause that decides it, or the resource that is short; empty if there is none
 * @param slots how many slots pass everything else
 * @param requested how much of that resource a job asks for, and {@code largest} the most that such a slot has
 * @param cores the cores of the slots that could run it, were they empty
 * @param freeCores those of them that are unclaimed
 * @param room about how many such jobs could start now
 */
public record Fit(
        Outcome outcome,
        String clause,
        double slots,
        double requested,
        double largest,
        double cores,
        double freeCores,
        double room) {
    public enum Outcome {
        /** The slots could not be had. */
        NOT_MATCHED,
        NO_SLOTS,
        /** The answer depends on something that only the negotiator can evaluate, or would take too long. */
        CANNOT_TELL,
        CLAUSE_UNMET,
        TOO_LARGE,
        DRAINING,
        START_REFUSES,
        /** Some slots would do, and none of them has room. */
        TAKEN,
        FREE;

        /** Whether no slot in the pool would run the job, however long it waited. */
        public boolean isNever() {
            return this == CLAUSE_UNMET || this == TOO_LARGE || this == START_REFUSES;
        }
    }

    public static Fit of(Outcome outcome) {
        return of(outcome, "", NaN);
    }

    static Fit of(Outcome outcome, String clause, double slots) {
        return new Fit(outcome, clause, slots, NaN, NaN, NaN, NaN, NaN);
    }
}
