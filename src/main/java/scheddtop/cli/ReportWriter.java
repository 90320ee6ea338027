package scheddtop.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import scheddtop.diagnosis.Assessment;
import scheddtop.recording.Archives;
import scheddtop.report.Report;
import scheddtop.text.FileProblem;

/** Where reports go: to standard output one after another, or each in place of the last in a file. */
final class ReportWriter {
    private final ProcessEnvironment process;
    private final Report report;
    private final @Nullable Path file;
    private boolean begun;
    private Optional<String> whyEmpty = Optional.of("");

    ReportWriter(ProcessEnvironment process, Report report, @Nullable Path file) throws ExitException {
        if (file != null && Files.exists(file) && (!Files.isRegularFile(file) || Archives.isRecording(file))) {
            throw ExitException.usage(
                    "--output would replace " + file + ", which is a recording or not a plain file; choose another");
        }
        this.process = process;
        this.report = report;
        this.file = file;
    }

    void write(Assessment assessment) throws ExitException {
        whyEmpty = whyEmpty.flatMap(earlier -> CommandContext.whyEmpty(assessment));
        if (file != null) {
            replace(file, report.preamble() + report.render(assessment));
        } else {
            process.print((begun ? "" : report.preamble()) + report.render(assessment));
        }
        begun = true;
    }

    /** Fails if no report had any figures. */
    void finish() throws ExitException {
        if (whyEmpty.isPresent()) {
            throw ExitException.because(whyEmpty.get());
        }
    }

    /** The draft's name does not end as the file's does, so that a collector of such files never reads half of one. */
    private static void replace(Path file, String text) throws ExitException {
        Path draft = file.resolveSibling(
                "." + file.getFileName() + "." + ProcessHandle.current().pid() + ".tmp");
        try {
            try {
                Files.writeString(draft, text, StandardOpenOption.CREATE_NEW);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw ExitException.because("cannot write " + file + ": " + FileProblem.of(e));
        }
    }
}
