package scheddtop.collect.host;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import scheddtop.sample.topic.RunsIn;

/**
 * A client as it was seen, with the processes that led to it.
 *
 * @param chain the client and then its ancestors, for as long as they are of its own account
 * @param runsIn {@code JOB}, {@code DAG} or {@code CRON} if it descends from one
 * @param cluster with {@code job}, the job of the schedd's that it is part of; 0 if there is none
 */
record Ancestry(List<Member> chain, RunsIn runsIn, long cluster, long job) {
    private static final int MOST_ANCESTORS = 40;
    /** The schedd tells a job of its own universe its id in this variable, which is all that is taken from an environment. */
    private static final Pattern SCHEDULER_JOB = Pattern.compile("(?:^|\0)CONDOR_ID=(\\d{1,9})\\.(\\d{1,9})");

    private static final Pattern LOCAL_JOB = Pattern.compile("-job-cluster (\\d{1,9}) -job-proc (\\d{1,9})");

    /** One process, with the script that it runs; empty if there is none. */
    record Member(ProcessStat process, String script) {}

    static Ancestry of(ProcessStat client, long uid, ScheddProcess schedd, Proc proc, ProcessTable processes) {
        List<Member> chain = new ArrayList<>();
        boolean own = true;
        ProcessStat next = client;
        for (int depth = 0; next != null && depth < MOST_ANCESTORS; depth++) {
            boolean ofThisSchedd = next.parent() == schedd.pid();
            boolean dagman = next.program().equals("condor_dagman");
            if (ofThisSchedd || next.program().equals("condor_starter")) {
                Matcher id = next.program().equals("condor_starter")
                        ? LOCAL_JOB.matcher(String.join(" ", proc.commandLine(next.pid())))
                        : SCHEDULER_JOB.matcher(proc.read(next.pid(), "environ"));
                if (chain.isEmpty()) {
                    chain.add(new Member(next, ""));
                }
                if (ofThisSchedd && id.find()) {
                    return new Ancestry(
                            chain,
                            dagman ? RunsIn.DAG : RunsIn.JOB,
                            Long.parseLong(id.group(1)),
                            Long.parseLong(id.group(2)));
                }
                return new Ancestry(chain, RunsIn.JOB, 0, 0);
            }
            if (dagman && depth > 0) {
                return new Ancestry(chain, RunsIn.JOB, 0, 0);
            }
            if (next.program().matches("(?i)crond?|atd")) {
                return new Ancestry(chain, RunsIn.CRON, 0, 0);
            }
            own = own && (depth == 0 || proc.uid(next.pid()) == uid);
            if (own) {
                chain.add(new Member(next, processes.scriptOf(next)));
            }
            next = proc.stat(next.parent()).orElse(null);
        }
        return new Ancestry(chain, RunsIn.ITS_OWN, 0, 0);
    }

    /** The script that the client is, or the nearest that led to it. */
    String nearestScript() {
        return chain.stream()
                .map(Member::script)
                .filter(script -> !script.isEmpty())
                .findFirst()
                .orElse("");
    }
}
