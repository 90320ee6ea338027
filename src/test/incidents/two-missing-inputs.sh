# Two users each lack an input file on the access point. The machine that their jobs land on has no part in it.
# outside CI
# says: failing-jobs cluster=@1\b
# says: failing-jobs cluster=@2\b
# never: machine=|condor_off
for user in 1 2; do submit "labuser$user" 150 arguments=300 should_transfer_files=yes "transfer_input_files=typo$user.dat"; done
soon has 12 'JobStatus == 5 && ClusterId == @1'
soon has 12 'JobStatus == 5 && ClusterId == @2'
