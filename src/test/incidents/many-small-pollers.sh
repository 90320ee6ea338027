# Six accounts each poll the queue alike. Nobody is singled out.
# outside CI
# config: SCHEDD_QUERY_WORKERS = 0
# says: queries
# never: user=|process=|"kill
submit labuser1 4000 arguments=1 hold=true
script poll.sh <<'SH'
#!/bin/bash
while ((SECONDS < 50)); do condor_q -allusers -af JobStatus; sleep 0.3; done
SH
for uid in {61001..61006}; do as "$uid" ./poll.sh & done
sleep 2
