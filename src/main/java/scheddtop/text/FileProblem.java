package scheddtop.text;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;

/** Says what went wrong with a file in the words of a shell, not of an exception. */
public final class FileProblem {
    private FileProblem() {}

    public static String of(IOException problem) {
        if (problem instanceof NoSuchFileException) {
            return "no such file or directory";
        }
        if (problem instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (problem instanceof FileAlreadyExistsException exists) {
            return exists.getFile() + " exists, and is never overwritten";
        }
        String reason = problem instanceof FileSystemException failure ? failure.getReason() : problem.getMessage();
        return reason == null || reason.isEmpty()
                ? "input/output error"
                : Character.toLowerCase(reason.charAt(0)) + reason.substring(1);
    }

    public static String of(InvalidPathException problem) {
        return problem.getInput() + ": this name cannot be used in the current locale; set LC_ALL=C.UTF-8";
    }
}
