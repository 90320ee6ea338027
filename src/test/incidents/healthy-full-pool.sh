# Healthy: every core runs a long job, and many more wait their turn.
# version: 25 23
# never: severity
# never: Bundle short
# check: 0
submit labuser1 500 arguments=300
soon has 8 'JobStatus == 2'
