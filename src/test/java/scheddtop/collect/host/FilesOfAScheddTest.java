package scheddtop.collect.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.sample.topic.SpoolUse;

class FilesOfAScheddTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {"(pid:41) (cid:9)", "(cid:9)", "(cid:9) (D_AUDIT)", "(fd:7) (pid:41) (tid:2) (cid:9) (D_AUDIT)"})
    void theAuditLogIsReadWhateverItsLinesBeginWith(String tags) throws IOException {
        Path log = Files.writeString(directory.resolve("audit"), """
            01/15/27 08:00:00 %1$s Command=QMGMT_WRITE_CMD, peer=<127.0.0.1:44549>
            01/15/27 08:00:00 %1$s AuthMethod=FS, AuthId=ann, CondorId=ann@x
            01/15/27 08:00:00 (pid:42) (cid:9) Submitting new job 8.0
            01/15/27 08:00:00 %1$s Submitting new job 3.0
            """.formatted(tags));

        assertThat(AuditLog.read(log.toFile(), 41, 0))
                .containsExactly(new AuditLog.Session("QMGMT_WRITE_CMD", "ann@x", 1, 3, 0));
    }

    @Test
    void theSpoolIsSummedByCluster() throws IOException {
        Map<String, Integer> sizes = Map.of(
                "2/0/cluster2.proc0.subproc0/out",
                500,
                "2/1/cluster2.proc1.subproc0/a/cluster7.proc0",
                300,
                "2/cluster10002.ickpt.subproc0",
                100,
                "job_queue.log",
                9_000);
        for (Map.Entry<String, Integer> file : sizes.entrySet()) {
            Files.createDirectories(directory.resolve(file.getKey()).getParent());
            Files.write(directory.resolve(file.getKey()), new byte[file.getValue()]);
        }

        assertThat(Spool.largest(directory)).containsExactly(new SpoolUse(2, "", 800), new SpoolUse(10_002, "", 100));
    }
}
