#!/bin/bash
exec python3 -B "$(dirname "$0")/export_test.py" "$@"
