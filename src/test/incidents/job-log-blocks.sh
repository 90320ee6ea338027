# labuser2's job log blocks, as on a dead mount, and the schedd hangs opening it. Only two jobs are being held.
# version: 25 23
# says: user=labuser2
# says: file=\S*events\.log
# never: passes by itself
submit labuser2 2 arguments=1 request_memory=999999 log=events.log
rm "$dir/submit/events.log"
as labuser2 mkfifo events.log
as labuser2 condor_hold @1 &
sleep 3
