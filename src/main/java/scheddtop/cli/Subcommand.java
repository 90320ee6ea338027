package scheddtop.cli;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParentCommand;

/** A command after the program's name. The options that all commands share are held by the main one. */
abstract class Subcommand implements Callable<Integer> {
    @ParentCommand
    @Nullable
    WatchCommand parent;

    @Override
    public final Integer call() throws ExitException, InterruptedException {
        return run(requireNonNull(parent).context());
    }

    /** Does the work, and returns the exit code. */
    abstract int run(CommandContext context) throws ExitException, InterruptedException;
}
