package scheddtop.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import scheddtop.diagnosis.Criteria;
import scheddtop.diagnosis.rule.Rules;
import scheddtop.feed.PeriodReader;
import scheddtop.period.Period;
import scheddtop.period.PeriodSummary;
import scheddtop.sample.NameFilter;
import scheddtop.sample.Sample;
import scheddtop.sample.Selection;
import scheddtop.show.report.ChangeReport;
import scheddtop.show.report.Document;
import scheddtop.show.report.PeriodJson;
import scheddtop.show.report.PeriodReport;
import scheddtop.store.anonymous.Anonymizer;
import scheddtop.store.recording.Archive;
import scheddtop.store.recording.Recorder;
import scheddtop.text.FileProblem;

/** {@code scheddtop report}. */
@Command(
        name = "report",
        sortOptions = false,
        description = "Tell what happened in a recording, for a ticket or a mail.")
final class ReportCommand extends Subcommand {
    enum Format {
        TEXT,
        MARKDOWN,
        JSON;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Parameters(
            paramLabel = "FILE",
            description = "Recordings, a directory of them, or saved ads. Default: the always-on recorder's.")
    List<String> files = new ArrayList<>();

    @Mixin
    PeriodOptions periods = new PeriodOptions();

    @Option(names = "--format", paramLabel = "FORMAT", description = "text, markdown or json.")
    Format format = Format.TEXT;

    @Option(names = "--save", paramLabel = "FILE", description = "Also save the period as a new recording.")
    @Nullable
    Path saved;

    @Option(
            names = "--anonymize",
            description =
                    "Replace users, hosts, addresses, paths and free text, so that the result can be made public.")
    boolean anonymize;

    @Override
    int run(CommandContext context) throws ExitException {
        Archive archive = SavedInput.files(
                !files.isEmpty()
                        ? files
                        : List.of(context.process()
                                .recordings()
                                .map(directory -> directory.path().toString())
                                .orElseThrow(() -> ExitException.usage(
                                        "name a recording; the always-on recorder has none that you may read"))),
                context);
        SavedInput.checkNames(archive, context);
        Period period = periods.chosen(archive);
        Optional<Period> other = periods.other(archive);
        PeriodReader reader = reader(archive, context);
        if (saved != null) {
            save(reader, period, saved);
        }
        String user = context.options().user;
        Function<Period, PeriodSummary> summarize = stretch -> user == null
                ? reader.summarize(stretch)
                : reader.summarize(stretch).of(user);
        PeriodSummary summary = summarize.apply(period);
        if (summary.daemons().isEmpty()) {
            throw ExitException.because("nothing was recorded from " + period
                    + (context.options().constraint == null ? "" : " that satisfies --constraint"));
        }
        context.process()
                .print(
                        other.isEmpty()
                                ? render(summary)
                                : other.get().from() <= period.from()
                                        ? render(summarize.apply(other.get()), summary)
                                        : render(summary, summarize.apply(other.get())));
        archive.notes().forEach(context.process()::warn);
        return 0;
    }

    /** The names are matched before they are replaced. The user's own alerts are free text, and are left out. */
    private PeriodReader reader(Archive archive, CommandContext context) throws ExitException {
        Criteria given = context.criteria();
        Function<Sample, Optional<Sample>> selected =
                context.options().names.isEmpty() ? Optional::of : new Selection(given.names()::accepts)::of;
        if (!anonymize) {
            return new PeriodReader(
                    archive, given, selected, given.constraint() == null, new ProgressLines(context.process()));
        }
        if (given.constraint() != null || context.options().user != null) {
            throw ExitException.usage("--constraint and --user cannot be used with --anonymize; choose with -n");
        }
        Anonymizer anonymizer = new Anonymizer();
        return new PeriodReader(
                archive,
                new Criteria(Rules.ALL, given.thresholds(), new NameFilter(List.of()), null, List.of()),
                selected.andThen(sample -> sample.flatMap(anonymizer::of)),
                false,
                new ProgressLines(context.process()));
    }

    private static void save(PeriodReader reader, Period period, Path file) throws ExitException {
        try (Recorder recorder = new Recorder(file, Recorder.Cap.NONE)) {
            reader.copy(period, recorder);
            if (recorder.problem().isPresent()) {
                throw ExitException.because(recorder.problem().get());
            }
        } catch (IOException e) {
            throw ExitException.because("cannot save to " + file + ": " + FileProblem.of(e));
        }
    }

    private String render(PeriodSummary summary) {
        return format == Format.JSON ? PeriodJson.of(summary) : render(PeriodReport.of(summary));
    }

    private String render(PeriodSummary before, PeriodSummary after) {
        return format == Format.JSON ? PeriodJson.of(before, after) : render(ChangeReport.of(before, after));
    }

    private String render(Document document) {
        return format == Format.MARKDOWN ? document.markdown() : document.plain();
    }
}
