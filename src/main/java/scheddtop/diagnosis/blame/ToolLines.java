package scheddtop.diagnosis.blame;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.classad.Literals;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.measure.accounting.Identity;
import scheddtop.sample.topic.CollectorInUse;
import scheddtop.text.Shell;

/** Command lines for HTCondor's tools, aimed at one schedd and quoted for the shell. */
public final class ToolLines {
    private ToolLines() {}

    public static String of(String tool, RuleContext context, String... arguments) {
        return inPool(
                tool,
                context,
                Stream.concat(Stream.of("-name", context.daemon().id().name()), Arrays.stream(arguments))
                        .toArray(String[]::new));
    }

    /** The pool is always named, since the shell's own may have a schedd of the same name, as beside an HTCondor-CE. */
    public static String inPool(String tool, RuleContext context, String... arguments) {
        List<String> words = new ArrayList<>(List.of(tool));
        collector(context).ifPresent(collector -> words.addAll(List.of("-pool", collector)));
        words.addAll(List.of(arguments));
        return words.stream().map(Shell::quote).collect(joining(" "));
    }

    /** The htcondor command has no options for a pool or a schedd, and takes them from its environment. */
    public static String ofHtcondor(RuleContext context, String... arguments) {
        return collector(context)
                        .map(collector -> "_CONDOR_COLLECTOR_HOST=" + Shell.quote(collector) + " ")
                        .orElse("") + "_CONDOR_SCHEDD_HOST="
                + Shell.quote(context.daemon().id().name()) + " htcondor "
                + Arrays.stream(arguments).map(Shell::quote).collect(joining(" "));
    }

    /** The collector that answered us, or else the one that the daemon itself reports to. */
    private static Optional<String> collector(RuleContext context) {
        return context.known(CollectorInUse.TOPIC)
                .map(inUse -> inUse.summary().address())
                .or(() -> Optional.of(context.ad().string("CollectorHost").split("[,\\s]+", -1)[0]))
                .filter(address -> !address.isEmpty());
    }

    /** Acts on the jobs that satisfy a constraint. */
    public static String where(String constraint, String tool, RuleContext context, String... more) {
        return of(
                tool,
                context,
                Stream.concat(Stream.of("-constraint", constraint), Arrays.stream(more))
                        .toArray(String[]::new));
    }

    public static String ownedBy(String user) {
        return "Owner == " + Literals.quote(Identity.account(user));
    }

    public static String onCluster(long cluster, String tool, RuleContext context) {
        return of(tool, context, Long.toString(cluster));
    }
}
