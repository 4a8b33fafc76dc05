# shellcheck shell=sh disable=SC2154
# How Sextant's scripts find Java and start it. The caller sets $lib to the folder that holds
# sextant.jar and jvm.options.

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

# Writes $2/classes.jsa, with the classes that typical runs on the samples in $1 load. A static
# archive takes picocli's old class files, which the JVM's automatic archives leave out.
archive_classes() {
  words=$1/words.txt firms=$2/firms.csv.gz work=$2
  use_unicode
  gzip -c "$1/firms.csv" >"$firms" || :
  train 1 search "$words" --query recieve -k 3 &
  train 2 search "$words" "$words" -r 2 --plan overlap &
  train 3 search "$words" "$words" -k 2 --plan pivots &
  train 4 search "$firms" --column staff,revenue --id id --query '1 2' -k 3 &
  train 5 search "$firms" "$firms" --column 4-5 -k 3 --plan projection &
  train 6 index build "$words" -r 2 --plan keys -o "$work/words.index" &&
    train 7 search "$work/words.index" --query recieve -r 2 &
  wait
  # Each run numbers its classes from 0, so the numbers must go before the lists are joined. So must
  # the links that name picocli: resolving one would keep all its classes out of the archive.
  sed -e 's/ id: .*//' -e '/^@.*picocli/d' "$work"/?.list >"$work/classes.list" &&
    "$jdk/bin/java" "@$lib/jvm.options" -Xshare:dump -XX:SharedClassListFile="$work/classes.list" \
      -XX:SharedArchiveFile="$work/classes.jsa" -cp "$lib/sextant.jar"
}

train() {
  list=$work/$1.list
  shift
  "$jdk/bin/java" "@$lib/jvm.options" -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$list" \
    -jar "$lib/sextant.jar" "$@"
}

# Becomes Sextant. $1 is the archive of classes, which may be missing or empty.
start() {
  archive=-Xshare:auto
  [ ! -s "$1" ] || archive=-XX:SharedArchiveFile=$1
  shift
  use_unicode

  # With huge pages, where Linux offers them, large files and columns fill memory more quickly.
  export GLIBC_TUNABLES="${GLIBC_TUNABLES:-glibc.malloc.hugetlb=1}"
  pages=
  [ ! -d /sys/kernel/mm/transparent_hugepage ] || pages=-XX:+UseTransparentHugePages

  terminals=
  [ ! -t 1 ] || terminals=-Dsextant.stdout.terminal=true
  [ ! -t 2 ] || [ "${TERM:-dumb}" = dumb ] || terminals="$terminals -Dsextant.stderr.terminal=true"

  set -f
  # shellcheck disable=SC2086 # These hold several options.
  exec "$jdk/bin/java" "@$lib/jvm.options" "$archive" $pages $terminals ${SEXTANT_JAVA_OPTS:-} \
    -jar "$lib/sextant.jar" "$@"
}
