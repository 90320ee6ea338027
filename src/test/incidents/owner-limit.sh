# labuser1 has reached MAX_JOBS_PER_OWNER, which is in no ad, and each further submit is refused.
# version: 25 23
# config: MAX_JOBS_PER_OWNER = 200
# says: MAX_JOBS_PER_OWNER
# says: user=labuser1
# never: user=labuser2
# check: 1 2
submit labuser1 200 arguments=90
submit labuser2 5 arguments=90
await 'TotalJobAds >= 205 && TotalRunningJobs > 0'
