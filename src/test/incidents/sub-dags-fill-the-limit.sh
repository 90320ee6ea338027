# storm.dag starts sub-DAGs until they hold every place for DAGMan jobs that the neighbour's DAG has left.
# config: DAGMAN_USER_LOG_SCAN_INTERVAL = 1
# config: SCHEDD_INTERVAL = 3
# config: START_SCHEDULER_UNIVERSE = TotalSchedulerJobsRunning < 5
# says: at-limit cluster=@1$
# says: local jobs=3$
# says: local setting=START_SCHEDULER_UNIVERSE
# quotes: "dag":@1,"dagName":"storm.dag"
# never: cluster=(?!@1\b)
# outside CI
printf '%s\n' executable=/bin/sleep arguments=300 transfer_executable=false request_memory=16 request_disk=1024 queue | script node.sub
for n in {1..6}; do echo 'JOB only node.sub' | script "leaf$n.dag"; done
for n in {1..6}; do echo "SUBDAG EXTERNAL sub$n leaf$n.dag"; done | script storm.dag
as labuser1 condor_submit_dag storm.dag
await 'TotalSchedulerJobsRunning == 5 && TotalSchedulerJobsIdle == 3'
