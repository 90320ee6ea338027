# labuser1 has 300 jobs that their own policy held earlier, and that never ran. The runs that fail now are all labuser2's.
# in pairs
# config: PERIODIC_EXPR_INTERVAL = 2
# says: failing-jobs cluster=@2\b
# quotes: input.dat
# never: failing-jobs (user=labuser1|cluster=@1\b)
# outside CI
submit labuser1 300 arguments=1 requirements=false periodic_hold=true
soon has 300 'JobStatus == 5'
as labuser2 touch input.dat
submit labuser2 30 arguments=1 should_transfer_files=yes transfer_input_files=input.dat hold=true
rm "$dir/submit/input.dat"
as labuser2 condor_release @2
soon has 12 'HoldReasonCode == 13'
