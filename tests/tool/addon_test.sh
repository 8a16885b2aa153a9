#!/bin/bash
# Runs the Blender add-on's tests, or skips them where there is no Blender.
set -eu
export PATH=/usr/bin:/bin # Debian's Blender takes the first Python on PATH for its own
if ! command -v blender >/dev/null; then
    echo "skipped: install blender and python3-numpy to test the add-on"
    exit 77
fi
exec blender -b --factory-startup -noaudio --python-exit-code 1 -P "$(dirname "$0")/addon_test.py"
