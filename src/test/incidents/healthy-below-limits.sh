# Healthy: limits and a start delay are set, and nobody is near them or held up for long.
# outside CI
# config: MAX_JOBS_PER_OWNER = 200
# config: MAX_JOBS_SUBMITTED = 300
# config: MAX_RUNNING_SCHEDULER_JOBS_PER_OWNER = 2
# config: JOB_START_DELAY = 1
# never: severity|user=|setting=
# check: 0
submit labuser1 120 arguments=90
submit labuser2 2 arguments=90 universe=scheduler
soon has 10 'JobStatus == 2'
