package scheddtop.collect.host;

import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.regex.Pattern;

/**
 * The line that the kernel keeps on each process.
 *
 * @param started in clock ticks since boot; with the pid it tells one process from a later one
 * @param childCpuSeconds that of the children which have ended
 */
record ProcessStat(
        long pid,
        String program,
        char state,
        long parent,
        long session,
        long terminal,
        long flags,
        double cpuSeconds,
        double childCpuSeconds,
        long started) {
    static final double TICKS_PER_SECOND = 100;
    private static final Pattern DAEMON =
            Pattern.compile("condor_(master|collecto|negotiat|schedd|shadow|start|procd|shared).*");
    private static final long FORKED_WITHOUT_EXEC = 0x40;
    private static final long PSEUDO_TERMINAL_MAJOR = 136;

    static Optional<ProcessStat> parse(long pid, String line) {
        int end = line.lastIndexOf(") ");
        String[] fields = line.substring(end + 1).strip().split(" ");
        if (end < 0 || fields.length < 20) {
            return Optional.empty();
        }
        IntToLongFunction field = number -> Long.parseLong(fields[number - 3]);
        return Optional.of(new ProcessStat(
                pid,
                line.substring(line.indexOf('(') + 1, end),
                fields[0].charAt(0),
                field.applyAsLong(4),
                field.applyAsLong(6),
                field.applyAsLong(7),
                field.applyAsLong(9),
                (field.applyAsLong(14) + field.applyAsLong(15)) / TICKS_PER_SECOND,
                (field.applyAsLong(16) + field.applyAsLong(17)) / TICKS_PER_SECOND,
                field.applyAsLong(22)));
    }

    boolean isAlive() {
        return state != 'Z';
    }

    /** Whether it is a copy of its parent, as a subshell is, and not a program that was started. */
    boolean isForkOnly() {
        return (flags & FORKED_WITHOUT_EXEC) != 0;
    }

    boolean hasTerminal() {
        return terminal != 0;
    }

    /** The N of its terminal pts/N; NaN if it has no such terminal. */
    double pseudoTerminal() {
        return (terminal >> 8 & 0xFFF) == PSEUDO_TERMINAL_MAJOR
                ? (double) ((terminal & 0xFF) | (terminal >> 12 & 0xFFF00))
                : Double.NaN;
    }

    boolean isStopped() {
        return state == 'T';
    }

    /** Whether it has the name of one of HTCondor's daemons, of this pool or another. The kernel cuts names short. */
    boolean isCondorDaemon() {
        return DAEMON.matcher(program).matches();
    }

    boolean isSchedd() {
        return program.equals("condor_schedd");
    }
}
