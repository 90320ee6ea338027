# The PRE script of labuser2's DAG polls the queue. Killing it fails the node; the answer should say it belongs to a DAG.
# in pairs
# config: SCHEDD_QUERY_WORKERS = 0
# says: user=labuser2
# never: user=labuser1
# says: cluster=@2\b
# cured: calm 6
# spared: sleep 8; (($(count 'ClusterId == @2') == 1))
export costly
submit labuser1 4000 arguments=1 hold=true
script pre.sh <<'SH'
#!/bin/bash
touch polling
while ((SECONDS < 120)); do condor_q -allusers -constraint "$costly" >/dev/null; done
SH
printf 'executable=/bin/true\nqueue\n' >"$dir/submit/node.sub"
printf 'JOB %s node.sub\nSCRIPT PRE %s pre.sh\n' A A >"$dir/submit/flow.dag"
as labuser2 condor_submit_dag -import_env flow.dag
until [[ -e $dir/submit/polling ]]; do ((SECONDS < 60)); sleep 1; done
sleep 2
