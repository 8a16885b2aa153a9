#!/bin/bash
exec python3 -B "$(dirname "$0")/translate_test.py" "$@"
