package scheddtop.show.ui.view;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.diagnosis.answer.Answer;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.User;
import scheddtop.measure.stats.UserFigure;
import scheddtop.measure.stats.UserRecords;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.model.Commands;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Column;
import scheddtop.show.ui.widget.Table;
import scheddtop.text.Unit;

/** The people at the selected access point, or across all of them. */
final class UsersPane implements Pane {
    private final Table<User> table = new Table<>(User::name);

    /** Thousands of users take a moment to list, so a key that changes no figure reuses the list. */
    private Listing listing = Listing.of(List.of(), List.of());

    private record Listing(
            List<Figures> from, List<User> users, List<UserFigure> shown, double countedAt, boolean live) {
        static Listing of(List<Figures> from, List<User> users) {
            return new Listing(
                    from,
                    users,
                    // Most pools have no ceilings, quotas or caps, whose columns would only push others off the screen.
                    UserFigure.ALL.stream()
                            .filter(figure -> !figure.isOptional()
                                    || users.stream().anyMatch(user -> !Double.isNaN(figure.read(user))))
                            .toList(),
                    users.stream().mapToDouble(User::countedAt).min().orElse(Double.NaN),
                    users.stream().allMatch(User::live));
        }
    }

    /** Tells apart the samples of a daemon that its users are read from. */
    private record Figures(
            DaemonId daemon, Optional<Long> readAt, Optional<Long> countedAt, Map<String, Double> traced) {
        Figures(Daemon daemon, PoolStatus status) {
            this(
                    daemon.id(),
                    Optional.ofNullable(daemon.reading()).map(Sample::time),
                    daemon.liveJobs().map(UserRecords::time),
                    status.sharesOfCulprits(daemon));
        }
    }

    UsersPane(String filter) {
        table.setFilter(filter);
    }

    List<User> users(ViewContext context) {
        List<Figures> latest = context.subjects().stream()
                .map(daemon -> new Figures(daemon, context.poolStatus()))
                .toList();
        if (!listing.from().equals(latest)) {
            listing = Listing.of(latest, context.poolStatus().rankUsers(context.subjects()));
        }
        return listing.users();
    }

    Optional<User> selected() {
        return table.selected();
    }

    /** Each trouble that a user causes, with its daemon. */
    static Stream<Map.Entry<DaemonId, String>> blamed(User user, ViewContext context) {
        return context.subjects().stream()
                .flatMap(daemon -> Answer.of(daemon, context.poolStatus()).parts().stream()
                        .filter(part -> part.isTroubleOf(user.name()))
                        .map(part -> Map.entry(daemon.id(), part.sentence())));
    }

    @Override
    public String draw(Canvas canvas, ViewContext context) {
        List<User> users = users(context);
        Set<String> culprits = context.subjects().stream()
                .flatMap(daemon -> context.poolStatus().findingsOf(daemon).stream())
                .filter(Finding::isActive)
                .flatMap(finding -> finding.remedy().culprits().stream())
                .map(Culprit::name)
                .collect(Collectors.toSet());
        List<Column<User>> columns = new ArrayList<>(List.of(Column.<User>words(
                        "USER",
                        "A person, or an accounting group where the schedd gives no user records; ! marks a culprit",
                        user -> user.account() + (culprits.contains(user.name()) ? " !" : ""))
                .width(10, 16)
                .styled(user -> culprits.contains(user.name()) ? StyleRole.WARNING : StyleRole.TEXT)));
        for (UserFigure figure : listing.shown()) {
            columns.add(Column.<User>number(figure.title(), figure.description(), figure.unit(), figure::read)
                    .rank(columns.size()));
        }
        table.draw(canvas, columns, users, context.daemons().isEmpty() ? context.whyEmpty() : "Nobody has jobs there.");
        String title = context.presentTitle("Users: " + context.subjectName());
        String age = ", " + Unit.AGE.format((context.now() - listing.countedAt()) / 1000) + " old";
        String full = title + ", from " + (listing.live() ? "user records" : "submitter ads") + age;
        return users.isEmpty() ? title : full.length() + 2 <= canvas.width() ? full : title + age;
    }

    @Override
    public Optional<Table<?>> table() {
        return Optional.of(table);
    }

    /** The answer is about the access point where they are blamed, or else where they have most jobs. */
    @Override
    public boolean handle(Action action, ViewContext context, Commands commands) {
        User user =
                action == Action.WHY || action == Action.OPEN ? table.selected().orElse(null) : null;
        if (user != null) {
            blamed(user, context)
                    .map(Map.Entry::getKey)
                    .findFirst()
                    .or(() -> context.subjects().stream()
                            .max(Comparator.comparingDouble(daemon -> context.poolStatus().usersOf(daemon).stream()
                                    .filter(one -> one.isNamed(user.name()))
                                    .mapToDouble(one -> one.jobs().total())
                                    .sum()))
                            .map(Daemon::id))
                    .ifPresent(daemon -> commands.askWhy(daemon, Optional.of(user.name())));
        }
        return user != null;
    }

    @Override
    public boolean needsFocus() {
        return true;
    }
}
