# labuser1's jobs are held for a missing input, and their own policy releases them, round and round.
# outside CI
# config: PERIODIC_EXPR_INTERVAL = 2
# says: failing-jobs cluster=@1\b
# quotes: gone.dat
# quotes: release policy
submit labuser1 8 arguments=1 should_transfer_files=yes transfer_input_files=gone.dat periodic_release=true
soon has 6 'NumHolds >= 3'
