package scheddtop.measure.stats;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import scheddtop.classad.Ad;
import scheddtop.measure.accounting.Activity;

/**
 * A process on the schedd's machine, or a kind of process that was seen again and again.
 *
 * @param script the script that it runs or that starts it, or the program that repeats it; empty if there is none
 * @param scriptPids the processes of that script
 * @param tied whether its connection is known to lead to this schedd
 * @param sightings in how many looks it was seen
 */
public record LocalProcess(
        long pid,
        String program,
        String account,
        boolean stopped,
        String script,
        List<Long> scriptPids,
        boolean tied,
        double sightings,
        double connections,
        double cores) {
    public static LocalProcess of(Ad ad) {
        List<Long> pids = Pattern.compile("\\d{1,10}")
                .matcher(ad.string("ScriptPids"))
                .results()
                .map(pid -> Long.parseLong(pid.group()))
                .toList();
        return new LocalProcess(
                (long) ad.numberOr("Pid", 0),
                ad.string("Program"),
                ad.string("Account"),
                ad.number("Stopped") == 1,
                ad.string("Script"),
                pids,
                ad.number("Tied") == 1,
                ad.number("Sightings"),
                ad.number("Connections"),
                ad.number("Cores"));
    }

    /** What one of HTCondor's tools does to a schedd; nothing for any other program. */
    public Optional<Activity> activity() {
        return Optional.ofNullable(
                switch (program) {
                    case "condor_q", "condor_history", "condor_status" -> Activity.QUERIES;
                    case "condor_submit", "condor_dagman", "condor_submit_d" -> Activity.SUBMITS;
                    case "condor_qedit", "condor_prio" -> Activity.EDITS;
                    case "condor_hold", "condor_release", "condor_rm" -> Activity.MASS_ACTION;
                    default -> null;
                });
    }
}
