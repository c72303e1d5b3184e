#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What "route" says about topologies that Slurm routes badly, or not at all.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common

@test "hosts on several leaves are warned of when routing by switch" {
    printf 'SwitchName=%s\n' 'a Nodes=n[1-4]' 'b Nodes=n[1-3]' 'top Switches=a,b' >topology.conf
    run -0 --separate-stderr lml route -i topology.conf --by-switch --inner
    [[ $output == 'n[1-3]' && $stderr == *'3 nodes on several leaves'*'chains: n[1-3]' ]]
    run -0 --separate-stderr lml route -i topology.conf --inner
    [[ -z $stderr ]]
}

@test "RouteTree does not route by the blocks of topology.yaml" {
    printf '%s\n' 'Configuration data as of 2026-01-01T00:00:00' 'TopologyParam = RouteTree' \
        'TreeWidth = 2' >config.txt
    set -- route -i config.txt -t "$ROOT/tests/data/input/topology.yaml"
    [[ $(lml "$@") == *'by switch'* ]]
    run -0 --separate-stderr lml "$@" --topology-name racks --by-switch
    [[ $output == *'even cut, depth 2' && $stderr == *'--by-switch has no effect'* ]]
}
