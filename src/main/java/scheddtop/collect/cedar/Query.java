package scheddtop.collect.cedar;

import java.io.IOException;
import java.util.List;

/**
 * A query for the ads of one type.
 *
 * @param constraint an expression in bare names, as a collector matches nothing to {@code TARGET.Name}. It must not use
 *     the names of the query's own attributes, such as {@code MyType}
 * @param projection the attributes wanted, or none for all; only a collector honours it
 * @param statistics a level such as {@code All:2}, or empty
 */
public record Query(
        AdType type, String constraint, List<String> projection, String statistics, Allowance allowance, int limit)
        implements Command {

    public static Query of(AdType type) {
        return new Query(type, "true", List.of(), "", Allowance.KEPT, 0);
    }

    public Query where(String expression) {
        return new Query(type, expression, projection, statistics, allowance, limit);
    }

    public Query select(List<String> attributes) {
        return new Query(type, constraint, attributes, statistics, allowance, limit);
    }

    public Query statistics(String level) {
        return new Query(type, constraint, projection, level, allowance, limit);
    }

    public Query streamed() {
        return new Query(type, constraint, projection, statistics, Allowance.STREAMED, limit);
    }

    /** At most so many ads, where the daemon honours that. */
    public Query first(int count) {
        return new Query(type, constraint, projection, statistics, allowance, count);
    }

    @Override
    public int number() {
        return type.command();
    }

    @Override
    public void read(Reply reply) throws IOException {
        Incoming message = reply.nextMessage();
        while (message.integer() != 0) {
            reply.deliver(reply.readAd(message));
        }
    }

    @Override
    public String toString() {
        return type.toString();
    }

    @Override
    public void write(Outgoing body) {
        Request ad = new Request()
                .string("MyType", "Query")
                .string("TargetType", type.targetType())
                .expression("Requirements", constraint);
        if (!projection.isEmpty()) {
            ad.string("Projection", String.join(" ", projection));
        }
        if (!statistics.isEmpty()) {
            ad.string("STATISTICS_TO_PUBLISH", statistics);
        }
        if (limit > 0) {
            ad.integer("LimitResults", limit);
        }
        body.ad(ad);
    }
}
