package scheddtop.cli;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.sample.NameFilter;
import scheddtop.store.recording.Archive;
import scheddtop.store.recording.ArchiveException;
import scheddtop.store.recording.Archives;

/** Opens what the command line names in place of a live pool: files, the local daemon history, or the demo. */
final class SavedInput {
    private SavedInput() {}

    static Archive demo() throws ExitException {
        try {
            return Archives.demo();
        } catch (ArchiveException e) {
            throw ExitException.because(e);
        }
    }

    static Archive files(List<String> files, CommandContext context) throws ExitException {
        try {
            return Archives.open(
                    files, context.process().in(), context.options().type());
        } catch (ArchiveException e) {
            throw ExitException.because(e);
        }
    }

    /** The schedd's daemon history, with its rotations. */
    static Archive history(CommandContext context) throws ExitException {
        File current = new File(
                context.condorConfig()
                        .get("SCHEDD_DAEMON_HISTORY")
                        .orElseThrow(
                                () -> ExitException.because(
                                        "-H needs SCHEDD_DAEMON_HISTORY, which HTCondor has from 24.9; run it on such an access point, or name the file")));
        File[] rotated = current.getAbsoluteFile()
                .getParentFile()
                .listFiles((directory, name) -> name.startsWith(current.getName() + "."));
        // Just after a rotation the current file may be empty or gone.
        List<String> written = Stream.concat(
                        Stream.of(current), Stream.ofNullable(rotated).flatMap(Arrays::stream))
                .filter(file -> file.length() > 0)
                .map(File::getPath)
                .toList();
        return files(written.isEmpty() ? List.of(current.getPath()) : written, context);
    }

    /** Refuses a name that was asked for and is not in an archive. */
    static void checkNames(Archive archive, CommandContext context) throws ExitException {
        List<String> names = context.options().names;
        Optional<String> mismatch = names.isEmpty()
                ? Optional.empty()
                : new NameFilter(names).mismatch(archive.daemonNames(), "daemon in " + archive.name());
        if (mismatch.isPresent()) {
            throw ExitException.because(mismatch.get());
        }
    }
}
