package scheddtop.show.terminal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.googlecode.lanterna.TerminalSize;
import com.googlecode.lanterna.terminal.ansi.ANSITerminal;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The user's terminal, in UTF-8 and fully buffered, with its modes and size handled by {@code stty}. */
final class Tty extends ANSITerminal {
    private static final File DEVICE = new File("/dev/tty");
    private static final String RAW = "stty -icanon -echo -isig -ixon -iexten min 1 time 0";
    private static final String TAKE_SCREEN = "\033[?1049h\033[?25l";
    private static final String GIVE_BACK_SCREEN = "\033[0m\033[?1000l\033[?1006l\033[?25h\033[?1049l";

    private final OutputStream device = new FileOutputStream(DEVICE);
    /** The frame being drawn, which leaves in one write. */
    private final ByteArrayOutputStream out;

    private final String savedModes;
    private final AtomicBoolean released = new AtomicBoolean();
    /** False while the shell has the terminal. */
    private volatile boolean taken = true;

    private TerminalSize size;

    private Tty(ByteArrayOutputStream out, String savedModes, TerminalSize size) throws IOException {
        super(new WholeSequences(new FileInputStream(DEVICE)), out, UTF_8);
        this.out = out;
        this.savedModes = savedModes;
        this.size = size;
        getInputDecoder().addProfile(() -> List.of(new MouseReports()));
        // The JVM answers SIGQUIT with a thread dump on standard output, which from now on leads nowhere.
        new FileOutputStream(FileDescriptor.out).close();
    }

    /** Saves the terminal's modes and makes it raw. */
    static Tty open() throws IOException {
        List<String> answers = shell("stty -g && stty size && " + RAW).lines().toList();
        if (answers.size() < 2) {
            throw new IOException("stty cannot set the terminal's modes");
        }
        return new Tty(new ByteArrayOutputStream(), answers.get(0), sizeIn(answers.get(1)));
    }

    void measure() throws IOException {
        size = sizeIn(shell("stty size"));
    }

    /** Gives the terminal back as it was found. */
    void restore() throws IOException {
        if (taken && isInForeground()) {
            shell("stty \"$0\"", savedModes);
            send(GIVE_BACK_SCREEN);
        }
        taken = false;
    }

    boolean isTaken() {
        return taken;
    }

    /** Whether the terminal's foreground process group is ours. Touching the terminal otherwise would stop the process. */
    static boolean isInForeground() {
        try {
            String stat = Files.readString(Path.of("/proc/self/stat"), ISO_8859_1);
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ");
            return fields[5].equals(fields[2]) || fields[5].equals("-1");
        } catch (IOException noProc) {
            return true;
        }
    }

    /**
     * Gives the terminal back for good. A frame that is being drawn meanwhile goes nowhere. A second caller waits for
     * the first, or it might end the process with the work half done.
     */
    void release() throws IOException {
        synchronized (released) {
            if (!released.getAndSet(true)) {
                restore();
            }
        }
    }

    /** Takes the terminal again, unless the process was continued in the background or another thread is ending it. */
    void takeAgain() throws IOException {
        synchronized (released) {
            taken = !released.get() && isInForeground();
            if (taken) {
                shell(RAW);
            }
        }
        sendWhileTaken(TAKE_SCREEN);
    }

    void reportMouse(boolean wanted) throws IOException {
        sendWhileTaken(wanted ? "\033[?1000h\033[?1006h" : "\033[?1000l\033[?1006l");
    }

    /** Sends OSC 52 with the next frame. */
    void copy(String text) {
        out.writeBytes(
                ("\033]52;c;" + Base64.getEncoder().encodeToString(text.getBytes(UTF_8)) + "\007").getBytes(UTF_8));
    }

    /** Stops the whole process group, as Ctrl-Z would have, and returns once it is continued. */
    void stopProcess() throws IOException {
        shell("kill -TSTP 0");
    }

    @Override
    protected TerminalSize findTerminalSize() {
        return size;
    }

    @Override
    public void putString(String text) throws IOException {
        out.write(text.getBytes(UTF_8));
    }

    @Override
    public void putCharacter(char glyph) throws IOException {
        putString(String.valueOf(glyph));
    }

    @Override
    public void flush() throws IOException {
        synchronized (device) {
            if (mayWrite()) {
                out.writeTo(device);
            }
            out.reset();
        }
    }

    private boolean mayWrite() {
        return taken && !released.get();
    }

    private void sendWhileTaken(String sequence) throws IOException {
        synchronized (device) {
            if (mayWrite()) {
                send(sequence);
            }
        }
    }

    private void send(String sequence) throws IOException {
        synchronized (device) {
            device.write(sequence.getBytes(UTF_8));
        }
    }

    private static TerminalSize sizeIn(String answer) {
        Matcher size = Pattern.compile("([1-9]\\d{0,3}) ([1-9]\\d{0,3})\\s*").matcher(answer);
        return size.matches()
                ? new TerminalSize(Integer.parseInt(size.group(2)), Integer.parseInt(size.group(1)))
                : new TerminalSize(80, 24);
    }

    private static String shell(String script, String... arguments) throws IOException {
        Process process = new ProcessBuilder(Stream.concat(Stream.of("/bin/sh", "-c", script), Arrays.stream(arguments))
                        .toList())
                .redirectInput(DEVICE)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (InputStream output = process.getInputStream()) {
            return new String(output.readAllBytes(), UTF_8);
        }
    }
}
