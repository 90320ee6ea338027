# Each start of labuser2's cluster 2 ends in a hold, for an input file that has gone.
# version: 25 23
# says: cluster=2\b
# says: input\.dat
# never: user=labuser1
submit labuser1 2 arguments=90
as labuser2 touch input.dat
submit labuser2 400 arguments=1 should_transfer_files=yes transfer_input_files=input.dat hold=true
rm "$dir/submit/input.dat"
as labuser2 condor_release 2
await 'TotalHeldJobs >= 12 && JobsShouldHold >= 12'
