# One job of labuser1's cluster is held for a missing input. Its other six are running well, and none is idle.
# outside CI
# in pairs
# says: held-jobs jobs=4
# quotes: input6
# spared: (($(count 'JobStatus == 2') == 6 && $(count 'HoldReasonCode == 13') == 1))
as labuser1 touch input{0..6}
submit labuser1 7 arguments=300 should_transfer_files=yes 'transfer_input_files=input$(Process)' hold=true
rm "$dir/submit/input6"
as labuser1 condor_release @1
soon has 6 'JobStatus == 2'
soon has 1 'HoldReasonCode == 13'
