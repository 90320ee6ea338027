package scheddtop.diagnosis;

import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import scheddtop.accounting.Activity;
import scheddtop.stats.CondorSetting;
import scheddtop.stats.Daemon;

/**
 * What one look at a daemon came to, from which the sources of evidence learn what more is needed.
 *
 * @param wanted the settings that its rules and advice asked for
 * @param holding the ids of the rules that hold, however briefly
 */
public record Examination(
        Daemon daemon, Optional<Explanation> explanation, Set<CondorSetting> wanted, Set<String> holding) {
    public boolean isBusyWith(Activity... activities) {
        return explanation
                .map(Explanation::cause)
                .filter(why -> Arrays.stream(activities)
                        .anyMatch(activity ->
                                why.activity() == activity || why.candidates().contains(activity)))
                .isPresent();
    }
}
