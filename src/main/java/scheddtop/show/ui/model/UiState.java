package scheddtop.show.ui.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.measure.stats.Metric;
import scheddtop.sample.DaemonId;
import scheddtop.show.ui.keys.Action;

/**
 * What the user has chosen to look at, across all views.
 *
 * @param routes the open view last, after those from which the user came to it
 * @param selected the daemon being looked at; nothing for all of them together
 * @param message the answer to the last key
 */
public record UiState(
        List<Route> routes,
        Optional<DaemonId> selected,
        List<DaemonId> marked,
        List<Metric> pinnedColumns,
        List<Metric> pinnedCharts,
        TimeCursor cursor,
        String message) {
    public static final UiState INITIAL = new UiState(
            List.of(Route.START), Optional.empty(), List.of(), List.of(), List.of(), TimeCursor.PRESENT, "");

    public Route route() {
        return routes.get(routes.size() - 1);
    }

    public boolean shows(Action view) {
        return route().equals(new Route.Tab(view));
    }

    /** Returning to a view forgets the detour since, so the way back never loops. */
    public UiState opening(Route next) {
        return withRoutes(Stream.concat(routes.stream().takeWhile(route -> !route.equals(next)), Stream.of(next))
                .toList());
    }

    public UiState back() {
        return withRoutes(routes.subList(0, Math.max(1, routes.size() - 1)));
    }

    public UiState selecting(@Nullable DaemonId daemon) {
        return new UiState(routes, Optional.ofNullable(daemon), marked, pinnedColumns, pinnedCharts, cursor, message);
    }

    /** Marks or unmarks the selected daemon. With all selected, it clears the marks. */
    public UiState togglingMark() {
        return new UiState(
                routes,
                selected,
                selected.map(daemon -> toggled(marked, daemon)).orElse(List.of()),
                pinnedColumns,
                pinnedCharts,
                cursor,
                message);
    }

    public UiState togglingPin(Metric metric, boolean asChart) {
        return new UiState(
                routes,
                selected,
                marked,
                asChart ? pinnedColumns : toggled(pinnedColumns, metric),
                asChart ? toggled(pinnedCharts, metric) : pinnedCharts,
                cursor,
                message);
    }

    public UiState withCursor(TimeCursor moved) {
        return new UiState(routes, selected, marked, pinnedColumns, pinnedCharts, moved, message);
    }

    public UiState saying(String text) {
        return new UiState(routes, selected, marked, pinnedColumns, pinnedCharts, cursor, text);
    }

    private UiState withRoutes(List<Route> next) {
        return new UiState(next, selected, marked, pinnedColumns, pinnedCharts, cursor, message);
    }

    private static <T> List<T> toggled(List<T> items, T item) {
        return (items.contains(item)
                        ? items.stream().filter(other -> !other.equals(item))
                        : Stream.concat(items.stream(), Stream.of(item)))
                .toList();
    }
}
