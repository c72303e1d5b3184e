#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The Topology= of partitions, which picks a topology, and of nodes, which places them in one.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load ../support/records

YAML=$ROOT/tests/data/input/topology.yaml

# nodes SETTING...: n1, n2 and so on, each with that Topology= unless it is "-".
nodes() {
    local number=0 setting
    for setting; do
        echo "NodeName=n$((++number)) CPUTot=1 State=IDLE Topology=$setting"
    done | sed 's/ Topology=-//' >nodes.txt
}

job_in_partition_with() {
    nodes - - - -
    printf '\n%s\n' 'JobId=7 JobState=RUNNING Partition=p NodeList=n[2-3] NumNodes=2 NumCPUs=2' \
        "PartitionName=p Nodes=n[1-4] State=UP $1" | cat nodes.txt - >state.txt
}

@test "a node's Topology= overrides its place in the chosen topology" {
    nodes racks:b2,net:s2 - - - net:s1,racks:b1
    records 'switch nodelist' -i nodes.txt -t "$YAML" | is 's1|n[2-3,5]' 's2|n[1,4]' 'top|-'
    [[ ! -s warnings ]]
    records 'switch nodelist' -i nodes.txt -t "$YAML" --topology-name racks |
        is 'b1|n[2,5]' 'b2|n[1,3-4]'
    grep -q 'key="block_sizes" value="2"' records.xml
    lml -i records.xml | cmp - records.xml
}

@test "the switches on a node's path are added where they are new" {
    nodes - - - - net:top:spine:s3 net:s3
    records 'switch nodelist switches' -i nodes.txt -t "$YAML" |
        is 's1|n[1-3]|-' 's2|n4|-' 's3|n[5-6]|-' 'spine|-|s3' 'top|-|s[1-2],spine'
}

@test "topology.conf is the topology called default" {
    nodes default:b racks:b -
    printf 'SwitchName=%s\n' 'a Nodes=n[1-2]' 'b Nodes=n3' >topology.conf
    records 'switch nodelist' -i nodes.txt -t topology.conf | is 'a|n2' 'b|n[1,3]'
}

@test "a place that is no leaf is warned of, and the file counts" {
    nodes net:nowhere net:top net: 'net:top:[x'
    records 'switch nodelist' -i nodes.txt -t "$YAML" | is 's1|n[1-3]' 's2|n4' 'top|-'
    grep '4 nodes whose Topology= names no leaf' warnings
}

@test "a job whose partition uses another topology than the one shown is warned of" {
    job_in_partition_with Topology=racks
    for command in 'tree -j 7' 'tree --jobs' 'hops -j 7'; do
        # shellcheck disable=SC2086 # a list of words
        set -- $command -i state.txt -t "$YAML"
        run -0 --separate-stderr lml "$@"
        [[ $stderr == *'partition p uses topology "racks", which is not the one shown'* ]]
        run -0 --separate-stderr lml "$@" --topology-name racks
        [[ -z $stderr ]]
    done
    SLURM_JOB_ID=7 SLURM_JOB_NODELIST='n[2-3]' run -0 lml hops -i state.txt -t "$YAML"
    [[ $output == *'partition p uses topology "racks"'* ]]
    echo 'SwitchName=s Level=0 Nodes=n[1-4]' >listing.txt
    run -0 --separate-stderr lml tree -j 7 -i state.txt -i listing.txt
    [[ $stderr == *'which may not be the one shown'* ]]
}

@test "there is no warning for the topology shown, nor for messages, which follow the default" {
    for setting in Topology=net ''; do
        job_in_partition_with "$setting"
        run -0 --separate-stderr lml tree -j 7 -i state.txt -t "$YAML"
        [[ $output == SWITCH* && -z $stderr ]]
    done
    job_in_partition_with Topology=racks
    run -0 --separate-stderr lml route -j 7 -i state.txt -t "$YAML"
    [[ $output == NODE* && -z $stderr ]]
}
