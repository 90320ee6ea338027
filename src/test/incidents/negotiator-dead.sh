# The negotiator has died and stays down, so sound jobs wait beside free cores.
# version: 25 23
# outside CI
# config: MASTER_NEGOTIATOR_BACKOFF_CONSTANT = 3000
# config: NEGOTIATOR_INTERVAL = 3
# says: negotiator-down severity=critical
# says: negotiator-down jobs=50$
# never: better-analyze|user=labuser1
# check: 2
await 'TotalRunningJobs - TotalSchedulerJobsRunning == 2'
kill -KILL "$(sed -n 's/.*\*\* PID = \([0-9]*\).*/\1/p' "$dir/log/NegotiatorLog" | tail -1)"
submit labuser1 50 arguments=300
sleep 20
