#!/bin/bash
exec python3 -B "$(dirname "$0")/optimised_test.py" "$@"
