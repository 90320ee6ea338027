package scheddtop.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import scheddtop.support.Incident;
import scheddtop.support.Run;
import scheddtop.support.Said;

/** A replay names the same culprits as the live run did, and gives no command that acts. */
class RecordedIncidentsTest {
    @ParameterizedTest
    @MethodSource("scheddtop.support.Incident#all")
    void anIncidentIsAnsweredFromItsRecording(Incident incident) {
        Said said = Said.in(
                Run.of(incident.recording().toString(), "--format", "json").json());
        assertThat(incident.missedBy(said)).as(said.toString()).allMatch(pattern -> pattern.contains("fix="));
        assertThat(incident.wrongIn(said)).as(said.toString()).isEmpty();
        assertThat(said.fixes()).isEmpty();
        assertThat(said.otherCommands())
                .noneMatch(command -> command.matches("(kill|condor_(hold|release|rm|qedit|off|on|reconfig)) .*"));
    }
}
