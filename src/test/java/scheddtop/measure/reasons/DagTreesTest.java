package scheddtop.measure.reasons;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import scheddtop.classad.Ad;
import scheddtop.sample.topic.Dag;
import scheddtop.sample.topic.Obstacle;
import scheddtop.sample.topic.WaitReason;
import scheddtop.sample.topic.WaitingJobs;
import scheddtop.support.Ads;

class DagTreesTest {
    private static Ad manager(int cluster, String attributes) {
        return Ads.of(
                "JobUniverse = 7; JobStatus = 2; User = \"ann@site\"; JobCount = 1; JobBatchName = \"top.dag+1\"; DAG_NodesTotal = 40",
                "JobIds = \"" + cluster + ".0\"",
                attributes);
    }

    private static Ad nodes(int dag, int status, String ids) {
        return Ads.of(
                "JobUniverse = 5; User = \"ann@site\"; DAGManJobId = " + dag,
                "JobStatus = " + status,
                "JobIds = \"" + ids + "\"; JobCount = " + ids.split(" ", -1).length);
    }

    @Test
    void staleCountsAreCorrectedByTheNodesInTheQueue() {
        DagTrees dags = DagTrees.in(List.of(
                manager(1, "DAG_NodesReady = 40; DAG_NodesQueued = 0; DAGMan_MaxJobs = 3"),
                nodes(1, 2, "2.0 2.1 3.0 4.0")));
        assertThat(dags.heldBack())
                .containsExactly(new WaitingJobs(
                        "ann@site",
                        1,
                        List.of(1L),
                        0,
                        37,
                        Obstacle.of(WaitReason.DAG_THROTTLE)
                                .setBy("DAGMan_MaxJobs")
                                .behind(List.of(1L))
                                .at(3, 3)));
    }

    @Test
    void aSubDagsThrottleIsPutDownToTheRootAndChangedOnTheSubDag() {
        DagTrees dags = DagTrees.in(List.of(
                manager(1, ""), manager(2, "DAGManJobId = 1"),
                manager(3, "DAGManJobId = 2; DAG_NodesReady = 9; DAG_NodesQueued = 2; DAGMan_MaxIdle = 2"),
                        nodes(3, 1, "4.0 5.0")));
        WaitingJobs held = dags.heldBack().get(0);
        assertThat(List.of(
                        held.dag(), held.obstacle().inTheWay(), held.obstacle().setting()))
                .containsExactly(1L, List.of(3L), "DAGMan_MaxIdle");
        assertThat(dags.find(3).orElseThrow().name()).isEqualTo("top.dag");
        assertThat(dags.nodesOf(1)).isEqualTo("member(DAGManJobId, {1,2,3})");
    }

    @Test
    void aJobCannotPutItselfDownToSomeoneElsesDagOrToItself() {
        DagTrees dags =
                DagTrees.in(List.of(manager(1, "DAGManJobId = 1"), manager(2, "DAGManJobId = 1; User = \"bob@site\"")));
        assertThat(dags.all()).allMatch(Dag::isRoot).hasSize(2);
        assertThat(dags.rootOfNode(Ads.of("DAGManJobId = 1; User = \"bob@site\"")))
                .isZero();
    }

    @Test
    void aFactoryNamesTheThrottleThatBindsAndAPausedOneIsLeftOut() {
        String factory =
                "ClusterId = 5; User = \"ann@site\"; TotalSubmitProcs = 500; JobMaterializeNextProcId = 6; JobsIdle = 5; JobsPresent = 6";
        assertThat(Factories.unmade(
                        List.of(
                                Ads.of(factory, "JobMaterializeMaxIdle = 5; JobMaterializeLimit = 500"),
                                Ads.of(factory, "JobMaterializeLimit = 6"),
                                Ads.of(factory, "JobMaterializePaused = 1")),
                        DagTrees.NONE))
                .extracting(part -> part.jobs() + " " + part.obstacle().setting())
                .containsExactly("494.0 JobMaterializeMaxIdle", "494.0 JobMaterializeLimit");
    }
}
