#!/usr/bin/env bash
# Builds the Windows installer's ffmpeg, which only reads cameras, from the archive of FFmpeg's source that is given.
# On Debian or Ubuntu, with gcc-mingw-w64-x86-64-win32 and nasm.
set -euo pipefail

archive=$(realpath "$1")
out=$PWD/release/ffmpeg
notices=$out/licenses/ffmpeg
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The LGPL asks that the source and the way to build it go with the program. No part under the GPL is enabled.
mkdir -p "$notices"
cp "$archive" "$0" "$notices"

cd "$work"
tar --extract --strip-components=1 --file "$archive"
./configure --target-os=mingw32 --arch=x86_64 --cross-prefix=x86_64-w64-mingw32- --extra-ldflags=-static \
  --disable-everything --disable-autodetect --disable-network --disable-doc --disable-debug --disable-ffprobe \
  --enable-w32threads --enable-indev=dshow,lavfi --enable-decoder=mjpeg,rawvideo,wrapped_avframe \
  --enable-parser=mjpeg --enable-filter=scale,testsrc2 --enable-encoder=ppm --enable-muxer=image2pipe --enable-protocol=pipe
make --silent --jobs="${JOBS:-$(nproc)}" ffmpeg.exe
cp ffmpeg.exe "$out"
cp LICENSE.md COPYING.LGPLv2.1 "$notices"
