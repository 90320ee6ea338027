package scheddtop.diagnosis.finding;

import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import scheddtop.sample.topic.Records;

/**
 * One kind of thing that is wrong. Each is a record of its figures, which JSON carries by their names. Its sentence is
 * made from those alone, and nothing reads that sentence but people.
 */
public interface Trouble {
    /** The evidence, in a sentence that begins with the daemon's name. */
    String sentence(String daemon, Tense tense);

    /** A few words for a table cell, where those say more than the rule's id and the culprit do. */
    default Optional<String> brief() {
        return Optional.empty();
    }

    default Scope scope() {
        return new Scope.OfDaemon();
    }

    /** What it does to others. */
    default Set<Effect> effects() {
        return Set.of();
    }

    /** The effects of which it may be no more than a sign. */
    default Set<Effect> symptomOf() {
        return Set.of();
    }

    /** Whether someone has asked for it, so that what follows from it deserves no alarm either. */
    default boolean isDeliberate() {
        return false;
    }

    /** How bad it is, in its own unit, so that a finding can keep its worst moment. */
    default double size() {
        return 0;
    }

    /** Whether evidence that is on its way may show it to be nothing, so that it is withdrawn if it goes at once. */
    default boolean isProvisional() {
        return false;
    }

    /** Tells apart the troubles of one rule that have the same scope. */
    default String variant() {
        return "";
    }

    /** Two or three words for it in a list, given the id of its finding. */
    default String label(String id) {
        return id;
    }

    /** Its numbers by name, with those of the records in it. */
    default Map<String, Double> figures() {
        Map<String, Double> figures = new LinkedHashMap<>();
        collect((Record) this, figures);
        return figures;
    }

    private static void collect(Record record, Map<String, Double> figures) {
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            if (component.getType() == double.class) {
                figures.putIfAbsent(component.getName(), (Double) Records.valueOf(component, record));
            } else if (component.getType().isRecord()
                    && component.getAnnotatedType().getAnnotations().length == 0) {
                collect((Record) Records.valueOf(component, record), figures);
            }
        }
    }
}
