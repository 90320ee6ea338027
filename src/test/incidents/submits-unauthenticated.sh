# The users of this machine have only Kerberos left to offer, and no tickets.
# outside CI
# says: refusing fact=refused
# quotes: authentication
# check: 1
# pick: ap2
while ((SECONDS < 120)); do
  as labuser1 env _CONDOR_SEC_CLIENT_AUTHENTICATION_METHODS=KERBEROS condor_submit executable=/bin/true -file /dev/null -queue 1 &>/dev/null || true
  sleep 0.5
done &
sleep 8
