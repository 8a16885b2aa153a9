#!/bin/bash
exec python3 -B "$(dirname "$0")/humanoids_test.py" "$@"
