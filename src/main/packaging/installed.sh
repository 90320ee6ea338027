#!/bin/sh
# After an install or an upgrade. The recorder stays off unless it was running.
if command -v systemd-sysusers >/dev/null; then
  systemd-sysusers ${DPKG_ROOT:+"--root=$DPKG_ROOT"} scheddtop.conf
fi
if [ -z "$DPKG_ROOT" ] && [ -d /run/systemd/system ]; then
  systemctl daemon-reload
  systemctl try-restart scheddtop-record.service
fi
exit 0
