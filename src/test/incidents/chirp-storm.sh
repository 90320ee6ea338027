# The running jobs of labuser2's cluster @2 report progress in a tight loop, each report a blocking edit of the queue.
# outside CI
# in pairs
# says: cluster=@2\b|user=labuser2
# never: user=labuser1
# never: condor_qedit
submit labuser1 2 arguments=300
script report <<'END'
#!/bin/bash
read -r host port cookie <"$_CONDOR_CHIRP_CONFIG"  # The lab's condor_chirp cannot run, so this speaks for itself.
exec 3<>"/dev/tcp/$host/$port"
echo "cookie $cookie" >&3
while read -r -u 3 && ((SECONDS < 70)); do echo "set_job_attr Progress $((++n))" >&3; done
END
submit labuser2 6 executable="$dir/submit/report" want_io_proxy=true
soon has 8 'JobStatus == 2'
sleep 5
