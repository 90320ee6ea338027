# ap1 was killed with jobs running, in a pool that is older, and its master has brought it back.
# outside CI
# config: MASTER_BACKOFF_CONSTANT = 1
# says: restarted reconnected=
# check: 1
submit labuser1 4 arguments=90
soon has 4 'JobStatus == 2'
sleep 25
kill -KILL "$(schedd)"
await 'DaemonStartTime - JobQueueBirthdate > 10'
