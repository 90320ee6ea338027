package scheddtop.show.ui;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.model.Preferences;
import scheddtop.show.ui.model.Route;
import scheddtop.show.ui.model.View;
import scheddtop.show.ui.view.AdView;
import scheddtop.show.ui.view.ChangeView;
import scheddtop.show.ui.view.CompareView;
import scheddtop.show.ui.view.FindingsView;
import scheddtop.show.ui.view.HelpView;
import scheddtop.show.ui.view.HotSpotsView;
import scheddtop.show.ui.view.OverviewView;
import scheddtop.show.ui.view.PoolView;
import scheddtop.show.ui.view.TrendsView;
import scheddtop.show.ui.view.UsersView;
import scheddtop.show.ui.view.WhyView;

/** The one place where views are registered. Each is made when it is first opened, which keeps the start quick. */
final class Views {
    private final Map<Action, Supplier<View>> tabs = new EnumMap<>(Action.class);
    private final Map<Route, View> made = new HashMap<>();

    Views(Preferences preferences) {
        tabs.put(Action.OVERVIEW, OverviewView::new);
        tabs.put(Action.HOT_SPOTS, () -> new HotSpotsView(preferences));
        tabs.put(Action.TRENDS, TrendsView::new);
        tabs.put(Action.COMPARE, CompareView::new);
        tabs.put(Action.POOL, PoolView::new);
        tabs.put(Action.FINDINGS, FindingsView::new);
        tabs.put(Action.AD, AdView::new);
        tabs.put(Action.USERS, () -> new UsersView(requireNonNullElse(preferences.user(), "")));
    }

    /** The actions that open a tab, from left to right. */
    Set<Action> tabs() {
        return tabs.keySet();
    }

    View at(Route route) {
        return made.computeIfAbsent(route, this::make);
    }

    private View make(Route route) {
        if (route instanceof Route.Help help) {
            return new HelpView(help.columns());
        }
        if (route instanceof Route.Change change) {
            return new ChangeView(change.before(), change.after());
        }
        if (route instanceof Route.Why why) {
            return new WhyView(why.user());
        }
        return requireNonNull(tabs.get(((Route.Tab) route).action())).get();
    }
}
