#!/bin/sh
# Makes the archive that needs no Java out of the plain one. Given FOLDER/sextant-VERSION, an absolute
# path, it reads that name's .tar.gz and writes FOLDER/sextant-VERSION-SYSTEM-CPU.tar.gz.
set -eu
name=${1##*/} work=${1%/*}/bundle
platform=$(uname -sm | tr '[:upper:] ' '[:lower:]-')

rm -rf "$work" && mkdir "$work"
tar -xpzf "$1.tar.gz" -C "$work"
lib=$work/$name/lib
# shellcheck source-path=SCRIPTDIR source=../main/dist/lib/launch.sh
. "$lib/launch.sh"
find_jdk jlink

# jdk.compiler and jdk.zipfs are for --metric My.java, jdk.charsets for --encoding, and jdk.jfr for
# the Parquet library.
modules=java.logging,java.management,java.xml,jdk.charsets,jdk.compiler,jdk.incubator.vector
"$jdk/bin/jlink" --add-modules $modules,jdk.jfr,jdk.unsupported,jdk.zipfs \
  --no-header-files --no-man-pages --output "$work/$name/runtime"
jdk=$work/$name/runtime
rm -f "$jdk/lib/ct.sym" # Only javac --release reads these 11 MB.

archive_classes "$work/$name/samples" "$lib" >"$work/training.log" 2>&1 ||
  fail "the ahead-of-time cache could not be made; see $work/training.log"

# The cache is valid only while the jars keep their times. tar keeps them, and Maven would not.
chmod -R u+w,a+rX,go-w "$work/$name"
tar -czf "$1-$platform.tar.gz" -C "$work" "$name"

# The cache names this folder, which users do not have. Nor may the tests.
rm -rf "$work"
