#!/bin/bash
exec python3 -B "$(dirname "$0")/bad_models_test.py" "$@"
