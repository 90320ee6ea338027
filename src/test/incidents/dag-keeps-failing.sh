# Every node of labuser1's DAG lacks its input. Holding the idle ones would not do, as DAGMan submits more.
# outside CI
# says: failing-jobs cluster=@1\b
# says: failing-jobs fix=condor_hold
# cured: lacks 1 'JobStatus <= 2'
printf '%s\n' executable=/bin/true request_memory=16 request_disk=1024 should_transfer_files=yes transfer_input_files=gone.dat queue >"$work/node.sub"
printf 'JOB node%s node.sub\n' {1..600} >"$work/flow.dag"
as labuser1 env _CONDOR_DAGMAN_USER_LOG_SCAN_INTERVAL=1 _CONDOR_DAGMAN_MAX_SUBMITS_PER_INTERVAL=5 condor_submit_dag -import_env flow.dag
soon has 16 'JobStatus == 5'
