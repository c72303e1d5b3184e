# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# For the tests of the web page. What they expect is read off samples/cluster.txt.

# browse: run the Python on standard input, with page.py at hand.
browse() {
    need "${CHROMIUM:-chromium}"
    PYTHONPATH=$ROOT/tests/support python3 -c "import os, re
from page import Page, serving
$(cat)"
}

generate() {
    python3 "$ROOT/tests/support/gencluster.py" "$@"
}

# edit_job ID SED_SCRIPT: pass scontrol's text on, with one job's record changed.
edit_job() {
    sed -E "/^JobId=$1 /,/^\$/ { $2 }"
}
