#!/bin/bash
# `scrapstorm serve` as HTTP and WebSocket clients meet it.
exec python3 -B "$TEST_SOURCE/tests/game/serve.py"
