#!/usr/bin/env bash
# Plays the web exports in Chromium. With BROWSER_TESTS=PATTERN, only the tests that match it run;
# with BROWSER_PICTURES=FOLDER, what they saw is kept there.
set -euo pipefail

version=1.58.2 # the newest need a newer Node than Debian 12's
driver=$SWARF_EXPORT_CACHE/tools/playwright-$version
command -v npm >/dev/null || "$TEST_SOURCE/scripts/install-packages" npm
[ -d "$driver/node_modules/playwright-core" ] ||
    npm install --silent --no-audit --no-fund --prefix "$driver" "playwright-core@$version"
CHROMIUM=$(command -v chromium) NODE_PATH=$driver/node_modules \
    node --test-reporter=spec --test-name-pattern="${BROWSER_TESTS:-.}" \
    "$TEST_SOURCE/tests/export/browser/all.js"
