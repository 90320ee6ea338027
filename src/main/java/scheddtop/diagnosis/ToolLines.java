package scheddtop.diagnosis;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.stream.Stream;
import scheddtop.classad.Literals;
import scheddtop.measure.accounting.Identity;
import scheddtop.text.Shell;

/** Command lines for HTCondor's tools, aimed at one schedd and quoted for the shell. */
public final class ToolLines {
    private ToolLines() {}

    /** The pool is named unless the schedd is on this machine, whose tools then know it. */
    public static String of(String tool, RuleContext context, String... arguments) {
        Stream<String> pool = context.host().isPresent()
                ? Stream.empty()
                : Stream.of(context.ad().string("CollectorHost").split("[,\\s]+")[0])
                        .filter(host -> !host.isEmpty())
                        .flatMap(host -> Stream.of("-pool", host));
        return Stream.of(
                        Stream.of(tool),
                        pool,
                        Stream.of("-name", context.daemon().id().name()),
                        Arrays.stream(arguments))
                .flatMap(words -> words)
                .map(Shell::quote)
                .collect(joining(" "));
    }

    /** Acts on some of one user's jobs. */
    public static String onJobsOf(String user, String condition, String tool, RuleContext context) {
        return of(
                tool,
                context,
                "-constraint",
                "Owner == " + Literals.quote(Identity.account(user)) + " && " + condition);
    }

    public static String onCluster(long cluster, String tool, RuleContext context) {
        return of(tool, context, Long.toString(cluster));
    }
}
