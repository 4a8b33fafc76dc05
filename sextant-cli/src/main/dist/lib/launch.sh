# shellcheck shell=sh disable=SC2154
# How Sextant's scripts find Java and start it. The caller sets $lib to the folder that holds
# sextant.jar and the files of options.

fail() {
  echo "sextant: $1" >&2
  exit 1
}

# Sets $jdk and $version if $1 holds Java 25 or later. Its release file saves starting a JVM.
try_jdk() {
  [ -x "$1/bin/$tool" ] && [ -r "$1/release" ] || return 1
  while IFS='="' read -r key _ version _; do
    if [ "$key" = JAVA_VERSION ] && [ "${version%%[!0-9]*}" -ge 25 ]; then
      jdk=$1
      return 0
    fi
  done <"$1/release"
  return 1
}

# Finds the first Java that has the program $1: javac for a JDK, or java if a JRE will do.
find_jdk() {
  tool=$1
  [ -n "${JAVA_HOME:-}" ] && try_jdk "$JAVA_HOME" && return
  java=$(command -v java) && java=$(readlink -f "$java") && try_jdk "${java%/bin/java}" && return
  for place in /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "${HOME:-}"/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    /usr/local/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${SDKMAN_DIR:-${HOME:-}/.sdkman}"/candidates/java/* "${HOME:-}"/.jdks/*; do
    try_jdk "$place" && return
  done
  fail "install JDK 25 or later, such as Eclipse Temurin 25, or set JAVA_HOME to where it is"
}

# In the C locale the JVM would garble every argument and file name that is not ASCII. It falls back
# to that locale if any part of the one asked for is not installed, of which `locale` warns.
use_unicode() {
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX) export LC_ALL=C.UTF-8 ;;
  *) case $(locale charmap 2>&1) in *' '* | ANSI* | US-ASCII) export LC_ALL=C.UTF-8 ;; esac ;;
  esac
}

# Writes $1/cache.options, which stands in for jvm.options, and on Java 25 $1/boot.jar as well.
write_cache_options() {
  if grep -q '^JAVA_VERSION="25[."]' "$jdk/release"; then
    "$jdk/bin/java" -cp "$lib/sextant.jar" io.sextant.cli.BootClasses "$1/boot.jar" || return
    sed '/^--add-modules=jdk.incubator.vector$/d' "$lib/jvm.options" "$lib/boot.options"
  else
    # boot.options depends on the internals of Java 25. With the module, classes cannot be linked.
    cat "$lib/jvm.options" && echo -XX:-AOTClassLinking
  fi >"$1/cache.options"
}

# Writes Java's ahead-of-time cache as $2/classes.jsa, and beside it the files that it needs. It holds
# the classes and method profiles of typical commands, some of which read the samples in $1.
archive_classes() (
  use_unicode
  draft=$2/draft
  trap 'rm -rf "$draft"' EXIT
  mkdir -p "$draft" && cd "$draft" || exit
  write_cache_options "$2" || exit
  with_cache_options command "$2" -XX:AOTMode=record -XX:AOTConfiguration=recorded \
    -cp "$lib/sextant.jar" io.sextant.cli.Training "$1" &&
    with_cache_options command "$2" -XX:AOTMode=create -XX:AOTConfiguration=recorded -XX:AOTCache=cache \
      -cp "$lib/sextant.jar" &&
    mv -f cache "$2/classes.jsa"
)

# Runs Java by `command` or `exec`, which is $1, as the cache in the folder $2 needs it. Machine code
# is left out of the cache, since another CPU may come to use it.
with_cache_options() {
  run=$1 folder=$2
  shift 2
  [ ! -f "$folder/boot.jar" ] || set -- "-Xbootclasspath/a:$folder/boot.jar" "$@"
  "$run" "$jdk/bin/java" "@$folder/cache.options" \
    -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching "$@"
}

# Becomes Sextant. $1 is the ahead-of-time cache, which may be missing.
start() {
  archive=$1
  shift
  use_unicode

  # With huge pages, where Linux offers them, large files and columns fill memory more quickly.
  export GLIBC_TUNABLES="${GLIBC_TUNABLES:-glibc.malloc.hugetlb=1}"
  pages=
  [ ! -d /sys/kernel/mm/transparent_hugepage ] || pages=-XX:+UseTransparentHugePages

  terminals=
  [ ! -t 1 ] || terminals=-Dsextant.stdout.terminal=true
  [ ! -t 2 ] || [ "${TERM:-dumb}" = dumb ] || terminals="$terminals -Dsextant.stderr.terminal=true"

  # A server warms itself, and wants all that a request runs optimised soon, even on two cores.
  compilers=
  [ "${1:-}" != serve ] || compilers=-XX:CICompilerCount=3 archive=

  set -f
  # shellcheck disable=SC2086 # These hold several options.
  set -- $pages $terminals $compilers ${SEXTANT_JAVA_OPTS:-} -jar "$lib/sextant.jar" "$@"
  [ -s "$archive" ] || exec "$jdk/bin/java" "@$lib/jvm.options" "$@"
  # With the cache's profiles, a method would go to the slow, optimising compiler after 2,000 calls.
  # It waits for 64 times as many, so that a short job compiles little but its kernels.
  with_cache_options exec "${archive%/*}" "-XX:AOTCache=$archive" \
    -XX:Tier2InvokeNotifyFreqLog=17 -XX:Tier2BackedgeNotifyFreqLog=20 \
    '-XX:CompileCommand=CompileThresholdScaling,*.Simd*::*,0.004' "$@"
}
