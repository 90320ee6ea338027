# One of two execution points fails every job within a second, with exit code 1, and so swallows the queue. The jobs are sound.
# outside CI
# says: machine=\S*badnode
# never: Bundle short
# check: 1 2
# never: user=labuser
install -d -o condorlab "$dir/execute2"
cat >>"$dir/condor_config" <<'END'
STARTD2 = $(STARTD)
STARTD2_ARGS = -local-name STARTD2
STARTD2.STARTD_LOG = $(LOG)/StartLog2
STARTD2_ENVIRONMENT = "_CONDOR_USER_JOB_WRAPPER=/bin/false _CONDOR_NETWORK_HOSTNAME=badnode.test _CONDOR_EXECUTE=$(LOCAL_DIR)/execute2 _CONDOR_NUM_CPUS=4"
DAEMON_LIST = $(DAEMON_LIST) STARTD2
END
as root condor_reconfig
submit labuser1 1000 arguments=300
submit labuser2 1000 arguments=300
await 'JobsExitedNormally >= 30'
