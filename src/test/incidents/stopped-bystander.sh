# The schedd waits for labuser2's submit, whose -verbose output sits in a pager. labuser1's Ctrl-Z'd condor_q harms nobody.
# outside CI
# config: SCHEDD_QUERY_WORKERS = 0
# says: user=labuser2
# never: user=labuser1|process=condor_q
# spared: alive q
submit labuser1 5000 arguments=1 hold=true
as labuser1 mkfifo pager
(exec <"$dir/submit/pager"; sleep 80) &
as labuser1 sh -c 'echo $$ >q.pid; exec condor_q -long -stream-results >pager' &
sleep 4
kill -STOP "$(<"$dir/submit/q.pid")"
as labuser2 timeout 5 condor_q -totals
as labuser2 sh -c 'echo $$ >s.pid; exec condor_submit -verbose executable=/bin/sleep hold=true -file /dev/null -queue 500' | sleep 70 &
sleep 4
