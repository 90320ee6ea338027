package scheddtop.period;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import scheddtop.text.Wrapping;

/** One of the settings that a schedd is asked for has another value. An empty value is one that is not set. */
public record SettingChange(String name, String from, String to) {
    private static final int LONGEST_SHOWN = 40;

    /** Those that are known at both times and differ, by name. */
    static List<SettingChange> between(Map<String, String> before, Map<String, String> after) {
        List<SettingChange> changes = new ArrayList<>();
        new TreeMap<>(after).forEach((name, value) -> {
            String earlier = before.getOrDefault(name, value);
            if (!earlier.equals(value)) {
                changes.add(new SettingChange(name, earlier, value));
            }
        });
        return changes;
    }

    /** Such as "MAX_JOBS_RUNNING from 200 to 500". */
    @Override
    public String toString() {
        // Of long values, the words with which both begin are left out.
        int same = Math.max(from.length(), to.length()) <= LONGEST_SHOWN
                ? 0
                : from.lastIndexOf(' ', Arrays.mismatch(from.toCharArray(), to.toCharArray()) - 1) + 1;
        String dots = same > 0 ? "…" : "";
        return name + " from " + shown(dots + from.substring(same)) + " to " + shown(dots + to.substring(same));
    }

    private static String shown(String value) {
        return value.isEmpty() ? "unset" : Wrapping.cut(value, LONGEST_SHOWN);
    }
}
