package scheddtop.diagnosis.finding;

import java.util.Comparator;
import java.util.OptionalLong;

/**
 * What a rule has found at one moment.
 *
 * @param since when the trouble began, where the rule can tell
 * @param until when it ended, if it was over by the time it was seen
 */
public record Detection(Severity severity, Trouble trouble, Remedy remedy, OptionalLong since, OptionalLong until) {
    private static final Comparator<Detection> MILDEST_FIRST = Comparator.comparing(Detection::severity)
            .thenComparingDouble(detection -> detection.trouble().size());

    public static Detection of(Severity severity, Trouble trouble, Remedy remedy) {
        return new Detection(severity, trouble, remedy, OptionalLong.empty(), OptionalLong.empty());
    }

    public static Detection warning(Trouble trouble, Remedy remedy) {
        return of(Severity.WARNING, trouble, remedy);
    }

    public static Detection note(Trouble trouble, Remedy remedy) {
        return of(Severity.NOTE, trouble, remedy);
    }

    /** The worse of this and a later one, with any further culprits of the other, as those often come to light late. */
    public Detection worstWith(Detection later) {
        boolean laterIsWorse = MILDEST_FIRST.compare(later, this) >= 0;
        Detection worse = laterIsWorse ? later : this;
        Detection other = laterIsWorse ? this : later;
        return other.remedy.extendsBlameOf(worse.remedy) ? worse.with(other.remedy) : worse;
    }

    public Detection with(Remedy other) {
        return new Detection(severity, trouble, other, since, until);
    }

    public Detection asNote() {
        return new Detection(Severity.NOTE, trouble, remedy, since, until);
    }

    public Detection since(long time) {
        return new Detection(severity, trouble, remedy, OptionalLong.of(time), until);
    }

    public Detection until(long time) {
        return new Detection(severity, trouble, remedy, since, OptionalLong.of(time));
    }
}
