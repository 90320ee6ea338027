package scheddtop.diagnosis.waiting;

import static java.util.stream.Collectors.joining;

import java.util.List;
import scheddtop.measure.accounting.Identity;
import scheddtop.text.Unit;

/** Says whose some jobs are. */
public final class Whose {
    private static final int MOST_NAMED = 2;

    private Whose() {}

    /** Such as "of bio, cluster 392", "of 5 users" or "of bio, sweep.dag (377)". */
    public static String of(WaitingLine line) {
        List<String> users = line.users();
        List<Long> clusters = line.clusters();
        if (users.isEmpty()) {
            return "";
        }
        String owners = "of "
                + (users.size() > MOST_NAMED
                        ? Unit.count(users.size(), "user")
                        : users.stream().map(Identity::account).collect(joining(", ")));
        if (line.dag() > 0) {
            return owners + ", " + dag(line.dagName(), line.dag());
        }
        return users.size() > 1 || clusters.isEmpty() || clusters.size() > MOST_NAMED
                ? owners
                : owners + ", " + clusters(clusters);
    }

    /** Such as "sweep.dag (377)". */
    static String dag(String name, long cluster) {
        return (name.isEmpty() ? "DAG" : name) + " (" + cluster + ")";
    }

    static String clusters(List<Long> clusters) {
        return (clusters.size() == 1 ? "cluster " : "clusters ")
                + clusters.stream().map(String::valueOf).collect(joining(", "));
    }
}
