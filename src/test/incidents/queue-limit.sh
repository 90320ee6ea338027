# The whole queue is at MAX_JOBS_SUBMITTED, so ap1 refuses every submit at no load at all.
# version: 25 23
# config: MAX_JOBS_SUBMITTED = 2 * 50 + 46
# says: at-limit setting=MAX_JOBS_SUBMITTED
# check: 2
# pick: ap2
submit labuser1 50 arguments=90 hold=true
submit labuser2 50 arguments=90 hold=true
