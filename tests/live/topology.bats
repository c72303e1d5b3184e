#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The kinds of topology that a controller can have, beyond the tree of state.bats.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load slurm

start_with() {
    MINISLURM_TOPO=$1 MINISLURM_FAST=1 MINISLURM_ODD=0 MINISLURM_NAMES=plain start_cluster 32 8
}

clean_up() {
    teardown_file
}

# Print the places of 32 nodes in runs of $2, each under $1 and its number.
runs_of() {
    for i in {0..31}; do
        printf '%s%d/n%06d\n' "$1" $((i / $2)) "$i"
    done
}

# shows PLACES ARG...: the live nodes are in the places of that file, with their jobs.
shows() {
    lml "${@:2}" -o state.xml 2>log
    cat log
    [[ ! -s log ]]
    lmlcheck state.xml
    holdings_agree state.xml
    places state.xml | diff "$1" -
}

@test "no topology gives no switch layer, and -t adds one" {
    start_with none
    shows <(printf 'n%06d\n' {0..31})
    printf 'SwitchName=s%s\n' '0 Nodes=n[000000-000015]' '1 Nodes=n[000016-000031]' >topology.conf
    shows <(runs_of s 16) -t topology.conf
    refuses 'topology' --topology-name racks
}

@test "blocks are the switch layer" {
    need_slurm_since 23.11
    start_with block
    shows <(runs_of block 16)
    listings >saved.txt
    lml diff saved.txt state.xml
    [[ $(lml hops -w n000000,n000016 --pairs) == 'n000000 n000016 3' ]]
    if slurm_since 24.11; then
        lml -t "$CLUSTER/topology.conf" | lml diff - state.xml
    fi
}

@test "topology.yaml gives its default topology, or the one named" {
    need_slurm_since 25.05
    start_with yaml
    shows <(runs_of leaf 16)
    shows <(runs_of leaf 16) --topology-name fabric
    shows <(runs_of rack 8) --topology-name racks
    refuses 'cannot get topology "other"' --topology-name other
}

@test "the Topology= of a node places it as slurmctld does, and a partition's is warned of" {
    need_slurm_since 25.05
    start_with yaml
    scontrol update NodeName=n000000 Topology=fabric:core:leaf9,racks:rack3
    for name in fabric racks; do
        lml --topology-name $name -o state.xml
        shows <(places state.xml) -t "$CLUSTER/topology.yaml" --topology-name $name
    done
    places state.xml | grep -x rack3/n000000
    scontrol update PartitionName=row0 Topology=racks # that of the jobs
    lml tree --jobs 2>&1 | grep 'partition row0 uses topology "racks"'
}
