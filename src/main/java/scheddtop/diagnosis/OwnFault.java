package scheddtop.diagnosis;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.SourceFault;

/** A rule or a source of evidence failed through a bug of ours, so that what it covers is not being judged. */
final class OwnFault implements Rule {
    static final OwnFault RULE = new OwnFault();

    record Failed(String part, String exception) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.is() + "not fully judged, as scheddtop's own " + part + " failed with " + exception
                    + ".";
        }

        @Override
        public String variant() {
            return part;
        }
    }

    private OwnFault() {}

    @Override
    public String id() {
        return "monitor-fault";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        return context
                .known(SourceFault.TOPIC)
                .map(Evidence::summary)
                .map(fault -> failed(fault.source(), fault.exception()))
                .stream()
                .toList();
    }

    List<Detection> check(RuleContext context, Map<String, RuntimeException> ofRules) {
        List<Detection> all = new ArrayList<>(check(context));
        ofRules.forEach(
                (rule, bug) -> all.add(failed("rule for " + rule, bug.getClass().getSimpleName())));
        return all;
    }

    private static Detection failed(String part, String exception) {
        return Detection.warning(
                new Failed(part, exception),
                Remedy.of("That is a bug in scheddtop. Please report it, with the file that --log writes."));
    }
}
