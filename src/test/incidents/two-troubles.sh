# labuser1 is at MAX_JOBS_PER_OWNER while labuser2's jobs are requeued by their own policy, round and round.
# outside CI
# config: MAX_JOBS_PER_OWNER = 60
# says: at-limit user=labuser1
# says: failing-jobs cluster=@2\b
# says: failing-jobs user=labuser2
# never: at-limit user=labuser2|failing-jobs user=labuser1
submit labuser1 60 arguments=90 hold=true
submit labuser2 8 arguments=x 'on_exit_remove=ExitCode =?= 0'
await 'JobsShouldRequeue >= 20'
