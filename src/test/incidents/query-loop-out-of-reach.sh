# A script polls, and whoever asks cannot see the machine's processes, as from a container or another host.
# outside CI
# config: SCHEDD_QUERY_WORKERS = 0
# via: unshare --pid --fork --mount-proc
# says: ^queries$
# quotes: process is hidden
# never: user=|process=
submit labuser1 5000 arguments=1 hold=true
for _ in 1 2; do as labuser2 bash -c 'while ((SECONDS < 120)); do condor_q -allusers -af JobStatus; done' & done
sleep 2
