package scheddtop.diagnosis;

import java.util.Comparator;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * What a rule has to say at one moment.
 *
 * @param size how bad it is, in the rule's own unit, so that a finding can keep its worst moment
 * @param present the evidence, in a sentence that begins with the daemon's name
 * @param past the same, for when it is over
 * @param since when the trouble began, where the rule can tell
 * @param until when it ended, if it was over by the time it was seen
 */
public record Verdict(
        Severity severity,
        double size,
        String present,
        String past,
        Advice advice,
        OptionalLong since,
        OptionalLong until) {
    private static final Comparator<Verdict> MILDEST_FIRST =
            Comparator.comparing(Verdict::severity).thenComparingDouble(Verdict::size);

    public static Verdict of(Severity severity, double size, Function<Tense, String> evidence, Advice advice) {
        return new Verdict(
                severity,
                size,
                evidence.apply(Tense.PRESENT),
                evidence.apply(Tense.PAST),
                advice,
                OptionalLong.empty(),
                OptionalLong.empty());
    }

    public static Verdict warning(double size, Function<Tense, String> evidence, Advice advice) {
        return of(Severity.WARNING, size, evidence, advice);
    }

    public static Verdict note(Function<Tense, String> evidence, Advice advice) {
        return of(Severity.NOTE, 0, evidence, advice);
    }

    /** The worse of this and a later one, with any further culprits of the other, as those often come to light late. */
    Verdict worstWith(Verdict later) {
        Verdict worse = MILDEST_FIRST.compare(later, this) >= 0 ? later : this;
        Verdict other = MILDEST_FIRST.compare(later, this) >= 0 ? this : later;
        return new Verdict(
                worse.severity,
                worse.size,
                worse.present,
                worse.past,
                other.advice.extendsBlameOf(worse.advice) ? other.advice : worse.advice,
                worse.since,
                worse.until);
    }

    Verdict asNote() {
        return new Verdict(Severity.NOTE, size, present, past, advice, since, until);
    }

    public Verdict since(long time) {
        return new Verdict(severity, size, present, past, advice, OptionalLong.of(time), until);
    }

    public Verdict until(long time) {
        return new Verdict(severity, size, present, past, advice, since, OptionalLong.of(time));
    }
}
