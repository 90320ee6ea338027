package scheddtop.cli;

import java.util.List;

/** Tells of each problem of a long run once, when it begins, and again when it is over. */
final class Warnings {
    private final ProcessEnvironment process;
    private List<String> current = List.of();

    Warnings(ProcessEnvironment process) {
        this.process = process;
    }

    void update(List<String> problems) {
        problems.stream().filter(problem -> !current.contains(problem)).forEach(process::warn);
        if (problems.isEmpty()) {
            current.forEach(problem -> process.warn("this is over: " + problem.replaceFirst(";[^;]*$", "")));
        }
        current = problems;
    }
}
