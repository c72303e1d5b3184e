# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# For the tests of the web page. What they expect is read off samples/cluster.txt.

# One browser serves a file's tests, one test after the other. The browser quits when the pipe of
# its commands closes, and so never outlives bats.
setup_file() {
    command -v "${CHROMIUM:-chromium}" >/dev/null || return 0
    cd "$BATS_FILE_TMPDIR" || return
    mkfifo commands answers
    python3 "$ROOT/tests/support/browser.py" profile <commands >answers 2>browser.log 3>&- &
    browser=$!
    exec {commands}>commands {answers}<answers
    export BROWSER_PIPES="$commands $answers" BATS_NO_PARALLELIZE_WITHIN_FILE=true
}

teardown_file() {
    [[ -n ${browser:-} ]] || return 0
    exec {commands}>&-
    timeout 60 cat <&"$answers" >/dev/null || kill -KILL "$browser"
    wait "$browser" || { cat "$BATS_FILE_TMPDIR/browser.log" && false; }
}

# browse: run the Python on standard input, with page.py at hand.
browse() {
    need "${CHROMIUM:-chromium}"
    PYTHONPATH=$ROOT/tests/support python3 -c "import os, re
from page import NOW, Page, StillPage, publish, serving
$(cat)"
}

generate() {
    python3 "$ROOT/tests/support/gencluster.py" "$@"
}

# edit_job ID SED_SCRIPT: pass scontrol's text on, with one job's record changed.
edit_job() {
    sed -E "/^JobId=$1 /,/^\$/ { $2 }"
}
