package scheddtop.sample.topic;

import static java.lang.Double.NaN;

import java.util.List;

/**
 * What keeps some jobs waiting. A part that does not apply to the reason is empty, or NaN.
 *
 * @param setting the setting that binds
 * @param name the resource, limit or group
 * @param text the clause that decides it, or why a machine drains
 * @param holder the user who has most of what they wait for
 * @param inTheWay the clusters whose jobs go before them, or the DAG whose throttle it is
 * @param amount what is asked for or in use, or the seconds still to wait
 * @param bound the most that there is, or that is allowed
 * @param count the slots, cores or jobs that the reason's sentence tells of besides
 */
public record Obstacle(
        WaitReason reason,
        @Holds(Holds.Text.SETTING) String setting,
        @Holds(Holds.Text.NAME) String name,
        @Holds(Holds.Text.FREE_TEXT) String text,
        @Holds(Holds.Text.USER) String holder,
        List<Long> inTheWay,
        double amount,
        double bound,
        double count) {

    public static Obstacle of(WaitReason reason) {
        return new Obstacle(reason, "", "", "", "", List.of(), NaN, NaN, NaN);
    }

    public Obstacle setBy(String binding) {
        return new Obstacle(reason, binding, name, text, holder, inTheWay, amount, bound, count);
    }

    public Obstacle named(String what) {
        return new Obstacle(reason, setting, what, text, holder, inTheWay, amount, bound, count);
    }

    public Obstacle saying(String words) {
        return new Obstacle(reason, setting, name, words, holder, inTheWay, amount, bound, count);
    }

    public Obstacle heldBy(String user) {
        return new Obstacle(reason, setting, name, text, user, inTheWay, amount, bound, count);
    }

    public Obstacle behind(List<Long> clusters) {
        return new Obstacle(reason, setting, name, text, holder, clusters, amount, bound, count);
    }

    public Obstacle at(double used, double most) {
        return new Obstacle(reason, setting, name, text, holder, inTheWay, used, most, count);
    }

    public Obstacle counting(double some) {
        return new Obstacle(reason, setting, name, text, holder, inTheWay, amount, bound, some);
    }

    /** What two obstacles must have in common to be told as one. */
    public Obstacle withoutFigures() {
        return at(NaN, NaN).counting(NaN);
    }

    /** The figures that are true of both: the lesser request, and the more that there is for either. */
    public Obstacle and(Obstacle other) {
        return at(Math.min(amount, other.amount), Math.max(bound, other.bound)).counting(Math.max(count, other.count));
    }
}
