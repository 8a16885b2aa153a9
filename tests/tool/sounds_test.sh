#!/bin/bash
exec python3 -B "$(dirname "$0")/sounds_test.py" "$@"
