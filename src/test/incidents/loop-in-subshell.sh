# labuser2's script waits for its jobs with the usual n=$(condor_q | wc -l). Only killing the script itself ends that.
# outside CI
# in pairs
# config: SCHEDD_QUERY_WORKERS = 0
# says: user=labuser2
# never: user=labuser1
# cured: calm 6
export costly
submit labuser1 4000 arguments=1 hold=true
script wait.sh <<'SH'
#!/bin/bash
echo $$ >wait.pid
while ((SECONDS < 120)); do n=$(condor_q -allusers -constraint "$costly" -af JobStatus | wc -l); done
SH
as labuser2 ./wait.sh &
sleep 2
