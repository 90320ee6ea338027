package scheddtop.measure.stats;

import static java.lang.Double.NaN;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import scheddtop.measure.accounting.Identity;
import scheddtop.sample.topic.Share;

/** A pool's priorities, ceilings and quotas, by name. */
public final class Shares {
    public static final Shares NONE = new Shares(List.of());

    private final Map<String, Share> submitters = new HashMap<>();
    private final Map<String, Share> groups = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** A quota, with how much of it is in use. */
    public record Quota(Share group, double used, double most) {
        public String setting() {
            return (group.dynamic() ? "GROUP_QUOTA_DYNAMIC_" : "GROUP_QUOTA_") + group.group();
        }
    }

    /** Of two entries of one name, the later counts. */
    public Shares(List<Share> all) {
        for (Share share : all) {
            if (share.isGroup()) {
                groups.put(share.group(), share);
            } else {
                submitters.put(share.submitter(), share);
            }
        }
    }

    public boolean isEmpty() {
        return submitters.isEmpty() && groups.isEmpty();
    }

    public Optional<Share> of(String submitter) {
        return Optional.ofNullable(submitters.get(submitter));
    }

    /** The submitters that are using some of the pool. */
    public Stream<Share> holders() {
        return submitters.values().stream().filter(share -> share.used() > 0);
    }

    /** A submitter who has never run may have no entry, and then the start of the name gives the group. */
    public Optional<Share> groupOf(String submitter) {
        return of(submitter).map(share -> groups.get(share.group())).or(() -> enclosing(Identity.account(submitter)));
    }

    private Optional<Share> enclosing(String name) {
        for (int dot = name.lastIndexOf('.'); dot > 0; dot = name.lastIndexOf('.', dot - 1)) {
            Share group = groups.get(name.substring(0, dot));
            if (group != null) {
                return Optional.of(group);
            }
        }
        return Optional.empty();
    }

    /** The quota, of a submitter's group or of one above it, that has no room for a job of so many cores. */
    public Optional<Quota> binding(String submitter, double cores) {
        Share own = groupOf(submitter).orElse(null);
        if (own != null && own.strict() && own.used() + cores > own.allotted()) {
            return Optional.of(new Quota(own, own.used(), own.allotted()));
        }
        for (Share group = own; group != null; group = enclosing(group.group()).orElse(null)) {
            double used = group.strict() ? usedUnder(group) : NaN;
            if (used + cores > group.subtreeQuota()) {
                return Optional.of(new Quota(group, used, group.subtreeQuota()));
            }
        }
        return Optional.empty();
    }

    private double usedUnder(Share parent) {
        String prefix = parent.group() + ".";
        double used = parent.used();
        for (Share group : groups.values()) {
            used += group.group().regionMatches(true, 0, prefix, 0, prefix.length()) ? group.used() : 0;
        }
        return used;
    }
}
