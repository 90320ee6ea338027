# Two troubles: labuser1's cluster @1 exits 1 and goes round, and labuser2's cluster @2 is held for a missing input.
# in pairs
# config: NEGOTIATOR_INTERVAL = 2
# config: NEGOTIATOR_CYCLE_DELAY = 1
# config: NEGOTIATOR_MIN_INTERVAL = 1
# says: failing-jobs cluster=@1\b
# says: failing-jobs cluster=@2\b
# quotes: input.dat
# cured: ! has 1 'JobStatus <= 2'
submit labuser1 4 arguments=x 'on_exit_remove=ExitCode =?= 0'
as labuser2 touch input.dat
submit labuser2 10 arguments=1 should_transfer_files=yes transfer_input_files=input.dat hold=true
rm "$dir/submit/input.dat"
soon has 4 'NumShadowStarts >= 6'
as labuser2 condor_release @2
soon has 10 'HoldReasonCode == 13'
