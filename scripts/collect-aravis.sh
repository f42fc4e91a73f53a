#!/usr/bin/env bash
# In an MSYS2 UCRT64 shell: gathers Aravis, the libraries that it loads and their licences for the Windows installer.
set -euo pipefail

out=release/aravis
library=/ucrt64/bin/libaravis-0.8-0.dll
mkdir -p "$out/licenses"

for dll in $library $(ldd "$library" | awk '$3 ~ /^\/ucrt64/ { print $3 }'); do
  cp "$dll" "$out"
  package=$(pacman -Qqo "$dll")
  # The LGPL asks that users can find each library's source, so its version and home page go with it.
  pacman -Qi "$package" | grep -E '^(Name|Version|URL|Licenses)' >"$out/licenses/$package.txt"
  pacman -Qql "$package" | { grep '/share/licenses/.*[^/]$' || true; } | xargs -r cat >>"$out/licenses/$package.txt"
done
