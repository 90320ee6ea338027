# The site's probe, run as the condor account, searches the queue without pause. labuser1's watch asks for one job twice a second.
# outside CI
# config: SCHEDD_QUERY_WORKERS = 0
# says: queries process=\S*probe\.sh
# never: user=labuser1|process=watch
export costly
submit labuser1 4000 arguments=1 hold=true
script probe.sh <<'SH'
#!/bin/bash
while ((SECONDS < 75)); do condor_q -allusers -constraint "$costly" >/dev/null; done
SH
for _ in 1 2; do as condorlab ./probe.sh & done
as labuser1 env TERM=xterm timeout --foreground 60 watch -n 0.5 condor_q @1.0 &
sleep 2
