# Each start of labuser2's cluster @2 ends in a hold, for an input file that has gone.
# in pairs
# version: 25 23
# says: failing-jobs cluster=@2\b
# quotes: input.dat
# never: user=labuser1
# cured: ! has 1 'JobStatus == 1'
# spared: (($(count 'ClusterId == @1 && JobStatus == 2') == 2 && $(count 'HoldReasonCode == 13') >= 12))
submit labuser1 2 arguments=300
as labuser2 touch input.dat
submit labuser2 400 arguments=1 should_transfer_files=yes transfer_input_files=input.dat hold=true
rm "$dir/submit/input.dat"
as labuser2 condor_release @2
soon has 12 'HoldReasonCode == 13'
