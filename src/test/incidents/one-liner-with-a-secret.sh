# labuser2 polls the queue from a program given on the command line. It holds a password, which must not be repeated.
# in pairs
# config: SCHEDD_QUERY_WORKERS = 0
# says: user=labuser2
# never: opensesame
# cured: calm 6
export costly
submit labuser1 4000 arguments=1 hold=true
as labuser2 perl -e '$password = "opensesame"; `echo $$ >perl.pid`; `condor_q -allusers -constraint "\$costly"` while time - $^T < 120' &
sleep 2
