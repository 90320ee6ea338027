package scheddtop.diagnosis.context;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.sample.topic.Topic;

/**
 * The evidence that the rules would like to have of one daemon.
 *
 * @param topics each with the severity of the gravest trouble that wants it; those that nothing troubled wants come last
 */
public record Wants(List<Topic<?, ?>> topics, Set<CondorSetting> settings) {
    public boolean has(Topic<?, ?> topic) {
        return topics.contains(topic);
    }

    /** Collects the wants of one rule after another. */
    public static final class Builder {
        private static final int UNTROUBLED = -1;

        private final Set<CondorSetting> settings = EnumSet.noneOf(CondorSetting.class);
        private final List<Topic<?, ?>> ofThisRule = new ArrayList<>();
        private final Map<Topic<?, ?>, Integer> gravity = new LinkedHashMap<>();

        void add(Topic<?, ?> topic) {
            ofThisRule.add(topic);
        }

        void add(CondorSetting setting) {
            settings.add(setting);
        }

        /** Weighs what was wanted since the last call by the worst that was found meanwhile. */
        public void weigh(Optional<Severity> worst) {
            for (Topic<?, ?> topic : ofThisRule) {
                gravity.merge(topic, worst.map(Severity::ordinal).orElse(UNTROUBLED), Math::max);
            }
            ofThisRule.clear();
        }

        public Wants build() {
            List<Topic<?, ?>> topics = new ArrayList<>(gravity.keySet());
            topics.sort(Comparator.comparing(topic -> -gravity.getOrDefault(topic, UNTROUBLED)));
            return new Wants(topics, settings);
        }
    }
}
