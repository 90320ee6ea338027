# labuser2's watch repeats a costly condor_q ten times a second. Killing the watch itself ends that.
# outside CI
# in pairs
# config: SCHEDD_QUERY_WORKERS = 0
# says: user=labuser2
# says: process=watch
# cured: calm 6
export costly
submit labuser1 4000 arguments=1 hold=true
as labuser2 env TERM=xterm sh -c 'echo $$ >watch.pid; exec watch -n 0.1 "condor_q -allusers -constraint \"\$costly\""' &
sleep 2
