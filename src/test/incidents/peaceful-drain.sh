# An administrator told ap1 to stop once its running jobs end. It still takes submits, and starts none.
# outside CI
# version: 25 23
# says: draining idleJobs=12
# never: setting=MAX_JOBS_RUNNING|condor_(hold|rm)
# check: 0
# pick: ap2
submit labuser1 3 arguments=300
soon has 3 'JobStatus == 2'
as condorlab condor_off -peaceful -daemon schedd
await 'MaxJobsRunning == 0'
submit labuser2 12 arguments=300
await 'TotalIdleJobs == 12'
