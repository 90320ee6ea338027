# Healthy: short jobs complete, two end in a hold, some are kept on purpose, and one matches nothing.
# never: severity
# check: 0
# outside CI
submit labuser2 2 arguments=1 on_exit_hold=true
submit labuser2 1 arguments=1 request_memory=999999
submit labuser1 24 arguments=1 leave_in_queue=true
await 'JobsExited >= 26'
