package scheddtop.diagnosis;

import java.util.Optional;

/**
 * What a rule has to say at one moment.
 *
 * @param evidence a sentence that begins with the daemon's name
 */
public record Verdict(Severity severity, String evidence, String advice) {
    public static Optional<Verdict> of(boolean critical, String evidence, String advice) {
        return Optional.of(new Verdict(critical ? Severity.CRITICAL : Severity.WARNING, evidence, advice));
    }
}
