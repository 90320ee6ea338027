#!/bin/sh
# scheddtop: this script, followed by its own jar. SCHEDDTOP_JAVA_OPTS adds JVM options, such as -Xmx1g.
self=$(readlink -f -- "$0" 2>/dev/null) || self=$0

# The command is the first word that is neither an option nor an option's value.
command=
for word do
  case $command:$word in
    value:*) command= ;;
    :-[pndcs] | :-pool | :-name | :-attrs | :--pool | :--name | :--delay | :--timeout | :--user | :--constraint | :--addr | \
      :--transport | :--config | :--log | :--count | :--format | :--output | :--columns | :--sort | :--attrs | :--record | \
      :--max-size | :--max-age | :--theme) command=value ;;
    :-?*) ;;
    *) command=$word; break ;;
  esac
done

# A monitoring plugin that cannot do its job says so on standard output, and exits with 3.
case $command in check) plugin=true ;; *) plugin=false ;; esac
refuse() {
  if $plugin; then
    echo "SCHEDDTOP UNKNOWN - $1; install Java 17 or later, or set JAVA_HOME"
    exit 3
  fi
  echo "scheddtop: $1; install Java 17 or later, or set JAVA_HOME" >&2
  exit 1
}

# A site's options for other Java programs would contradict the ones below.
unset JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS
java=${self%/*}/../runtime/bin/java
[ -x "$java" ] || java=${JAVA_HOME:-/nonexistent}/bin/java
[ -x "$java" ] || java=$(command -v java) || refuse "Java was not found"

# The release file gives the version without the cost of starting a JVM.
java=$(readlink -f -- "$java")
version=
if [ -r "${java%/bin/java}/release" ]; then
  while IFS='="' read -r key _ value _; do
    [ "$key" != JAVA_VERSION ] || version=$value
  done <"${java%/bin/java}/release"
fi
[ -n "$version" ] || version=$("$java" -version 2>&1 | sed -n 's/.* version "\([^"]*\)".*/\1/p')
case $version in
  [0-9] | [0-9][!0-9]* | 1[0-6] | 1[0-6][!0-9]*)
    refuse "$java is Java $version"
    ;;
esac

# If the JVM itself dies, no Java code gives the terminal back.
rescue=true
[ ! -t 1 ] || rescue="stty sane </dev/tty && printf '\\033[0m\\033[?1000l\\033[?25h\\033[?1049lscheddtop: Java crashed\\n' >/dev/tty"

# pick is over before most compiling would pay.
brief=
[ "$command" != pick ] ||
  brief='-XX:TieredStopAtLevel=1 -XX:Tier3InvocationThreshold=1000 -XX:Tier3MinInvocationThreshold=500
    -XX:Tier3CompileThreshold=10000 -XX:C1MaxInlineSize=10 -XX:C1MaxInlineLevel=3'

# docs/performance.md explains the other options.
export MALLOC_ARENA_MAX="${MALLOC_ARENA_MAX:-1}"
# shellcheck disable=SC2086
set -- -XX:+UseSerialGC -Xms32m -Xmn8m -Xmx256m -XX:MinHeapFreeRatio=35 -XX:-UsePerfData -Xlog:disable \
  -XX:CompressedClassSpaceSize=32m -XX:ReservedCodeCacheSize=48m -Dsun.reflect.inflationThreshold=1000 \
  -XX:+UnlockDiagnosticVMOptions -XX:-C1ProfileCalls -XX:-C1ProfileBranches -XX:-C1ProfileCheckcasts \
  -XX:-C1ProfileVirtualCalls -XX:-C1ProfileInlinedCalls -XX:MaxInlineLevel=5 -XX:-BytecodeVerificationRemote \
  -XX:Tier3InvocationThreshold=60 -XX:Tier3MinInvocationThreshold=30 -XX:Tier3CompileThreshold=600 \
  -XX:Tier4InvocationThreshold=200000000 -XX:Tier4MinInvocationThreshold=200000000 \
  -XX:Tier4CompileThreshold=400000000 -XX:Tier4BackEdgeThreshold=1000000000 -XX:Tier3InvokeNotifyFreqLog=20 \
  -XX:Tier3BackedgeNotifyFreqLog=22 -XX:Tier23InlineeNotifyFreqLog=26 -XX:CompileCommand=quiet \
  '-XX:CompileCommand=CompileThresholdScaling,com.sun.crypto.provider.CounterMode::*,0.00001' \
  '-XX:CompileCommand=CompileThresholdScaling,com.sun.crypto.provider.GCTR::*,0.00001' \
  '-XX:CompileCommand=CompileThresholdScaling,com.sun.crypto.provider.GHASH::*,0.00001' \
  "-Dscheddtop.plugin=$plugin" "-XX:OnError=$rescue" $brief $SCHEDDTOP_JAVA_OPTS -cp "$self" scheddtop.cli.Main "$@"

# Half of a start goes into loading classes, which an archive in the caller's own cache spares. The first run of each
# kind lists its classes, and the next has them archived in the background. Nothing waits for that, or needs it.
cache=${XDG_CACHE_HOME:-$HOME/.cache}
case $command in pick | check | why) kind=$command ;; record | report | doctor) kind= ;; *) kind=watch ;; esac
# shellcheck disable=SC3067
if [ -n "$kind" ] && [ -z "${cache##/*}" ] && { [ -O "$cache" ] || { [ -O "${cache%/*}" ] && mkdir -m 700 "$cache"; }; } 2>/dev/null; then
  classes=$cache/scheddtop/$(stat -L --printf %i.%Z- "$self" "$java")classes
  [ -d "$classes" ] || { rm -rf "$cache"/scheddtop/*-classes && (umask 077 && mkdir -p "$classes"); } 2>/dev/null
  [ ! -O "$classes/archive" ] || set -- "-XX:SharedArchiveFile=$classes/archive" "$@"
  if [ -O "$classes" ] && [ ! -d "$classes/$kind" ]; then
    # A run that accounted for nothing, such as --help, lists too little.
    if ! grep -qs accounting/Breakdown "$classes/$kind".*; then
      rm -f "$classes/$kind".*
      set -- "-XX:DumpLoadedClassList=$classes/$kind.$$" "$@"
    elif mkdir "$classes/$kind" 2>/dev/null; then
      # The last line of a list may still be being written, and a line that comes twice crashes the JVM.
      (
        trap '' HUP
        cd "$classes" && sed -s '$d; s/ id: .*//' ./*.* | sort -u >"list$$" &&
          nice -n 19 "$java" -XX:+UseSerialGC -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote -Xmx256m \
            -Xshare:dump "-XX:SharedClassListFile=list$$" "-XX:SharedArchiveFile=draft$$" -cp "$self" &&
          mv -f "draft$$" archive &
      ) </dev/null >/dev/null 2>&1
    fi
  fi
fi
$plugin || exec "$java" "$@"

# Every verdict comes with its line. Without one, the JVM did not start or it died.
said=$("$java" "$@")
status=$?
case $said in
  SCHEDDTOP* | Usage*) ;;
  *) [ $status = 0 ] || { said="SCHEDDTOP UNKNOWN - Java failed with status $status" status=3; } ;;
esac
[ -z "$said" ] || printf '%s\n' "$said"
exit $status
