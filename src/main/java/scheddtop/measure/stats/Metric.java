package scheddtop.measure.stats;

import static java.lang.Double.NaN;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.expr.Expression;
import scheddtop.measure.history.Aggregate;
import scheddtop.measure.history.Charted;
import scheddtop.text.Unit;

/**
 * A number that can be read off a daemon. Tables, sorting, charts, help and exports all use this one declaration.
 *
 * @param id its name in settings and exports
 * @param title its column heading
 * @param label a few words for it, where there is room
 */
public record Metric(
        String id, String title, String label, Unit unit, Aggregate total, String description, Reader reader)
        implements Charted {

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
                Aggregate.HIGHEST,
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
                Aggregate.HIGHEST,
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
