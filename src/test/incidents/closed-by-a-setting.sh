# ap1 has been closed to everyone on purpose, and nobody has tried to submit since.
# outside CI
# pick: ap2
echo 'SCHEDD.DENY_WRITE = *'$'\n''SCHEDD2.DENY_WRITE = nobody@nowhere' >>"$dir/condor_config"
kill -HUP "$(schedd)"
sleep 12
