package scheddtop.store.recording;

/** Saved data that cannot be read. The message names the file and the cause, on one line. */
public final class ArchiveException extends Exception {
    ArchiveException(String file, String cause) {
        super(file + ": " + cause);
    }
}
