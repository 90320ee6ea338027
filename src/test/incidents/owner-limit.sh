# labuser1 has reached MAX_JOBS_PER_OWNER, which is in no ad, and each further submit is refused.
# version: 25 23
# config: MAX_JOBS_PER_OWNER = 200
# says: at-limit setting=MAX_JOBS_PER_OWNER
# says: at-limit user=labuser1
# says: at-limit used=200
# never: user=labuser2
# check: 1 2
submit labuser1 200 arguments=90
submit labuser2 5 arguments=90
soon has 1 'JobStatus == 2'
