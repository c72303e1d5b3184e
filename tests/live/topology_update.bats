#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# "topology --update" with a real controller, which names the nodes and then loads the result.
load ../support/common
load slurm

# Print the hosts from FIRST to LAST.
hosts() {
    seq -f 'n%06g' "$1" "$2" | paste -sd ' '
}

# has SWITCH FIRST LAST: the controller has just these hosts under the switch.
has() {
    local nodes
    nodes=$(scontrol show topology | sed -n "s/^SwitchName=$1 .*Nodes=\([^ ]*\).*/\1/p")
    [[ $(scontrol show hostnames "$nodes" | sort | paste -sd ' ') == "$(hosts "$2" "$3")" ]]
}

@test "only the controller's nodes are added, and it loads the updated file" {
    MINISLURM_FAST=1 MINISLURM_ODD=0 MINISLURM_NAMES=plain start_cluster 32 0
    printf '%s\n' "a: top nas $(hosts 0 9)" "b: top $(hosts 10 19)" "c: top $(hosts 20 29)" 'top:' |
        python3 "$ROOT/tests/support/genfabric.py" - >dump
    sed 's/$/\r/' >"$CLUSTER/topology.conf" <<'END'
# Room 2
switchname=rackA NODES=n[000000-000008],\ # by the door
n000010,\ # on loan
n000009,\
n000011
SwitchName=rackB Nodes="n[000012-000018]" LinkSpeed=100
SwitchName=spare \
    Nodes=n000019
SwitchName=core Switches=rackA,spare,rackB,eth
Include eth.conf
END
    echo 'SwitchName=eth Nodes=n[000030-000031]' >"$CLUSTER/eth.conf"
    lml topology -t dump --update "$CLUSTER/topology.conf" 2>log
    run -1 grep -E 'storage|without' log
    run -1 grep nas "$CLUSTER/topology.conf"

    minislurm halt
    rm "$CLUSTER/slurmctld.log"
    minislurm resume
    run -1 grep -iE '(error|warning|fatal).*(switch|topolog)' "$CLUSTER/slurmctld.log"
    has rackA 0 9
    has rackB 10 19
    has c-0000000000000003 20 29
    has core 0 31
    [[ $(scontrol show topology | wc -l) == 5 ]]
}
