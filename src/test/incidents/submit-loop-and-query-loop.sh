# Two troubles: labuser1's script submits batches without pause, and labuser2's polls the queue without pause.
# outside CI
# in pairs
# takes more clusters
# config: SCHEDD_QUERY_WORKERS = 0
# says: user=labuser1
# says: user=labuser2
# cured: calm 6
export costly
submit labuser1 1000 arguments=1 hold=true
script submit-loop.sh <<'SH'
#!/bin/bash
echo $$ >>submit-loop.pid
while ((SECONDS < 120)); do condor_submit executable=/bin/sleep hold=true -file /dev/null -queue 150 2>/dev/null; done
SH
script poll.sh <<'SH'
#!/bin/bash
echo $$ >>poll.pid
while ((SECONDS < 120)); do condor_q -allusers -constraint "ClusterId == @1 && ($costly)" -af JobStatus; done
SH
as labuser1 ./submit-loop.sh & as labuser2 ./poll.sh &
sleep 3
