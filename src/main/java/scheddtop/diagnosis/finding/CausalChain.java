package scheddtop.diagnosis.finding;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A finding that no other explains, with those that follow from it.
 *
 * @param effects each after its own cause
 */
public record CausalChain(Finding cause, List<Finding> effects) {
    /** Groups one daemon's findings. The chains keep the order of their first members. */
    public static List<CausalChain> of(List<Finding> findings) {
        Map<Finding.Link, Finding> byLink = new HashMap<>();
        findings.forEach(finding -> byLink.put(finding.link(), finding));
        Map<Finding, Set<Finding>> byCause = new LinkedHashMap<>();
        for (Finding finding : findings) {
            Deque<Finding> path = new ArrayDeque<>();
            for (Finding next = finding;
                    next != null && !path.contains(next);
                    next = next.explainedBy().map(byLink::get).orElse(null)) {
                path.addFirst(next);
            }
            byCause.computeIfAbsent(path.removeFirst(), cause -> new LinkedHashSet<>())
                    .addAll(path);
        }
        return byCause.entrySet().stream()
                .map(chain -> new CausalChain(chain.getKey(), List.copyOf(chain.getValue())))
                .toList();
    }

    public Finding worst() {
        return Collections.min(all(), Finding.WORST_FIRST);
    }

    public List<Finding> all() {
        return Stream.concat(Stream.of(cause), effects.stream()).toList();
    }
}
