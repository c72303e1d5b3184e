# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Small dumps of a fabric, for tests of what is made of them.

# shellcheck disable=SC2034 # for the tests
DATA=$ROOT/tests/data/fabric

# fabric FILE LINE...: write a dump of these cables; genfabric.py has the notation.
fabric() {
    printf '%s\n' "${@:2}" | python3 "$ROOT/tests/support/genfabric.py" - >"$1"
}

# says STATUS ARG...: lml_slurm exits so, and prints the text on standard input once the GUIDs are
# taken out of the names.
says() {
    local status=0
    lml "${@:2}" -q >said </dev/null || status=$?
    sed -i -E 's/-[0-9a-f]{16}\b//g' said
    diff -u - said
    [ "$status" = "$1" ]
}
