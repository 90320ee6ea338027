package scheddtop.text;

/** A mistake in a file of settings or in a theme. The message gives the file, the line and the valid choices. */
public final class SettingException extends Exception {
    public SettingException(String message) {
        super(message);
    }
}
