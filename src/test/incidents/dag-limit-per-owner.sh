# The site has raised START_SCHEDULER_UNIVERSE, yet its one service account still runs 4 DAGs, and 6 wait.
# outside CI
# version: 25 23
# config: START_SCHEDULER_UNIVERSE = TotalSchedulerJobsRunning < 10
# config: MAX_RUNNING_SCHEDULER_JOBS_PER_OWNER = 4
# says: at-limit setting=MAX_RUNNING_SCHEDULER_JOBS_PER_OWNER
# says: at-limit user=labuser1
# check: 1 2
submit labuser1 10 arguments=90 universe=scheduler
await 'TotalSchedulerJobsRunning >= 4'
