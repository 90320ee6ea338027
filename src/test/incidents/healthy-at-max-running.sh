# Healthy: MAX_JOBS_RUNNING is the size of the pool. Every core runs a job, and no job waits.
# config: MAX_JOBS_RUNNING = 10
# never: critical|user=labuser1
# check: 0
submit labuser1 8 arguments=300
soon has 8 'JobStatus == 2'
