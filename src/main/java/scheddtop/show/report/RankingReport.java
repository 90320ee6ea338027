package scheddtop.show.report;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.measure.stats.Forecast;
import scheddtop.ranking.Ranking.Candidate;
import scheddtop.text.Unit;

/** The ranking behind {@code scheddtop pick}, with each access point's reason. */
public final class RankingReport {
    private RankingReport() {}

    public static String text(List<Candidate> ranking, Optional<Candidate> picked) {
        TextTable table = new TextTable(column -> column != 2);
        table.add(Stream.of("", "NAME", "SCORE", "WHY"));
        ranking.forEach(candidate -> table.add(Stream.of(
                picked.equals(Optional.of(candidate)) ? "*" : "",
                candidate.id().toString(),
                candidate.isFit() ? Unit.fixed(candidate.score(), 3) : Unit.ABSENT,
                candidate.reason()
                        + (candidate.isFit() ? "; " + candidate.forecast().brief() : ""))));
        return table.toString();
    }

    public static String json(long time, List<Candidate> ranking, Optional<Candidate> picked) {
        return Json.document(
                time,
                json -> json.text(
                                "pick",
                                picked.map(candidate -> candidate.id().name()).orElse(null))
                        .objects(
                                "ranking",
                                ranking,
                                candidate -> json.text("name", candidate.id().name())
                                        .truth("fit", candidate.isFit())
                                        .number("score", candidate.score())
                                        .number("dutyCycle", candidate.duty())
                                        .number("headroom", candidate.headroom())
                                        .number("backlog", candidate.backlog())
                                        .object(
                                                "forecast",
                                                Optional.of(candidate.forecast())
                                                        .filter(Forecast.Range.class::isInstance)
                                                        .map(Forecast.Range.class::cast),
                                                range -> JsonReport.forecast(json, range))
                                        .text("reason", candidate.reason())));
    }
}
