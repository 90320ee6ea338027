# labuser1's long periodic_remove applies only to running jobs and costs nothing. labuser2's short one scans a long list.
# in pairs
# config: PERIODIC_EXPR_INTERVAL = 1
# config: PERIODIC_EXPR_TIMESLICE = 0.5
# says: policy
# never: cluster=@1\b|user=labuser1
# says: cluster=@2\b
# cured: calm 6
# spared: condor_q -allusers @1.0 -af:r PeriodicRemove | grep badnode
hosts=$(for n in {1..12}; do printf 'regexp("badnode%s[.]example[.]org", RemoteHost) || ' "$n"; done; echo false)
submit labuser1 5000 arguments=1 hold=true "periodic_remove=JobStatus == 2 && ($hosts)"
submit labuser2 3000 arguments=1 hold=true "MY.Done=\"$(seq -s, 100000 102000)\"" 'periodic_remove=member(string(ProcId), split(Done))'
sleep 3
