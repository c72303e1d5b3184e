#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What PTP's monitor tells its user, from the driver's answer and from a plain snapshot.

load ../support/common

FIRST=$ROOT/tests/data/requests/01-first-poll.xml

xpath() {
    xmllint --xpath "$1" answer.xml
}

# poll INPUT ARG...: a first poll, whose answer must be sound.
poll() {
    lml driver -i "$@" "$FIRST" answer.xml
    lmlcheck answer.xml
}

@test "GPUs have a row, a frame and a name of their own" {
    printf '%s\n' 'NodeName=a CPUTot=32 Gres=gpu:4 State=IDLE' 'NodeName=b CPUTot=36 State=IDLE' >nodes.txt
    poll nodes.txt
    [[ $(xpath 'concat(//el0/el1[1]/@cols, " ", count(//el0/el1[2]/el2))') == "8 1" ]]
    [[ $(xpath 'string(//el0/el1[1]/el2[@border=0 and not(@showtitle)]/@max)') == 31 ]]
    [[ $(xpath 'count(//el0/el1[1]/el2[@min=32 and @max=35 and @border>0 and @showtitle="true"])') == 1 ]]
}

@test "uneven groups fill the view in rows, and even leaves keep their square grid" {
    poll "$SAMPLE" --group-by name
    # 12, 8 and 40 nodes, in a third of the view's height each.
    [[ $(xpath '//el0/@cols | //el0/el1/@cols' | xargs) == "cols=1 cols=6 cols=4 cols=10" ]]
    poll "$SAMPLE"
    [[ $(xpath 'string(//el0/@cols)') == 2 ]]
}

@test "a lone box around everything is left out" {
    printf 'NodeName=%s CPUTot=2 State=IDLE\n' n1 n2 >nodes.txt
    printf 'SwitchName=%s\n' 'leaf Nodes=n[1-2]' 'spine Switches=leaf' 'core Switches=spine' >topology.conf
    for options in --group-by=name -ttopology.conf; do
        poll nodes.txt "$options"
        [[ $(lmlcheck --nodes answer.xml | awk '{ print $2 }' | xargs) == "n1 n2" ]]
    done
}
