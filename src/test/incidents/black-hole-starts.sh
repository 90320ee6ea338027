# One of two machines can start no job. The other completes them. The users are its victims.
# outside CI
# config: STARTD2 = $(STARTD)
# config: STARTD2_ARGS = -local-name STARTD2
# config: STARTD2.STARTD_NAME = hole
# config: STARTD2.STARTD_LOG = $(LOG)/StartLog2
# config: STARTD2.STARTD_ADDRESS_FILE = $(LOG)/.startd2_address
# config: STARTD2_ENVIRONMENT = "_CONDOR_USER_JOB_WRAPPER=/nonexistent/wrapper"
# config: DAEMON_LIST = $(DAEMON_LIST) STARTD2
# config: DC_DAEMON_LIST = + STARTD2
# config: NUM_CPUS = 2
# config: STARTD2.NUM_CPUS = 6
# config: NEGOTIATOR_INTERVAL = 2
# config: NEGOTIATOR_CYCLE_DELAY = 1
# config: NEGOTIATOR_MIN_INTERVAL = 1
# says: failing-jobs
# says: machine=\S*hole
# never: user=labuser|condor_hold
# spared: (($(count 'JobStatus == 5') == 0))
submit labuser1 8 arguments=10
submit labuser2 8 arguments=10
await "JobsCompleted >= 1 && JobsExited - JobsCompleted >= 20"
