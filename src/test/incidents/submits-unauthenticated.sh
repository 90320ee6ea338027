# The users of ap2 have only Kerberos left to offer, and no tickets. No job has got in there.
# outside CI
# says: refusing fact=refused
# quotes: authentication
# check: 1
# pick: ap1
# ask: why ap2
while ((SECONDS < 120)); do
  as labuser1 env _CONDOR_SEC_CLIENT_AUTHENTICATION_METHODS=KERBEROS condor_submit -name ap2@lab.test executable=/bin/true -file /dev/null -queue 1 &>/dev/null || true
  sleep 0.5
done &
sleep 8
