package scheddtop.show.report;

import java.util.ArrayList;
import java.util.List;
import scheddtop.period.PeriodChange;
import scheddtop.period.PeriodSummary;
import scheddtop.text.Unit;

/** How a later period differs from an earlier one, with the largest change first. */
public final class ChangeReport {
    private static final int DAEMONS_TOLD = 6;
    private static final int PARTS_TOLD = 4;

    private ChangeReport() {}

    public static Document of(PeriodSummary before, PeriodSummary after) {
        List<PeriodChange> changes = PeriodChange.between(before, after);
        List<Document.Block> blocks = new ArrayList<>();
        if (changes.isEmpty()) {
            blocks.add(new Document.Paragraph(verdict(changes)));
        }
        for (PeriodChange change : changes.subList(0, Math.min(DAEMONS_TOLD, changes.size()))) {
            blocks.add(new Document.Item(
                    change.sentence(),
                    change.parts().stream()
                            .limit(PARTS_TOLD)
                            .map(part -> (part.isUser() ? "user " : "") + part.name() + ": from "
                                    + Unit.SHARE.format(part.before()) + " to " + Unit.SHARE.format(part.after())
                                    + " of the time")
                            .toList()));
        }
        if (changes.size() > DAEMONS_TOLD) {
            blocks.add(new Document.Paragraph((changes.size() - DAEMONS_TOLD) + " more changed by less."));
        }
        blocks.add(new Document.Facts(List.of(describe("Before", before), describe("After", after))));
        return new Document(List.copyOf(blocks));
    }

    static String verdict(List<PeriodChange> changes) {
        return changes.isEmpty()
                ? "Nothing changed by 5% of the time or more, and no finding began or ended."
                : changes.get(0).sentence();
    }

    private static String describe(String label, PeriodSummary summary) {
        List<String> versions = summary.daemons().stream()
                .flatMap(daemon -> daemon.versions().stream())
                .distinct()
                .toList();
        return label + ": " + summary.period() + ", "
                + Unit.SHARE.format(summary.workload().duty()) + " busy in all, "
                + Unit.count(summary.incidents().size(), "incident")
                + (versions.isEmpty() ? "." : ", HTCondor " + String.join(", ", versions) + ".")
                + PeriodReport.gapsInBrief(summary);
    }
}
