package scheddtop.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import scheddtop.support.Lab;
import scheddtop.support.Run;

class SoakIT {
    @Test
    void aHealthyPoolIsQuietPastEveryShortenedTimer() {
        Lab.tools(25);
        Run soak = Run.process(Map.of(), "src/tools/soak", "short");
        assertThat(soak.out()).contains("and no finding");
        assertThat(soak.exit()).isZero();
    }
}
