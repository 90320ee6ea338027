# A second machine goes bad while an older job of labuser1's runs on there. Their sound jobs fail on it, and only on it.
# outside CI
# says: failing-jobs (fact=perhaps|machine=node2)
# never: failing-jobs (user|cluster|fix)=
script wrap <<SH
#!/bin/sh
[ ! -e "$work/broken" ] && exec "\$@"
SH
install -d -o condorlab "$dir/execute2"
cat >>"$dir/condor_config" <<END
STARTD2 = \$(STARTD)
STARTD2_ARGS = -local-name STARTD2
STARTD2.STARTD_LOG = \$(LOG)/StartLog2
STARTD2_ENVIRONMENT = "_CONDOR_USER_JOB_WRAPPER=$work/wrap _CONDOR_NETWORK_HOSTNAME=node2.test _CONDOR_EXECUTE=$dir/execute2 _CONDOR_NUM_CPUS=4"
DAEMON_LIST = \$(DAEMON_LIST) STARTD2
END
as root condor_reconfig
submit labuser1 1 arguments=900 'requirements=Machine == "node2.test"'
soon has 1 'JobStatus == 2'
sleep 3
touch "$work/broken"
submit labuser1 200 arguments=900 'on_exit_hold=ExitCode != 0'
soon has 25 'JobStatus == 5'
