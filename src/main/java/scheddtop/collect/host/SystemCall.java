package scheddtop.collect.host;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** The call in which a process sleeps, which only root may see. */
record SystemCall(long number, long firstArgument, long secondArgument, String line) {
    /** The numbers are those of x86-64. On any other processor no call is recognized. */
    private static final boolean KNOWN_PROCESSOR = System.getProperty("os.arch").equals("amd64");

    private static final Set<Long> ON_DESCRIPTOR =
            Set.of(0L, 1L, 3L, 5L, 17L, 18L, 19L, 20L, 72L, 73L, 74L, 75L, 77L, 42L, 44L, 45L, 46L, 47L);
    private static final Set<Long> PATH_FIRST = Set.of(2L, 4L, 6L, 21L, 80L, 82L, 83L, 87L, 137L);
    private static final Set<Long> PATH_SECOND = Set.of(257L, 262L, 269L, 332L, 439L);
    private static final Set<Long> POLL = Set.of(7L, 271L);
    private static final Set<Long> SELECT = Set.of(23L, 270L);

    static Optional<SystemCall> of(Proc proc, long pid) {
        String line = proc.read(pid, "syscall");
        String[] words = line.split(" ");
        return !KNOWN_PROCESSOR || words.length < 7 || !words[0].matches("\\d+")
                ? Optional.empty()
                : Optional.of(new SystemCall(
                        Long.parseLong(words[0]),
                        Long.parseUnsignedLong(words[1].substring(2), 16),
                        Long.parseUnsignedLong(words[2].substring(2), 16),
                        line));
    }

    OptionalLong descriptor() {
        return ON_DESCRIPTOR.contains(number) ? OptionalLong.of(firstArgument) : OptionalLong.empty();
    }

    /** Where in the process's memory the path is, if the call takes one. */
    OptionalLong pathAddress() {
        return PATH_FIRST.contains(number)
                ? OptionalLong.of(firstArgument)
                : PATH_SECOND.contains(number) ? OptionalLong.of(secondArgument) : OptionalLong.empty();
    }

    /** Where in the process's memory the descriptor is, if the call polls just one. */
    OptionalLong pollAddress() {
        return POLL.contains(number) && secondArgument == 1 ? OptionalLong.of(firstArgument) : OptionalLong.empty();
    }

    /** The daemon's main loop waits for all its sockets at once. */
    boolean isIdle() {
        return SELECT.contains(number);
    }
}
