# The site has raised START_SCHEDULER_UNIVERSE, yet its one service account still runs 4 DAGs, and 6 wait.
# version: 25 23
# config: START_SCHEDULER_UNIVERSE = TotalSchedulerJobsRunning < 10
# config: MAX_RUNNING_SCHEDULER_JOBS_PER_OWNER = 4
# says: MAX_RUNNING_SCHEDULER_JOBS_PER_OWNER
# says: user=labuser1
# check: 1 2
submit labuser1 10 arguments=90 universe=scheduler
await 'TotalSchedulerJobsRunning >= 4'
