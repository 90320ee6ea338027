package scheddtop.measure.accounting;

/**
 * How often a row's work was done. A schedd counts commands, and times users, so a user's count is known only if
 * nobody else ran that command.
 *
 * @param exact false where the count also holds the calls of others, which makes it an upper bound
 */
public record Calls(double count, boolean exact) {
    public static final Calls UNKNOWN = new Calls(Double.NaN, true);

    public static Calls of(HotSpot row, Breakdown breakdown) {
        if (row.probe().user() == null) {
            return row.calls() > 0 ? new Calls(row.calls(), true) : UNKNOWN;
        }
        double count = breakdown.commands().stream()
                .filter(command -> command.probe().isSameCommandAs(row.probe()))
                .mapToDouble(HotSpot::calls)
                .sum();
        double all = breakdown.spots().stream()
                .filter(spot -> spot.probe().user() != null && spot.probe().isSameCommandAs(row.probe()))
                .mapToDouble(HotSpot::seconds)
                .sum();
        return count > 0 && row.seconds() >= all / 5 ? new Calls(count, row.seconds() >= 0.9999 * all) : UNKNOWN;
    }
}
