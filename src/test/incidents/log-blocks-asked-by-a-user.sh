# labuser1's job log blocks, and an ordinary user asks. The schedd's uid names the owner, and only root sees the path.
# via: setpriv --reuid=labuser2 --regid=labuser2 --clear-groups
# says: user=labuser1
# quotes: As root
# never: file=|user=labuser2
# outside CI
submit labuser1 2 arguments=1 request_memory=999999 log=events.log
rm "$dir/submit/events.log"
as labuser1 mkfifo events.log
as labuser1 condor_hold @1 &
sleep 3
