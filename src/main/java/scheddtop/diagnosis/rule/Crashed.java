package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.history.Aggregate;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.sample.topic.ScheddExit;
import scheddtop.text.Unit;

/** The schedd's process has lately ended without being asked to, by its master's log. */
final class Crashed implements Rule {
    /** The master waits up to an hour before it starts a daemon that keeps failing. */
    private static final long COUNTED_MILLIS = 3_600_000;

    private static final int LOOP_CRASHES = 3;
    /** Jobs need about this long to start and end again, which is when most such loops crash. */
    private static final double SETTLED_SECONDS = 60;

    /** The status of a daemon that cannot write its own log, and so leaves no last words. */
    private static final long LOG_ERROR = 44;

    private static final Map<Long, String> SIGNALS =
            Map.of(6L, "abort", 7L, "bus error", 9L, "killed", 11L, "segmentation fault");

    record Crash(ScheddExit.Kind kind, double code, String message, double secondsAgo, double crashes, boolean lasting)
            implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            String when = tense == Tense.PAST ? "" : " " + Unit.AGE.format(secondsAgo) + " ago";
            String often = crashes > 1 ? " " + Unit.COUNT.format(crashes) + " times within an hour, last" : "";
            String how = switch (kind) {
                case SIGNAL ->
                    " on signal " + (long) code
                            + Optional.ofNullable(SIGNALS.get((long) code))
                                    .map(name -> " (" + name + ")")
                                    .orElse("");
                case HUNG -> " when its master killed it for hanging";
                default -> " with status " + (long) code;
            };
            return daemon + " crashed" + often + when + how + (message.isEmpty() ? "." : ": \"" + message + "\".");
        }

        @Override
        public Set<Effect> effects() {
            return lasting ? Set.of(Effect.RESTARTS, Effect.TAKES_NO_WORK) : Set.of(Effect.RESTARTS);
        }

        @Override
        public Set<Effect> symptomOf() {
            return Set.of(Effect.FILLS_DISK);
        }

        @Override
        public double size() {
            return crashes;
        }
    }

    @Override
    public String id() {
        return "crashed";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        if (context.host().isEmpty()) {
            return List.of();
        }
        context.want(CondorSetting.SCHEDD_LOG);
        context.want(CondorSetting.MASTER_LOG);
        ScheddExit last = Exits.last(context).filter(ScheddExit::isCrash).orElse(null);
        boolean down = Exits.isDown(context);
        if (last == null) {
            return List.of();
        }
        double ago = Math.max(0, context.now() - last.time()) / 1000.0;
        if (!down && ago > context.threshold(Threshold.RESTARTED_SECONDS)) {
            return List.of();
        }
        long crashes = context.items(ScheddExit.TOPIC).stream()
                .filter(exit -> exit.isCrash() && last.time() - exit.time() <= COUNTED_MILLIS)
                .count();
        // A loop is over once the next crash is well overdue, allowing for the master's ever longer waits.
        double apart = (last.time()
                        - context.items(ScheddExit.TOPIC).stream()
                                .filter(exit -> exit.isCrash() && exit.time() < last.time())
                                .mapToLong(ScheddExit::time)
                                .max()
                                .orElse(last.time()))
                / 1000.0;
        boolean lasting = down || (crashes >= LOOP_CRASHES && ago < Math.max(SETTLED_SECONDS, 2 * apart));
        Detection found = Detection.of(
                        Severity.criticalIf(lasting),
                        new Crash(last.kind(), (double) last.code(), last.message(), ago, (double) crashes, lasting),
                        Remedy.of(hint(last)))
                .since(last.time());
        double back = context.originOfAd().time() - 1000 * context.daemon().uptimeSeconds();
        return List.of(lasting ? found : found.until((long) Aggregate.HIGHEST.of((double) last.time(), back)));
    }

    private static String hint(ScheddExit crash) {
        if (!crash.message().isEmpty()) {
            return "That is its own last message. Mend what it names; the master then starts it again.";
        }
        return switch (crash.kind()) {
            case HUNG ->
                "One call outlasted NOT_RESPONDING_TIMEOUT. Look for a stall just before, in scheddtop report.";
            case SIGNAL ->
                crash.code() == 9
                        ? "If nobody sent that, the kernel ran out of memory; journalctl -k tells."
                        : "Its SchedLog has a stack dump, for a report to HTCondor's developers.";
            default ->
                crash.code() == LOG_ERROR
                        ? "It could not write its log; check the room and the permissions under LOG."
                        : "The end of its SchedLog before then may say why.";
        };
    }
}
