# Healthy: one user's client cannot authenticate, two who have left are shut out by name, and others' submits get in.
# outside CI
# config: DENY_WRITE = labuser4@*, labuser5@*
# never: severity
# check: 0
for _ in {1..7}; do
  _CONDOR_SEC_CLIENT_AUTHENTICATION_METHODS=KERBEROS submit labuser1 1 2>/dev/null || true
  for user in 4 5; do submit "labuser$user" 1 2>/dev/null || true; done
done
submit labuser2 1 arguments=300
