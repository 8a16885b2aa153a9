#!/bin/bash
# Keys are labelled as the keyboard's layout has them.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"

start_display
setxkbmap fr
TEST_FRENCH_KEYBOARD=1 "$TEST_BUILD/tests/input_test" labels_follow_the_layout
