package scheddtop.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import scheddtop.collect.doctor.Doctor;
import scheddtop.collect.doctor.Doctor.Result;
import scheddtop.collect.doctor.Doctor.Step;
import scheddtop.text.Printable;
import scheddtop.text.Unit;

/** {@code scheddtop doctor}. */
@Command(
        name = "doctor",
        sortOptions = false,
        description = "Show each step of reaching the pool, and what to fix; exit 1 if one fails.")
final class DoctorCommand extends Subcommand {
    @Override
    int run(CommandContext context) throws ExitException, InterruptedException {
        List<Step> steps = new ArrayList<>();
        Doctor.run(context.watchlist(), context.process().environment(), context.log(), steps::add);
        StringBuilder text = new StringBuilder();
        String subject = "";
        for (Step step : steps) {
            if (!step.subject().equals(subject)) {
                subject = step.subject();
                text.append(Printable.of(subject)).append('\n');
            }
            text.append("  %-5s %-14s %s\n"
                    .formatted(
                            step.result() == Result.FAIL
                                    ? "FAIL"
                                    : step.result().name().toLowerCase(Locale.ROOT),
                            step.name(),
                            Printable.of(step.finding())));
            if (!step.remedy().isEmpty()) {
                text.append(
                        "  %-5s %-14s %s\n".formatted("", step.result() == Result.FAIL ? "to fix" : "", step.remedy()));
            }
        }
        long failed =
                steps.stream().filter(step -> step.result() == Result.FAIL).count();
        context.process()
                .print(text + "\n"
                        + (failed == 0 ? "Everything works." : Unit.count((double) failed, "step") + " failed.")
                        + "\n");
        return failed == 0 ? 0 : ExitException.NOTHING_TO_SHOW;
    }
}
