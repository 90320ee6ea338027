package scheddtop.ui.view;

import static java.lang.Double.NaN;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.diagnosis.Answer;
import scheddtop.sample.DaemonId;
import scheddtop.stats.Daemon;
import scheddtop.stats.RunEnds;
import scheddtop.stats.User;
import scheddtop.stats.UserFigure;
import scheddtop.stats.Users;
import scheddtop.terminal.Area;
import scheddtop.terminal.Canvas;
import scheddtop.terminal.StyleRole;
import scheddtop.text.Unit;
import scheddtop.ui.keys.Action;
import scheddtop.ui.model.Commands;
import scheddtop.ui.model.Pane;
import scheddtop.ui.model.View;
import scheddtop.ui.model.ViewContext;
import scheddtop.ui.widget.Column;
import scheddtop.ui.widget.Table;
import scheddtop.ui.widget.Text;

/** The people at the selected access point, or across all of them. */
public final class UsersView implements View {
    private static final int DETAIL_ROWS = 5;
    private static final int CHART_ROWS = 10;

    private final Table<User> table = new Table<>(User::name);
    private final Pane people = new People();
    private final Pane detail = this::drawDetail;
    private final Pane jobs = ChartPane.jobs();
    private final Pane runs = ChartPane.runs();

    /** Thousands of users take a moment to list, so a key that changes no figure reuses the list. */
    private Listing listing = new Listing(0, List.of(), List.of());

    private record Listing(long time, List<DaemonId> daemons, List<User> users) {}

    public UsersView(String filter) {
        table.setFilter(filter);
    }

    @Override
    public List<Placed> layout(Area area, ViewContext context) {
        int detailRows = area.height() < 2 * DETAIL_ROWS ? 0 : DETAIL_ROWS;
        int spare = area.height() - detailRows - Math.max(5, users(context).size() + 3);
        int chartRows = spare >= 7 ? spare : area.height() >= 4 * CHART_ROWS ? CHART_ROWS : 0;
        int rows = area.height() - detailRows - chartRows;
        Area charts = area.belowTop(rows + detailRows);
        return Stream.of(
                        new Placed(people, area.top(rows)),
                        new Placed(detail, area.belowTop(rows).top(detailRows)),
                        new Placed(jobs, charts.column(0, 2)),
                        new Placed(runs, charts.column(1, 2)))
                .filter(Placed::isVisible)
                .toList();
    }

    @Override
    public List<Action> hints() {
        return List.of(
                Action.WHY,
                Action.PREVIOUS_DAEMON,
                Action.NEXT_DAEMON,
                Action.SORT_PREVIOUS,
                Action.SORT_NEXT,
                Action.FILTER);
    }

    private List<User> users(ViewContext context) {
        List<DaemonId> daemons = context.subjects().stream().map(Daemon::id).toList();
        if (listing.time() != context.now() || !listing.daemons().equals(daemons)) {
            listing = new Listing(context.now(), daemons, Users.across(context.subjects()));
        }
        return listing.users();
    }

    private String drawDetail(Canvas canvas, ViewContext context) {
        return table.selected()
                .map(user -> {
                    Canvas inside = Text.padded(canvas);
                    RunEnds ends = user.runs();
                    int y = Text.paragraph(
                            inside,
                            0,
                            ends.ended() == 0
                                    ? "None of their runs has ended lately."
                                    : "Of " + Unit.count(ends.ended(), "run") + " in " + Unit.AGE.format(ends.seconds())
                                            + ", " + Unit.COUNT.format(ends.completed()) + " completed"
                                            + (ends.unfinished() > 0
                                                    ? "; "
                                                            + ends.unfinishedInWords()
                                                                    .replaceFirst(" ", " ended ")
                                                    : "")
                                            + ". A run takes about " + Unit.AGE.format(ends.typicalSeconds()) + ".",
                            StyleRole.TEXT);
                    blamed(user, context)
                            .findFirst()
                            .ifPresentOrElse(
                                    trouble -> Text.paragraph(inside, y, trouble.getValue(), StyleRole.WARNING),
                                    () -> Text.paragraph(inside, y, "No trouble is put down to them.", StyleRole.DIM));
                    return user.name();
                })
                .orElse("User");
    }

    /** Each trouble that is put down to a user, with its daemon. */
    private static Stream<Map.Entry<DaemonId, String>> blamed(User user, ViewContext context) {
        return context.subjects().stream()
                .flatMap(daemon -> Answer.of(daemon, context.assessment()).parts().stream()
                        .filter(part -> part.advice().blames(user.name()))
                        .map(part -> Map.entry(daemon.id(), part.verdict())));
    }

    private final class People implements Pane {
        @Override
        public String draw(Canvas canvas, ViewContext context) {
            List<User> users = users(context);
            List<Column<User>> columns = new ArrayList<>(List.of(Column.words(
                            "USER",
                            "A person, or an accounting group where the schedd gives no user records",
                            User::account)
                    .width(12, 24)));
            for (UserFigure figure : UserFigure.ALL) {
                columns.add(Column.<User>number(figure.title(), figure.description(), figure.unit(), figure::read)
                        .rank(columns.size())
                        .styled(user -> figure.read(user) > 0 ? StyleRole.TEXT : StyleRole.DIM));
            }
            table.draw(
                    canvas,
                    columns,
                    users,
                    context.daemons().isEmpty() ? context.whyEmpty() : "Nobody has jobs there.");
            String source = users.isEmpty()
                    ? ""
                    : ", from " + (users.stream().allMatch(User::live) ? "user records" : "submitter ads") + ", "
                            + Unit.AGE.format(users.stream()
                                    .mapToDouble(user -> (context.now() - user.countedAt()) / 1000)
                                    .max()
                                    .orElse(NaN))
                            + " old";
            return context.presentTitle("Users: " + context.subjectName() + source);
        }

        @Override
        public Optional<Table<?>> table() {
            return Optional.of(table);
        }

        /** The answer is about the access point where they are blamed, or else where they have most jobs. */
        @Override
        public boolean handle(Action action, ViewContext context, Commands commands) {
            User user = action == Action.WHY || action == Action.OPEN
                    ? table.selected().orElse(null)
                    : null;
            if (user != null) {
                blamed(user, context)
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .or(() -> context.subjects().stream()
                                .max(Comparator.comparingDouble(daemon -> Users.withJobs(daemon).stream()
                                        .filter(one -> one.isNamed(user.name()))
                                        .mapToDouble(one -> one.jobs().total())
                                        .sum()))
                                .map(Daemon::id))
                        .ifPresent(daemon -> commands.askWhy(daemon, Optional.of(user.name())));
            }
            return user != null;
        }
    }
}
