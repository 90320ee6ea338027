package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import scheddtop.diagnosis.blame.ToolLines;
import scheddtop.diagnosis.blame.WaitCause;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.stats.CollectorCopy;
import scheddtop.sample.Sample;
import scheddtop.sample.State;
import scheddtop.sample.topic.CollectorInUse;
import scheddtop.sample.topic.ScheddExit;
import scheddtop.text.Unit;

/** The daemon does not answer, whatever the reason. */
final class Unresponsive implements Rule {
    /** The shared port knows a master's own schedd by a name of this form. */
    private static final Pattern FIRST_SCHEDD = Pattern.compile("sock=schedd_\\d+_");

    private static final Pattern LOOPBACK = Pattern.compile("<?(127\\.|\\[::1]|localhost)");

    /** A schedd updates the collector at least this often, unless its site has said otherwise. */
    private static final double LATELY_HEARD_SECONDS = 300;

    /** The detail is what it was seen doing while it is silent, and otherwise why the poll failed. */
    record NoAnswer(State state, double seconds, String detail, boolean stuck) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            String lasted = Unit.AGE.format(seconds);
            return daemon
                    + switch (state) {
                        case UNRESPONSIVE ->
                            tense.of("has not answered", "did not answer") + "for " + lasted
                                    + (detail.isEmpty() ? "" : ": it" + tense.is() + detail);
                        case DENIED -> tense.of("refuses", "refused") + "this monitor: " + detail;
                        case MISSING ->
                            tense.of("has been", "was") + "missing from the collector for at least " + lasted + ": "
                                    + detail;
                        default -> tense.of("has been", "was") + "unreachable for " + lasted + ": " + detail;
                    }
                    + ".";
        }

        @Override
        public Set<Effect> effects() {
            return Set.of(Effect.STOPS_ANSWERS);
        }

        @Override
        public Set<Effect> symptomOf() {
            return switch (state) {
                case UNRESPONSIVE ->
                    stuck ? Set.of(Effect.STALLS) : Set.of(Effect.STALLS, Effect.SATURATES, Effect.SLOWS_CALLS);
                case DENIED -> Set.of();
                default -> Set.of(Effect.RESTARTS, Effect.FILLS_DISK);
            };
        }

        /** A schedd that was stuck works for a moment before it answers, and that is not why it was silent. */
        @Override
        public double size() {
            return stuck ? 2 * seconds : seconds;
        }
    }

    /** It is behind a connection broker, which says nothing of its health. */
    record NotAsked(String reason) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.is() + "known only by the collector's figures: " + reason + ".";
        }
    }

    @Override
    public String id() {
        return "unresponsive";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        Sample.Failure failure = context.daemon().failure();
        if (failure == null) {
            return List.of();
        }
        double seconds = (context.now() - failure.since()) / 1000.0;
        NoAnswer trouble = new NoAnswer(
                failure.state(), seconds, Exits.isDown(context) ? "its process has ended" : failure.reason(), false);
        Detection found = switch (failure.state()) {
            case UNRESPONSIVE -> silent(failure, seconds, context);
            case DENIED ->
                context.ad().string("MyAddress").contains("CCBID=")
                                && context.daemon().polls() == 0
                        ? Detection.note(new NotAsked(failure.reason()), Remedy.of("Run scheddtop doctor."))
                        : Detection.warning(trouble, Remedy.of("Run scheddtop doctor."));
            case MISSING -> Detection.of(Severity.CRITICAL, trouble, missing(context));
            default -> Detection.of(Severity.CRITICAL, trouble, unreachable(failure, context));
        };
        return List.of(found.since(failure.since()));
    }

    private static Detection silent(Sample.Failure failure, double seconds, RuleContext context) {
        WaitCause seen =
                WaitCause.during(failure.since(), context.now(), context).orElse(null);
        if (seen == null) {
            return Detection.of(
                    Stall.severityOf(seconds, context),
                    new NoAnswer(failure.state(), seconds, "", false),
                    Remedy.of("It is stopped or stuck in one long call; its late answer will tell which."));
        }
        return Detection.of(
                seen.isHalted() ? Severity.CRITICAL : Stall.severityOf(seconds, context),
                new NoAnswer(failure.state(), seconds, seen.doing(), seen.isStuck()),
                seen.remedy());
    }

    /** A daemon that the collector goes on hearing from is alive, and it is the way to it that is wrong. */
    private static Remedy unreachable(Sample.Failure failure, RuleContext context) {
        if (Exits.isDown(context)) {
            return Remedy.of(howItWent(context));
        }
        CollectorCopy copy = context.daemon().collectorCopy();
        boolean remoteCollector = context.known(CollectorInUse.TOPIC)
                .filter(inUse -> !LOOPBACK.matcher(inUse.summary().address()).lookingAt())
                .isPresent();
        if (remoteCollector
                && LOOPBACK.matcher(context.ad().string("MyAddress")).lookingAt()) {
            return Remedy.of(
                            "It advertises a loopback address, which no other machine can reach. Set NETWORK_INTERFACE on its host, or mend the host's name in /etc/hosts.")
                    .blaming(
                            Culprit.Kind.SETTING,
                            "NETWORK_INTERFACE",
                            "which gives it a loopback address",
                            context.originOfAd());
        }
        if (copy == null || !copy.listed() || copy.ageSeconds(context.now()) > LATELY_HEARD_SECONDS) {
            return Remedy.of("Check that it is running, or run scheddtop doctor.");
        }
        String heard = "The collector heard from it " + Unit.AGE.format(copy.ageSeconds(context.now())) + " ago";
        String address =
                " the address that it advertises does not lead to it from here. Check NETWORK_INTERFACE and TCP_FORWARDING_HOST on its host, and any firewall.";
        return Remedy.of(heard
                + (copy.heardAt() > failure.since() + 2_000 ? ", so it runs, and" : ". Unless it has just died,")
                + address);
    }

    /** A crash is a finding of its own. */
    private static String howItWent(RuleContext context) {
        return Exits.last(context).filter(ScheddExit::isCrash).isPresent() ? "" : "It was told to stop.";
    }

    /** That command reaches only a master's own schedd, and someone may have meant it to be down. */
    private static Remedy missing(RuleContext context) {
        Remedy remedy =
                Remedy.of(Exits.isDown(context) ? howItWent(context) : "The MasterLog on its host says why it went.");
        String name = context.daemon().id().name();
        String address = context.ad().string("MyAddress");
        boolean first =
                address.contains("sock=") ? FIRST_SCHEDD.matcher(address).find() : !name.contains("@");
        if (!context.daemon().isSchedd() || !first) {
            return remedy;
        }
        String machine = context.ad().string("Machine");
        return remedy.changing(
                ToolLines.inPool(
                        "condor_on", context, "-name", machine.isEmpty() ? name : machine, "-daemon", "schedd"),
                "has its master start it");
    }

    /** A short silence is told only to someone who asks, unless the schedd is seen to be stuck. */
    @Override
    public double minimumSeconds(RuleContext context) {
        Sample.Failure failure = context.daemon().failure();
        boolean mayPass = failure != null
                && failure.state() == State.UNRESPONSIVE
                && WaitCause.during(failure.since(), context.now(), context)
                        .filter(seen -> seen.isHalted() || (seen.isStuck() && context.isAsked()))
                        .isEmpty();
        return mayPass ? context.threshold(Threshold.STALL_SECONDS) : 0;
    }

    @Override
    public boolean isEvent() {
        return true;
    }
}
