# One of the site's two named policies is costly, and no cluster has one of its own.
# outside CI
# config: PERIODIC_EXPR_INTERVAL = 1
# config: PERIODIC_EXPR_TIMESLICE = 0.9
# config: PATH_RULE = regexp("(a|b|c)+x[0-9]{1,40}z", strcat(Cmd, Iwd, Owner))
# config: FIVE = $(PATH_RULE) || $(PATH_RULE) || $(PATH_RULE) || $(PATH_RULE) || $(PATH_RULE)
# config: SYSTEM_PERIODIC_REMOVE_NAMES = age paths
# config: SYSTEM_PERIODIC_REMOVE_age = time() - QDate > 999999
# config: SYSTEM_PERIODIC_REMOVE_paths = $(FIVE) || $(FIVE) || $(FIVE) || $(FIVE)
# says: (?i)policy setting=SYSTEM_PERIODIC_REMOVE_paths
# never: (?i)cluster=|user=|setting=SYSTEM_PERIODIC_REMOVE_age
submit labuser1 5000 arguments=1 hold=true
sleep 3
