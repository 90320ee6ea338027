package scheddtop.cedar;

import java.util.List;

/**
 * What to ask a daemon.
 *
 * @param constraint an expression in bare names, as a collector matches nothing to {@code TARGET.Name}. It must not use
 *     the names of the query's own attributes, such as {@code MyType}
 * @param projection the attributes wanted, or none for all; only a collector honours it
 * @param statistics a level such as {@code All:2}, or empty
 */
public record Query(AdType type, String constraint, List<String> projection, String statistics, Allowance allowance) {
    /** How much a reply may hold. A peer that sends more is cut off. */
    public enum Allowance {
        /** For ads that are kept: some thousand submitters or schedds. */
        KEPT(32L << 20, 500_000),
        /** For ads that are summed as they arrive: several times the slots of the largest pools. */
        STREAMED(1L << 30, 20_000_000);

        private final long bytes;
        private final int attributes;

        Allowance(long bytes, int attributes) {
            this.bytes = bytes;
            this.attributes = attributes;
        }

        public long bytes() {
            return bytes;
        }

        int attributes() {
            return attributes;
        }
    }

    public static Query of(AdType type) {
        return new Query(type, "true", List.of(), "", Allowance.KEPT);
    }

    public Query where(String expression) {
        return new Query(type, expression, projection, statistics, allowance);
    }

    public Query select(List<String> attributes) {
        return new Query(type, constraint, attributes, statistics, allowance);
    }

    public Query statistics(String level) {
        return new Query(type, constraint, projection, level, allowance);
    }

    public Query streamed() {
        return new Query(type, constraint, projection, statistics, Allowance.STREAMED);
    }

    Request toRequest() {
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
        return ad;
    }
}
