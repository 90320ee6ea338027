# Healthy: labuser1's jobs succeed, and run again by their own wish.
# outside CI
# never: failing-jobs|fix=
submit labuser1 6 arguments=4 on_exit_remove=false
soon has 4 'NumJobCompletions >= 3'
