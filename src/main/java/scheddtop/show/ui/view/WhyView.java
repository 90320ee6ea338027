package scheddtop.show.ui.view;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.diagnosis.answer.Answer;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.measure.accounting.Identity;
import scheddtop.show.report.AnswerText;
import scheddtop.show.terminal.Area;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.terminal.StyleRole;
import scheddtop.show.ui.keys.Action;
import scheddtop.show.ui.model.Commands;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.View;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Text;
import scheddtop.text.Unit;
import scheddtop.text.Wrapping;

/** The answer about the selected daemon, which fills in as the evidence arrives. */
public final class WhyView implements View {
    private static final int WIDEST_TEXT = 110;
    private static final int CHARTS_BESIDE_FROM = 160;
    private static final int CHART_ROWS = 9;
    private static final int BAR_WIDTH = 8;

    private final Optional<String> user;
    private final Pane answer = new AnswerPane();
    private final Pane causes = ChartPane.causes();
    private final Pane runs = ChartPane.runs();
    private final Pane jobs = ChartPane.jobs();

    public WhyView(Optional<String> user) {
        this.user = user;
    }

    /** Nothing stands beside the commands, so that selecting one by hand takes nothing else. */
    @Override
    public List<Placed> layout(Area area, ViewContext context) {
        int spare = area.height() - 2 - lines(context, area.width() - 4).size();
        Area charts = area.belowTop(area.height() - (spare < CHART_ROWS ? 0 : spare));
        int across = area.width() >= CHARTS_BESIDE_FROM ? 3 : 2;
        return Stream.of(
                        new Placed(answer, area.top(area.height() - charts.height())),
                        new Placed(causes, charts.column(0, across)),
                        new Placed(runs, charts.column(1, across)),
                        new Placed(jobs, charts.column(2, across)))
                .filter(Placed::isVisible)
                .toList();
    }

    @Override
    public List<Action> hints() {
        return List.of(Action.COPY, Action.BACK, Action.WHY, Action.PREVIOUS_DAEMON, Action.NEXT_DAEMON);
    }

    private Optional<Answer> answer(ViewContext context) {
        return context.selected()
                .map(context::answerOf)
                .map(all -> user.map(all::about).orElse(all));
    }

    private List<AnswerText.Line> lines(ViewContext context, int width) {
        return answer(context)
                .map(found -> AnswerText.of(found, Math.min(WIDEST_TEXT, width), context.now(), WhyView::bar))
                .orElse(List.of());
    }

    private static String bar(double share) {
        String bar = Text.bar(share, BAR_WIDTH);
        return bar + " ".repeat(BAR_WIDTH + 1 - bar.length());
    }

    private static StyleRole style(AnswerText.Role role) {
        return switch (role) {
            case CRITICAL -> StyleRole.CRITICAL;
            case WARNING -> StyleRole.WARNING;
            case NOTE -> StyleRole.TITLE;
            case EVIDENCE, ADVICE -> StyleRole.TEXT;
            case COMMAND -> StyleRole.ACCENT;
            case REMARK -> StyleRole.DIM;
        };
    }

    private final class AnswerPane implements Pane {
        private int top;
        private int hidden;
        private int page;
        private int copied;

        @Override
        public String draw(Canvas canvas, ViewContext context) {
            Canvas inside = Text.padded(canvas);
            // Only a command can be too long, and it is shown whole on several rows.
            List<AnswerText.Line> rows = lines(context, inside.width()).stream()
                    .flatMap(line -> Wrapping.lines(line.text(), inside.width()).stream()
                            .map(row -> new AnswerText.Line(line.role(), row)))
                    .toList();
            page = inside.height();
            hidden = Math.max(0, rows.size() - page);
            for (int y = 0; y < Math.min(page, rows.size()); y++) {
                AnswerText.Line row = rows.get(Math.min(top, hidden) + y);
                inside.put(0, y, row.text(), style(row.role()));
            }
            return "Why: " + context.subjectName()
                    + user.map(name -> ", " + Identity.account(name)).orElse("") + context.when();
        }

        @Override
        public boolean showsVerdict() {
            return true;
        }

        @Override
        public String remark() {
            return top < hidden ? "↓ " + Unit.count(hidden - top, "more line") : "";
        }

        @Override
        public boolean handle(Action action, ViewContext context, Commands commands) {
            switch (action) {
                case UP -> scroll(-1);
                case DOWN -> scroll(1);
                case PAGE_UP -> scroll(-page);
                case PAGE_DOWN -> scroll(page);
                case FIRST -> top = 0;
                case LAST -> top = hidden;
                case COPY -> copy(answer(context).map(Answer::commands).orElse(List.of()), commands);
                case WHY -> context.state().selected().ifPresent(daemon -> commands.askWhy(daemon, user));
                default -> {
                    return false;
                }
            }
            return true;
        }

        private void scroll(int rows) {
            top = Math.max(0, Math.min(Math.min(top, hidden) + rows, hidden));
        }

        private void copy(List<Remedy.Command> all, Commands commands) {
            if (all.isEmpty()) {
                commands.say("This answer has no command.");
                return;
            }
            String line = all.get(copied++ % all.size()).line();
            commands.copy(line);
            commands.say("Copied: " + line);
        }
    }
}
