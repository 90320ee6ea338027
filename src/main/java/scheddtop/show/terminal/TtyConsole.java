package scheddtop.show.terminal;

import com.googlecode.lanterna.input.KeyStroke;
import com.googlecode.lanterna.input.KeyType;
import com.googlecode.lanterna.input.MouseAction;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The real terminal. However the process ends, short of being killed, it is given back as it was found. */
public final class TtyConsole implements Console, AutoCloseable {
    private static final long RESTORE_MILLIS = 1_000;
    private static final long BACKGROUND_WAIT_NANOS = 100_000_000;

    private final Tty tty;
    private final Display display;
    private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
    private boolean mouse;

    private TtyConsole(Tty tty, Capabilities capabilities, Theme theme) throws IOException {
        this.tty = tty;
        this.display = new Display(tty, capabilities, theme);
    }

    /** Whether standard output is a terminal. {@code System.console()} would ask the same of standard input. */
    public static boolean isAvailable() {
        try {
            return new ProcessBuilder("/bin/sh", "-c", "test -t 1")
                            .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                            .start()
                            .waitFor()
                    == 0;
        } catch (IOException | InterruptedException e) {
            return false;
        }
    }

    public static TtyConsole open(Capabilities capabilities, Theme theme) throws IOException {
        Tty tty = Tty.open();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> restore(tty)));
        TtyConsole console = new TtyConsole(tty, capabilities, theme);
        inBackground(console::listen);
        return console;
    }

    @Override
    public Display display() {
        return display;
    }

    @Override
    public @Nullable Event next(long timeoutMillis) throws InterruptedException, IOException {
        Event event = events.poll(timeoutMillis, TimeUnit.MILLISECONDS);
        if (event == null && !tty.isTaken() && Tty.isInForeground()) {
            // A job that runs in the background gets no signal when fg brings it forward.
            event = Event.Signal.CONTINUED;
        }
        if (event == Event.Signal.CONTINUED) {
            takeAgain();
        } else if (event == Event.Signal.RESIZED) {
            tty.measure();
            display.invalidate();
        }
        return event;
    }

    @Override
    public void suspend() throws IOException {
        tty.restore();
        tty.stopProcess();
        takeAgain();
    }

    @Override
    public void setMouse(boolean wanted) throws IOException {
        mouse = wanted;
        tty.reportMouse(wanted);
    }

    @Override
    public void copy(String text) {
        tty.copy(text);
    }

    @Override
    public void close() {
        restore(tty);
    }

    private void takeAgain() throws IOException {
        tty.takeAgain();
        if (tty.isTaken()) {
            tty.reportMouse(mouse);
            tty.measure();
            display.invalidate();
        }
    }

    private void listen() {
        Signals.on("WINCH", () -> events.add(Event.Signal.RESIZED));
        Signals.on("CONT", () -> events.add(Event.Signal.CONTINUED));

        Signals.ignore("TTIN");
        readKeys();
        while (!Tty.isInForeground()) {
            // In the background every read fails, while polling and recording go on.
            LockSupport.parkNanos(BACKGROUND_WAIT_NANOS);
            readKeys();
        }
        events.add(Event.Signal.CLOSED);
    }

    private void readKeys() {
        try {
            for (KeyStroke stroke = tty.readInput();
                    stroke != null && stroke.getKeyType() != KeyType.EOF;
                    stroke = tty.readInput()) {
                translate(stroke).ifPresent(events::add);
            }
        } catch (IOException | RuntimeException gone) {
            // A dropped link shows as an error here, and there may be no SIGHUP.
        }
    }

    private static Optional<Event> translate(KeyStroke stroke) {
        if (!(stroke instanceof MouseAction mouse)) {
            return Optional.of(Event.Key.of(stroke));
        }
        return switch (mouse.getActionType()) {
            case SCROLL_UP -> Optional.of(new Event.Key("Up"));
            case SCROLL_DOWN -> Optional.of(new Event.Key("Down"));
            case CLICK_DOWN ->
                Optional.of(new Event.Click(
                        mouse.getPosition().getColumn(), mouse.getPosition().getRow()));
            default -> Optional.empty();
        };
    }

    /** Output may be stalled, and must not then keep the process alive. */
    private static void restore(Tty tty) {
        try {
            inBackground(() -> {
                        try {
                            tty.release();
                        } catch (IOException gone) {
                            // There is no terminal left to restore.
                        }
                    })
                    .join(RESTORE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static Thread inBackground(Runnable work) {
        Thread thread = new Thread(work, "terminal");
        thread.start();
        return thread;
    }
}
