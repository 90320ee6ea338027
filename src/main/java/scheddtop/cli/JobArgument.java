package scheddtop.cli;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import scheddtop.sample.topic.AskedJobs;

/** The job, cluster or DAG among the arguments of {@code why}. */
final class JobArgument {
    private static final Pattern ID = Pattern.compile("(\\d+)(?:\\.(\\d*))?");

    private JobArgument() {}

    static boolean isJob(String argument) {
        return ID.matcher(argument.strip()).matches();
    }

    /** Takes {@code 392.0}, {@code 392}, or {@code 392.} as condor_submit prints it. */
    static Optional<AskedJobs.Question> among(List<String> arguments) throws ExitException {
        List<Matcher> ids = arguments.stream()
                .map(argument -> ID.matcher(argument.strip()))
                .filter(Matcher::matches)
                .toList();
        if (ids.isEmpty()) {
            return Optional.empty();
        }
        if (ids.size() > 1) {
            throw ExitException.usage("why takes one job, cluster or DAG at a time");
        }
        Matcher id = ids.get(0);
        try {
            long job = id.group(2) == null || id.group(2).isEmpty()
                    ? AskedJobs.Question.EVERY_JOB
                    : Integer.parseInt(id.group(2));
            return Optional.of(
                    new AskedJobs.Question(Integer.parseInt(id.group(1)), job, AskedJobs.Found.NOT_LOOKED_UP));
        } catch (NumberFormatException e) {
            throw ExitException.usage("'" + id.group() + "' is too large to be a job's id");
        }
    }
}
