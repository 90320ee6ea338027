package scheddtop.collect.doctor;

import scheddtop.collect.cedar.QueryException;
import scheddtop.collect.condor.CondorConfig;
import scheddtop.collect.doctor.Doctor.Result;
import scheddtop.collect.doctor.Doctor.Step;
import scheddtop.collect.pool.CentralManager;
import scheddtop.collect.waiting.PoolLookup;
import scheddtop.measure.stats.NegotiatorState;
import scheddtop.measure.stats.SettingValue;
import scheddtop.sample.topic.Negotiation;
import scheddtop.text.Unit;

/** Whether a pool's negotiator is matching jobs. */
final class NegotiatorStep {
    private NegotiatorStep() {}

    static Step of(String subject, CentralManager manager, CondorConfig config)
            throws QueryException, InterruptedException {
        Negotiation seen = new PoolLookup(manager, System::currentTimeMillis).negotiation();
        double interval = new SettingValue("", config.get("NEGOTIATOR_INTERVAL").orElse(""), "", 0).number();
        NegotiatorState state = NegotiatorState.of(seen, interval);
        String cycle = "its last cycle ended " + Unit.AGE.format(seen.cycleAge()) + " ago";
        return switch (state) {
            case DOWN, SILENT ->
                step(
                        subject,
                        Result.FAIL,
                        "it is " + state + ", so no job is being matched; " + cycle,
                        "see MasterLog and NegotiatorLog on the central manager");
            case ABSENT ->
                step(
                        subject,
                        Result.NOTE,
                        "the collector lists none",
                        "jobs here can then only be routed, flock or go to a grid");
            case SLOW ->
                step(
                        subject,
                        Result.NOTE,
                        "its last cycle took " + Unit.AGE.format(seen.duration()),
                        "jobs wait that long for a free slot");
            case WORKING ->
                seen.contact() == Negotiation.Contact.ANSWERS
                        ? step(subject, Result.OK, cycle, "")
                        : step(
                                subject,
                                Result.NOTE,
                                "it does not answer here, but " + cycle,
                                "the sizes of concurrency limits come only from it");
        };
    }

    private static Step step(String subject, Result result, String finding, String remedy) {
        return new Step(subject, "negotiator", result, finding, remedy);
    }
}
