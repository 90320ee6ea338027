# Someone has stopped the schedd's process.
# version: 25 23
# says: unresponsive process=condor_schedd
# says: unresponsive fix=kill -CONT
# check: 2
# cured: timeout 3 condor_q -totals
kill -STOP "$(schedd)"
