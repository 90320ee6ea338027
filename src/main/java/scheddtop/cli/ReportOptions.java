package scheddtop.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import scheddtop.measure.accounting.ProbeRow;
import scheddtop.measure.accounting.ProbeRow.Figure;
import scheddtop.measure.accounting.ProbeSelection;
import scheddtop.measure.accounting.ProbeSelection.ColumnSet;
import scheddtop.measure.stats.Metric;
import scheddtop.show.report.CsvReport;
import scheddtop.show.report.JsonReport;
import scheddtop.show.report.ProbeReport;
import scheddtop.show.report.PrometheusReport;
import scheddtop.show.report.Report;
import scheddtop.show.report.TextReport;
import scheddtop.show.report.UserReport;

/** The options that ask for reports in place of the screen, and those that {@code condor_top} has for its table. */
final class ReportOptions {
    enum Format {
        TEXT,
        JSON,
        CSV,
        PROMETHEUS;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(names = "--once", description = "Print one report, with no screen.")
    boolean once;

    @Option(
            names = "--count",
            paramLabel = "N",
            converter = Quantities.Repeats.class,
            description = "Print N reports in a row; 0 for no end.")
    @Nullable
    Long count;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text, json, csv or prometheus.")
    @Nullable
    Format format;

    @Option(
            names = "--output",
            paramLabel = "FILE",
            hidden = true,
            description = "Replace this file, atomically, with each report.")
    @Nullable
    Path output;

    @Option(
            names = "--all-intervals",
            hidden = true,
            description = "With files, report every interval in them and not just the last.")
    boolean allIntervals;

    @Option(
            names = {"-c", "--columns"},
            paramLabel = "SET",
            hidden = true,
            description = "Print the flat probe table with these columns: default, runtime, count or all.")
    @Nullable
    ColumnSet columns;

    @Option(
            names = {"-s", "--sort"},
            paramLabel = "COLUMN",
            hidden = true,
            description = "Print the flat probe table, sorted by this column, such as InstAvg.")
    @Nullable
    String sort;

    @Option(
            names = {"--attrs", "-attrs"},
            paramLabel = "NAME",
            split = ",",
            hidden = true,
            description = "Further attributes for the flat probe table, taken as counts.")
    List<String> attributes = new ArrayList<>();

    /** Whether these options rule the screen out. */
    boolean wantReport() {
        return once || count != null || format != null || output != null || allIntervals;
    }

    /** Whether the format has no flat probe table. */
    boolean isTabular() {
        return format == Format.CSV || format == Format.PROMETHEUS;
    }

    boolean wantProbeTable() {
        return columns != null || sort != null || !attributes.isEmpty();
    }

    /** How many reports to print. */
    long reports() throws ExitException {
        long wanted = requireNonNullElse(count, 1L);
        if (once && wanted != 1) {
            throw ExitException.usage("give either --once or --count");
        }
        return wanted;
    }

    ProbeSelection probes() throws ExitException {
        ColumnSet set = requireNonNullElse(columns, ColumnSet.DEFAULT);
        String by = requireNonNullElse(sort, (set == ColumnSet.COUNT ? Figure.InstRate : Figure.InstRt).name());
        Figure figure = Arrays.stream(Figure.values())
                .filter(candidate -> candidate.name().equalsIgnoreCase(by))
                .findAny()
                .orElse(null);
        if (figure == null && !by.equalsIgnoreCase(ProbeRow.ITEM)) {
            throw ExitException.usage("unknown column '" + by + "'; choose from "
                    + Arrays.stream(Figure.values()).map(Figure::name).collect(joining(", ")) + ", " + ProbeRow.ITEM);
        }
        List<Figure> figures = Stream.concat(set.figures().stream(), Stream.ofNullable(figure))
                .distinct()
                .toList();
        return new ProbeSelection(
                figures, figure, attributes.stream().map(String::strip).toList());
    }

    Report report(List<Metric> ownColumns, @Nullable String user) throws ExitException {
        return switch (requireNonNullElse(format, Format.TEXT)) {
            case TEXT ->
                wantProbeTable()
                        ? new ProbeReport(probes())
                        : user != null ? new UserReport(user) : new TextReport(ownColumns);
            case JSON -> new JsonReport(probes(), ownColumns, user);
            case CSV -> new CsvReport();
            case PROMETHEUS -> new PrometheusReport();
        };
    }
}
