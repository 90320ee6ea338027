# Healthy: labuser1's jobs succeed, and are then held by their own wish, to be looked over.
# outside CI
# never: severity|failing-jobs
submit labuser1 24 arguments=1 on_exit_hold=true
soon has 16 'JobStatus == 5'
