# A slip in ap1's ALLOW_WRITE lets no workflow agent in. Two of them keep trying.
# outside CI
# version: 25 23
# config: SCHEDD.ALLOW_WRITE = condorlab@*, condor@*, root@*, labuser3@*
# config: SCHEDD2.ALLOW_WRITE = *
# config: SCHEDD.ALLOW_DAEMON = condorlab@*, condor@*, root@*
# config: SCHEDD.ALLOW_ADMINISTRATOR = condorlab@*, condor@*, root@*
# says: refusing setting=ALLOW_WRITE
# says: refusing clients=2
# never: user=labuser[12]
# check: 2
# pick: ap2
for user in labuser1 labuser2; do
  while ((SECONDS < 120)); do submit $user 10 arguments=60 2>/dev/null || true; sleep 1; done &
done
sleep 6
