package scheddtop.cli;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import scheddtop.collect.pool.PollInterval;
import scheddtop.feed.LiveMonitor;
import scheddtop.feed.LiveMonitor.Progress;
import scheddtop.ranking.Ranking;
import scheddtop.ranking.Ranking.Candidate;
import scheddtop.show.report.RankingReport;
import scheddtop.text.Printable;

/** {@code scheddtop pick}. */
@Command(
        name = "pick",
        sortOptions = false,
        description = "Print the access point that should get the next submission; exit 1 if none is fit.")
final class PickCommand extends Subcommand {
    private static final Duration DELAY = Duration.ofSeconds(1);
    /** With the delay, this keeps the answer within three seconds of launch once any access point is fit. */
    private static final Duration SLACK = Duration.ofMillis(1_600);

    @Option(names = "--explain", description = "Print the whole ranking, with each reason.")
    boolean explain;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text, or json for the whole ranking.")
    TextOrJson format = TextOrJson.TEXT;

    @Option(names = "--spread", description = "Pick at random by weight, so that many callers do not rush one.")
    boolean spread;

    @Override
    int run(CommandContext context) throws ExitException, InterruptedException {
        Duration delay = requireNonNullElse(context.options().delay, DELAY);

        Function<Progress, List<Candidate>> rank =
                soFar -> Ranking.of(soFar.poolStatus(), soFar.awaited(), context.options().user);
        Progress progress;
        try (LiveMonitor monitor = context.poll(new PollInterval(delay, true, false))) {
            if (context.options().user != null) {
                monitor.readEveryUserRecord();
            }
            progress = context.scheduler(monitor)
                    .first(context.leftOf(delay.plus(SLACK)), soFar -> isDecided(soFar, context.options().user));
            CommandContext.started(monitor, progress.poolStatus());
        }

        List<Candidate> ranking = rank.apply(progress);
        Optional<Candidate> picked = spread
                ? Ranking.draw(ranking, new SplittableRandom())
                : ranking.stream().filter(Candidate::isFit).findFirst();
        if (format == TextOrJson.JSON) {
            context.process().print(RankingReport.json(progress.poolStatus().time(), ranking, picked));
        } else if (explain) {
            context.process().print(RankingReport.text(ranking, picked));
        } else if (picked.isPresent()) {
            context.process().print(Printable.of(picked.get().id().name()) + "\n");
        }
        if (picked.isEmpty()) {
            throw ExitException.because(
                    ranking.isEmpty()
                            ? "the collector lists no access point; run scheddtop doctor"
                            : "no access point is fit; --explain says why");
        }
        return 0;
    }

    /** The best must not lose for want of an answer that is on its way, and a ranking that is shown needs all of them. */
    private boolean isDecided(Progress soFar, @Nullable String user) {
        List<Candidate> fit = Ranking.of(soFar.poolStatus(), Set.of(), user).stream()
                .filter(Candidate::isFit)
                .toList();
        boolean allCount = explain || spread || format == TextOrJson.JSON;
        return !fit.isEmpty()
                && fit.stream()
                        .limit(allCount ? fit.size() : 1)
                        .noneMatch(candidate -> soFar.awaited().contains(candidate.id()));
    }
}
