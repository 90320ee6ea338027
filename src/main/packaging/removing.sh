#!/bin/sh
# Before a removal, which dpkg calls "remove" and rpm 0. The recordings and their owner stay.
case $1 in
  remove | 0) [ -n "$DPKG_ROOT" ] || [ ! -d /run/systemd/system ] || systemctl disable --now scheddtop-record.service ;;
esac
exit 0
