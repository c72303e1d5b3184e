#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# "topology --check" on the levels above the leaves.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load ../support/records

FABRICS=$ROOT/tests/data/fabric

setup_file() {
    # Two pods of three leaves, each leaf with one host.
    printf '%s\n' 'p: top' 'q: top' 'top:' 'a: p n1' 'b: p n2' 'c: p n3' 'd: q n4' 'e: q n5' 'f: q n6' |
        python3 "$ROOT/tests/support/genfabric.py" - >"$BATS_FILE_TMPDIR/pods"
}

# check STATUS 'PARENT CHILDREN'...: check a file that has the leaves l1 to l6 and these switches.
check() {
    {
        for i in {1..6}; do echo "SwitchName=l$i Nodes=n$i"; done
        printf '%s\n' "${@:2}" | sed -E 's/(.+) (.+)/SwitchName=\1 Switches=\2/'
    } >topology.conf
    run "-$1" --separate-stderr lml topology -t "$BATS_FILE_TMPDIR/pods" --check topology.conf
}

@test "a root over fabrics that no cable joins is a fault" {
    set -- topology -t "$FABRICS/islands.txt" --check "$FABRICS/islands-false-root.conf"
    run -1 lml "$@"
    [[ $output == 'unjoined a,b: listed under top, but no cable joins them' ]]
    run -0 lml "$@" -w 'n[1-2]'
    need jq
    run -1 lml "$@" --json
    jq -e '.faults == [{fault: "unjoined", nodes: "n[1-4]", switches: "a,b", listed: "top",
        cabled: null, belongs: null}]' <<<"$output"
}

@test "a root may join a fabric to switches that the scan does not know" {
    printf 'SwitchName=%s\n' 'a Nodes=n[1-2]' 'b Nodes=n[3-4]' 'eth Nodes=viz1' 'top Switches=a,eth' >t.conf
    run -1 lml topology -t "$FABRICS/islands.txt" --check t.conf
    [[ $output == 'extra viz1: listed under eth, not found' ]]
}

@test "a leaf under the wrong spine is a fault, with or without a root" {
    for top in 'r x,y' ''; do
        check 1 'x l[1-4]' 'y l[5-6]' "$top"
        [[ $output == 'misplaced l4: listed under x, cabled to q-0000000000000002 (y in the file)' ]]
    done
    check 1 'x1 l[1-2,4]' 'x2 l[1-2,4]' 'y l[3,5-6]' 'r x[1-2],y'
    is 'misplaced l3: listed under y, cabled to p-0000000000000001 (x[1-2] in the file)' \
        'misplaced l4: listed under x[1-2], cabled to q-0000000000000002 (y in the file)' <<<"$output"
}

@test "a file may leave out a level, add one, or list parallel spines" {
    check 0 'r l[1-6]'
    [[ -z $output$stderr ]]
    check 0 'x l[1-3]' 'r x,l[4-6]'
    [[ -z $output$stderr ]]
    check 0 'w l[1-2]' 'x w,l3' 'y l[4-6]' 'r x,y' 'rr r'
    [[ -z $output$stderr ]]
    check 0 'x1 l[1-3]' 'x2 l[1-2]' 'y1 l[4-6]' 'y2 l[4-6]' 'r1 x1,y1' 'r2 x2,y2'
    [[ -z $output$stderr ]]
    check 1 'x l[1-2,4]' 'y l[3,5-6]' 'r x,y'
}

@test "a missing root, or a leaf that no parent lists, is only a warning" {
    check 0 'x l[1-3]' 'y l[4-6]'
    [[ -z $output && $stderr == *'warning: 2 switches joined by cables but by no root'*': x,y' ]]
    check 0 'x l[1-3]' 'y l[4-5]' 'r x,y'
    [[ -z $output && $stderr == *': l6,r' ]]
}

@test "the levels of an incomplete fabric are not compared" {
    { echo 'ibwarn: [1] _do_madrpc: recv failed: Connection timed out' && cat "$FABRICS/islands.txt"; } >dump
    run -0 --separate-stderr lml topology -t dump --allow-partial \
        --check "$FABRICS/islands-false-root.conf"
    [[ $stderr == *'the levels above the leaves are not compared'* ]]
}
