# Healthy: ap2, on the same machine and port, is stopped. That says nothing about ap1.
# never: severity|process=
kill -STOP "$("$LAB" pid "$dir" ap2)"
