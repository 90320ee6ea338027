# Healthy but for labuser2's three clusters: each cluster waits for something else, beside free slots.
# version: 25 23
# config: use feature : StaticSlots
# config: NUM_CPUS = 10
# config: START = TARGET.Banned =!= true
# config: SOLVER_LIMIT = 1
# config: GROUP_NAMES = group_physics
# config: GROUP_QUOTA_group_physics = 2
# config: NEGOTIATOR_INTERVAL = 3
# config: SCHEDD_INTERVAL = 3
# config: MAX_CONCURRENT_UPLOADS = 0
# says: concurrency-limit jobs=3$
# says: concurrency-limit setting=SOLVER_LIMIT
# says: unmet-clause jobs=5$
# quotes: no machine has HasCuDNN
# says: too-large jobs=6$
# says: start-refuses jobs=7$
# quotes: Banned =!= true
# says: deferred jobs=8$
# says: group-quota jobs=9$
# says: group-quota setting=GROUP_QUOTA_group_physics
# says: ceiling jobs=10$
# says: factory jobs=98$
# says: parallel jobs=1$
# says: dag-throttle jobs=38$
# quotes: sweep.dag
# says: jobs-cannot-run user=labuser2
# never: unexplained|user=labuser1|condor_(hold|rm)
# check: 0
as condorlab condor_userprio -setceiling capped@lab.test 1
submit labuser1 4 arguments=300 concurrency_limits=solver
submit labuser2 5 arguments=300 'requirements=HasCuDNN =?= true'
submit labuser2 6 arguments=300 request_memory=65536
submit labuser2 7 arguments=300 MY.Banned=true
submit labuser1 8 arguments=300 "deferral_time=$((EPOCHSECONDS + 7200))"
submit labuser1 11 arguments=300 accounting_group=group_physics
submit labuser2 11 arguments=300 accounting_group_user=capped
submit labuser1 100 arguments=300 max_materialize=2
submit labuser1 1 arguments=300 universe=parallel machine_count=2
printf '%s\n' executable=/bin/sleep arguments=300 transfer_executable=false request_memory=16 request_disk=1024 queue | script node.sub
printf 'JOB n%s node.sub\n' {1..40} | script sweep.dag
as labuser1 condor_submit_dag -maxjobs 2 sweep.dag
soon has 8 'JobStatus == 2 && JobUniverse == 5'
sleep 5
