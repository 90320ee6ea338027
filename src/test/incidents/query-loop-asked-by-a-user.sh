# labuser2's script polls, and an ordinary user asks. With two schedds on one port, that is only a candidate.
# outside CI
# config: SCHEDD_QUERY_WORKERS = 0
# via: setpriv --reuid=labuser1 --regid=labuser1 --clear-groups
# says: queries fact=perhaps
# quotes: condor_q of labuser2
# never: user=labuser|process=
submit labuser1 5000 arguments=1 hold=true
script poll.sh <<'SH'
#!/bin/bash
while ((SECONDS < 120)); do condor_q -allusers -af JobStatus; done
SH
as labuser2 ./poll.sh &
as labuser2 ./poll.sh &
sleep 2
