package scheddtop.sample.topic;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import scheddtop.classad.Ad;

/** The latest evidence on each topic, about one daemon or one pool. */
public record EvidenceSet(Map<String, Evidence<?, ?>> byTopic) {
    public static final EvidenceSet NONE = new EvidenceSet(Map.of());

    /** A topic that a later release added is passed over. */
    public EvidenceSet plus(String topic, long time, Map<String, Ad> ads) {
        Map<String, Evidence<?, ?>> more = new HashMap<>(byTopic);
        Topics.named(topic).ifPresent(known -> more.put(topic, known.read(time, ads)));
        return new EvidenceSet(Map.copyOf(more));
    }

    /** The latest on a topic, however old. */
    @SuppressWarnings("unchecked") // Evidence is filed under the id of the topic that read it.
    public <S extends Record, I extends Record> Optional<Evidence<S, I>> last(Topic<S, I> topic) {
        return Optional.ofNullable((Evidence<S, I>) byTopic.get(topic.id()));
    }

    /** The latest on a topic, unless it has outlived its use. */
    public <S extends Record, I extends Record> Optional<Evidence<S, I>> current(Topic<S, I> topic, long now) {
        return last(topic).filter(latest -> now - latest.time() <= topic.life().toMillis());
    }
}
