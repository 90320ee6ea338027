# labuser2's local universe job polls the queue, and has max_retries. Killed, it starts again; the job must be held.
# outside CI
# in pairs
# config: SCHEDD_QUERY_WORKERS = 0
# says: queries user=labuser2
# says: queries cluster=@2\b
# never: user=labuser1
# cured: (($(count 'ClusterId == @2 && JobStatus <= 2') == 0)) && calm 6
export costly
submit labuser1 4000 arguments=1 hold=true
script poll.sh <<'SH'
#!/bin/bash
while ((SECONDS < 120)); do condor_q -allusers -constraint "$costly" >/dev/null; done
SH
as labuser2 condor_submit universe=local executable=poll.sh getenv=true max_retries=5 -file /dev/null -queue 1
await 'TotalLocalJobsRunning >= 1'
