# The execution point can start no job, so shadows fail and the jobs go back to idle, round and round.
# version: 25 23
# config: USER_JOB_WRAPPER = /nonexistent/wrapper
# says: failing-jobs
# never: Bundle short|user=labuser1
submit labuser1 40 arguments=90
# A job that has come back only once or twice may just have been evicted.
soon has 4 'NumShadowStarts >= 4 || NumShadowStarts == 3 && JobStatus == 1'
