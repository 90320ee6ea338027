package scheddtop.diagnosis;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import scheddtop.support.Incident;
import scheddtop.support.Run;

/** A replay names the same culprits as the live run did. */
class RecordedIncidentsTest {
    @ParameterizedTest
    @MethodSource("scheddtop.support.Incident#all")
    void anIncidentIsAnsweredFromItsRecording(Incident incident) {
        incident.isAnsweredBy(
                Run.of(incident.recording().toString(), "--format", "json").json());
    }
}
