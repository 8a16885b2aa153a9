#!/bin/bash
# Runs the comparison of cooked models with what Blender shows, or skips it where there is no Blender.
set -eu
export PATH=/usr/bin:/bin # Debian's Blender takes the first Python on PATH for its own
if ! command -v blender >/dev/null; then
    echo "skipped: install blender and python3-numpy to compare with it"
    exit 77
fi
exec blender -b --factory-startup -noaudio --python-exit-code 1 \
    -P "$(dirname "$0")/blender_agrees_test.py"
