# A new submit requirement is stricter than was meant, and two users' agents fail it again and again.
# outside CI
# config: SUBMIT_REQUIREMENT_NAMES = Memory
# config: SUBMIT_REQUIREMENT_Memory = RequestMemory < 1000 || JobUniverse != 5
# says: refusing setting=SUBMIT_REQUIREMENT_NAMES
# says: refusing clients=2
for user in labuser1 labuser2; do
  while ((SECONDS < 120)); do submit $user 1 request_memory=2000 2>/dev/null || true; sleep 0.2; done &
done
sleep 8
