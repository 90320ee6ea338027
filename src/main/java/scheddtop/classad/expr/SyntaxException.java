package scheddtop.classad.expr;

/** Text that is not a ClassAd expression. */
public final class SyntaxException extends Exception {
    private final int offset;

    SyntaxException(String message, int offset) {
        super(message);
        this.offset = offset;
    }

    /** The mistake and its place, for someone who typed the expression. */
    public String explanation() {
        return "not a ClassAd expression: " + getMessage() + " at character " + (offset + 1);
    }

    /** Where in the text the mistake is, counting characters from 0. */
    public int offset() {
        return offset;
    }
}
