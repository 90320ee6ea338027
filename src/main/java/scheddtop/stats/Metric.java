package scheddtop.stats;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.expr.Expression;

/**
 * A number that can be read off a daemon. Tables, sorting, charts, help and exports all use this one declaration.
 *
 * @param id its name in settings and exports
 * @param title its column heading
 * @param label a few words for it, where there is room
 */
public record Metric(String id, String title, String label, Unit unit, Total total, String description, Reader reader) {
    /** How the values of several daemons combine. */
    public enum Total {
        SUM,
        /** They do not add up; a chart of the pool shows the highest. */
        HIGHEST;

        /** Combines two values, either of which may be absent. */
        public double of(double a, double b) {
            return isNaN(a) ? b : isNaN(b) ? a : this == SUM ? a + b : Math.max(a, b);
        }
    }

    public interface Reader {
        /** The value at a time in milliseconds; NaN if unknown. */
        double read(Daemon daemon, long now);
    }

    /** Any attribute of the ad, as a user pins it. */
    public static Metric ofAttribute(String name) {
        return new Metric(
                name,
                name,
                name,
                Unit.PLAIN,
                Total.HIGHEST,
                "The attribute " + name + ", as the daemon publishes it",
                (daemon, now) -> daemon.ad().number(name));
    }

    /** A user's own column. */
    public static Metric ofExpression(String id, String title, Expression expression) {
        return new Metric(
                id,
                title,
                title,
                Unit.PLAIN,
                Total.HIGHEST,
                expression.toString(),
                (daemon, now) -> expression.evaluate(daemon.ad()).asNumber());
    }

    public double read(Daemon daemon, long now) {
        return reader.read(daemon, now);
    }

    /** Whether a daemon's last value stops counting towards a total once the daemon no longer answers. */
    public boolean isFleeting() {
        return unit == Unit.PER_SECOND || unit == Unit.SHARE;
    }

    /** Combines the values of several daemons; NaN if none has one. */
    public double totalOf(List<Daemon> daemons, ToDoubleFunction<Daemon> value) {
        return daemons.stream().mapToDouble(value).reduce(NaN, total::of);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Metric that && id.equals(that.id);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }
}
