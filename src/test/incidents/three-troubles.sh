# Three troubles on ap1: labuser1 is at MAX_JOBS_PER_OWNER, labuser2's cluster @2 is held for its input, and a script edits without pause.
# outside CI
# config: MAX_JOBS_PER_OWNER = 2000
# says: at-limit setting=MAX_JOBS_PER_OWNER
# says: failing-jobs cluster=@2\b
# says: edits process=\S*edit-loop\.sh
# never: failing-jobs user=labuser1|edits user=labuser2
submit labuser1 2000 arguments=1 hold=true
as labuser2 touch input.dat
submit labuser2 12 arguments=1 should_transfer_files=yes transfer_input_files=input.dat hold=true
rm "$dir/submit/input.dat"
as labuser2 condor_release @2
soon has 12 'HoldReasonCode == 13'
script edit-loop.sh <<'SH'
#!/bin/bash
while ((SECONDS < 120)); do condor_qedit @1 Step "$RANDOM"; done
SH
as labuser1 ./edit-loop.sh &
sleep 2
