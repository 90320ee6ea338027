package scheddtop.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.show.report.Report;
import scheddtop.store.recording.Archives;
import scheddtop.text.FileProblem;

/** Where reports go: to standard output one after another, or each in place of the last in a file. */
final class ReportWriter {
    private final ProcessEnvironment process;
    private final Report report;
    private final @Nullable Path file;
    private final Warnings warnings;
    private boolean begun;
    private Optional<String> unwritten = Optional.empty();
    private Optional<String> whyEmpty = Optional.of("");

    ReportWriter(ProcessEnvironment process, Report report, @Nullable Path file) throws ExitException {
        if (file != null && Files.exists(file) && (!Files.isRegularFile(file) || Archives.isRecording(file))) {
            throw ExitException.usage(
                    "--output would replace " + file + ", which is a recording or not a plain file; choose another");
        }
        this.process = process;
        this.report = report;
        this.file = file;
        this.warnings = new Warnings(process);
    }

    void write(PoolStatus poolStatus) throws ExitException {
        whyEmpty = whyEmpty.flatMap(earlier -> CommandContext.whyEmpty(poolStatus));
        if (file != null) {
            unwritten = replace(file, report.preamble() + report.render(poolStatus));
            // A file that could never be written is a mistake. One that could may be mended, as a full disk is.
            if (!begun && unwritten.isPresent()) {
                throw ExitException.because(unwritten.get());
            }
            warnings.update(unwritten.map(problem -> problem + "; trying again with each report").stream()
                    .toList());
        } else {
            process.print((begun ? "" : report.preamble()) + report.render(poolStatus));
        }
        begun = true;
    }

    /** Fails if no report had any figures, or if the last could not be written. */
    void finish() throws ExitException {
        Optional<String> failure = unwritten.or(() -> whyEmpty);
        if (failure.isPresent()) {
            throw ExitException.because(failure.get());
        }
    }

    /** The draft's name does not end as the file's does, so that a collector of such files never reads half of one. */
    private static Optional<String> replace(Path file, String text) {
        Path draft = file.resolveSibling(
                "." + file.getFileName() + "." + ProcessHandle.current().pid() + ".tmp");
        try {
            try {
                Files.writeString(draft, text, StandardOpenOption.CREATE_NEW);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of("cannot write " + file + ": " + FileProblem.of(e));
        }
    }
}
