#!/usr/bin/env bash
# Runs both Windows programs under Wine. That has drive letters, backslashes and held files, but no git and no links.
source "$(dirname "$0")/../lib.sh"
debian_install wine wine64 binutils-mingw-w64-x86-64
use_python

# The overrides keep Wine from offering to download .NET and a browser, and from adding to the desktop's menus.
export WINEPREFIX=$tools/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
unset DISPLAY
trap 'wineserver --kill || true; rm -rf "$scratch"' EXIT

# Go needs ProcessPrng, which Wine 8.0 has only under an older name.
library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [[ ! -f $library ]]; then
  step "Setting up Wine"
  wine wineboot --init >"$scratch/log" 2>&1 || fail "$(cat "$scratch/log")"
  wineserver --wait
  printf 'LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$scratch/forward.def"
  x86_64-w64-mingw32-as -o "$scratch/empty.o" </dev/null
  x86_64-w64-mingw32-ld --shared -e 0 -o "$library" "$scratch/empty.o" "$scratch/forward.def"
fi

step "The command and the server, under Wine"
# Wine starts while Go builds, and stays. Its services would otherwise inherit a test's pipes, and keep them open.
wineserver --persistent
wine cmd /c exit >/dev/null 2>&1 &
GOOS=windows GOARCH=amd64 go build -o "$WINEPREFIX/drive_c/bin/" ./cmd/...
wait $!
timeout 600 python3 testdata/windows/drive.py || fail "the Windows programs under Wine"
