# Someone has stopped the schedd's process.
# version: 25 23
# says: process=\S*condor_schedd
# says: kill -CONT
# check: 2
kill -STOP "$(schedd)"
