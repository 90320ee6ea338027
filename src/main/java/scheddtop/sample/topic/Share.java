package scheddtop.sample.topic;

import java.time.Duration;

/**
 * One submitter or accounting group, as the negotiator last accounted for it. Amounts are weighted slots, which are
 * cores unless the site says otherwise.
 *
 * @param priority the effective one, of which less is better
 * @param allotted a submitter's fair share, or a group's own quota
 * @param ceiling NaN if there is none
 * @param strict whether a group takes no surplus
 * @param dynamic whether a group's quota is a fraction of its parent's
 */
public record Share(
        @Holds(Holds.Text.USER) String submitter,
        @Holds(Holds.Text.NAME) String group,
        double priority,
        double used,
        double allotted,
        double ceiling,
        double subtreeQuota,
        boolean strict,
        boolean dynamic) {

    public static final Topic<Topic.None, Share> TOPIC =
            Topic.ofItems("shares", "its pool's priorities and quotas", Share.class, Duration.ofMinutes(10));

    public boolean isGroup() {
        return submitter.isEmpty();
    }
}
