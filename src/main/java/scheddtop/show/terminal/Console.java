package scheddtop.show.terminal;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A terminal that has been taken over: what the user interface draws on and listens to. */
public interface Console {
    Display display();

    /** The next event, or null if none comes in time. */
    @Nullable
    Event next(long timeoutMillis) throws InterruptedException, IOException;

    /** Gives the terminal back to the shell until the user returns with {@code fg}. */
    void suspend() throws IOException;

    void setMouse(boolean wanted) throws IOException;

    /** Asks the terminal to put text on the clipboard, which reaches the user's own machine across SSH. */
    void copy(String text);
}
