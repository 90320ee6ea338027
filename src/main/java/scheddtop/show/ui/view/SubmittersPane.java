package scheddtop.show.ui.view;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import scheddtop.classad.Ad;
import scheddtop.measure.accounting.Identity;
import scheddtop.sample.DaemonId;
import scheddtop.show.terminal.Canvas;
import scheddtop.show.ui.model.Pane;
import scheddtop.show.ui.model.ViewContext;
import scheddtop.show.ui.widget.Column;
import scheddtop.show.ui.widget.Table;
import scheddtop.text.Unit;

/** Who has jobs at the selected access point, or at all of them. */
final class SubmittersPane implements Pane {
    private record Submitter(DaemonId schedd, Ad ad) {
        String name() {
            return ad.string("Name");
        }

        double jobs() {
            return ad.numberOr("RunningJobs", 0) + ad.numberOr("IdleJobs", 0) + ad.numberOr("HeldJobs", 0);
        }
    }

    private final Table<Submitter> table = new Table<>(submitter -> List.of(submitter.schedd(), submitter.name()));

    @Override
    public String draw(Canvas canvas, ViewContext context) {
        List<Submitter> rows = context.subjects().stream()
                .flatMap(daemon -> daemon.submitters().stream().map(ad -> new Submitter(daemon.id(), ad)))
                .sorted(Comparator.comparingDouble(Submitter::jobs).reversed())
                .toList();
        double all = rows.stream().mapToDouble(Submitter::jobs).sum();
        table.draw(
                canvas,
                List.of(
                        Column.words(
                                        "SUBMITTER",
                                        "A user or accounting group with jobs there",
                                        (Submitter row) -> Identity.account(row.name()))
                                .width(9, 20),
                        Column.<Submitter>words("AT", "Its access point", row -> context.name(row.schedd()))
                                .rank(context.subjects().size() > 1 ? 0 : 2),
                        count("RUN", "Its running jobs, at the last count", "RunningJobs"),
                        count("IDLE", "Its idle jobs", "IdleJobs"),
                        count("HELD", "Its held jobs", "HeldJobs").rank(1),
                        count("FLOCKED", "Its jobs that run in other pools", "FlockedJobs")
                                .rank(3),
                        Column.<Submitter>bar("SHARE", "Its part of all the jobs listed here", row -> row.jobs() / all)
                                .rank(4)),
                rows,
                "None are reported.");
        return context.presentTitle("Submitters: " + context.subjectName());
    }

    @Override
    public Optional<Table<?>> table() {
        return Optional.of(table);
    }

    private static Column<Submitter> count(String title, String meaning, String attribute) {
        return Column.<Submitter>number(
                        title, meaning, Unit.COUNT, row -> row.ad().number(attribute))
                .width(title.length(), 8);
    }
}
