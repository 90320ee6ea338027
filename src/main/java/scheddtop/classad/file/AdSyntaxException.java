package scheddtop.classad.file;

/** Text that holds no readable ads. */
public final class AdSyntaxException extends Exception {
    AdSyntaxException(long line, String cause) {
        super("line " + line + ": " + cause);
    }

    static AdSyntaxException cutOff(long line) {
        return new AdSyntaxException(line, "the file is cut off in the middle of an ad; save it again");
    }
}
