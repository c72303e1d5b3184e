#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# topology.conf, topology.yaml and "scontrol show topology".

load ../support/common
load ../support/records

switches() {
    records 'switch nodelist switches' "$@"
}

# conf TEXT LINE...: the file that printf makes of TEXT has these switches.
conf() {
    printf '%b' "$1" >t.conf
    shift
    switches -i t.conf | is "$@"
}

# bad PATTERN TEXT: that file is refused.
bad() {
    printf '%b' "$2" >t
    refuses "^lml_slurm: t:$1" -i t
}

@test "several parents, several roots, uneven depth and a host on two leaves" {
    switches -i "$DATA/topology.conf" | is 'island|z1|-' 'leaf1|r1n[01-02],r2n[01-02]|-' \
        'leaf2|n[8-10],r2n02|-' 'leaf3|n11-ib|-' 'row|-|leaf[1-2]' 'spare|-|-' \
        'spine1|-|leaf3,row' 'spine2|-|leaf3,row'
    lmlcheck records.xml
    records node -i "$DATA/topology.conf" | is n8 n9 n10 n11-ib r1n01 r1n02 r2n01 r2n02 z1
}

@test "a topology reads the same however it was saved" {
    reads_like "$DATA/topology.conf"
    reads_like "$DATA/topology.yaml"
}

@test "Slurm's spellings are read as Slurm reads them" {
    conf '\tswitchNAME = a\tnodes=n[1-2],' 'a|n[1-2]|-'
    conf 'SwitchName="a b" Nodes="n1 n2,n3"' 'a b|n[1-3]|-'
    conf 'SwitchName=a\\#1 Nodes=n1#c' 'a#1|n1|-'
    conf '# c \\\nSwitchName=a \\ # c\n Nodes=n1,\\\nn2' 'a|n[1-2]|-'
    conf 'SwitchName=a Nodes=n1 Nodes=n2' 'a|n2|-'
    conf 'SwitchName=s[1-2] Nodes=ALL' 's[1-2]|ALL|-'
    conf 'SwitchName=a Nodes=n[08-10,012]' 'a|n[08-10,012]|-'
}

@test "what slurmctld refuses but is unambiguous is read" {
    conf 'SwitchName=a Nodes=n1, n2 LinkSpeed=100G' 'a|n[1-2]|-'
    conf 'SwitchName=a Nodes=n1,\\\n    n2' 'a|n[1-2]|-'
    conf 'Nodes=n1 SwitchName=a' 'a|n1|-'
    conf 'SwitchName=a Nodes=n1\nSwitchName=e Nodes= LinkSpeed=3' 'a|n1|-' 'e|-|-'
    conf 'SwitchName=a Nodes=n1\nSwitchName=b Nodes=n2 Switches=a' 'a|n1|-' 'b|n2|a'
}

@test "Include is relative to the file that has it" {
    mkdir -p etc/racks
    echo 'include "racks/a b.conf" # quoted' >etc/topology.conf
    printf 'SwitchName=a Nodes=n1\nINCLUDE b.conf\n' >'etc/racks/a b.conf'
    echo 'SwitchName=b Nodes=n2' >etc/racks/b.conf
    switches -i etc/topology.conf | is 'a|n1|-' 'b|n2|-'
    printf '\nSwitchName=b Nods=n2\n' >etc/racks/b.conf
    refuses '^lml_slurm: etc/racks/b.conf:2: unknown key "Nods"' -i etc/topology.conf
    rm etc/racks/b.conf
    refuses 'a b.conf:2: etc/racks/b.conf: No such file' -i etc/topology.conf
}

@test "Include never means standard input" {
    echo 'Include -' >t.conf
    refuses 't.conf:1: .*No such file' -i t.conf <<<'SwitchName=a Nodes=n1'
}

@test "scontrol's report is read without the nodes that it repeats" {
    conf 'SwitchName=a Level=0 LinkSpeed=1 Nodes=n1 n2\nSwitchName=e Level=0 LinkSpeed=1 Nodes=
SwitchName=t Level=1 LinkSpeed=1 Nodes=n[1-2] Switches=a,e' 'a|n[1-2]|-' 'e|-|-' 't|-|a,e'
    conf 'SwitchName=a#1 Level=0 LinkSpeed=1 Nodes=n1' 'a#1|n1|-'
    conf 'BlockName=b1 BlockIndex=0 Nodes=n1 BlockSize=1\nBlockName=b2 BlockIndex=1 Nodes=n2
AggregatedBlock=b[1-2] BlockIndex=2 Nodes=n[1-2] BlockSize=2' 'b1|n1|-' 'b2|n2|-'
}

@test "blocks and rings are the switch layer" {
    printf 'BlockName=b Nodes=n[1-2]\nBlockSizes=2,4\nRingName=r Nodes=n3\n' >t.conf
    records 'switch kind nodelist' -i t.conf | is 'b|block|n[1-2]' 'r|ring|n3'
}

@test "a faulty topology.conf is refused with its line and the cause" {
    bad '2: .*"t".*cycle' 'SwitchName=a Nodes=n\nSwitchName=t Switches=a,u\nSwitchName=u Switches=t'
    bad '1: .*cycle' 'SwitchName=a Nodes=n Switches=a'
    bad '2: .*child "A" is undefined' 'SwitchName=a Nodes=n\nSwitchName=t Switches=A'
    bad '3: .*duplicate.* t:1' 'SwitchName=a Nodes=n\n\nSwitchName=a Nodes=n'
    bad '1: .*\[ without \]' 'SwitchName=a Nodes=n[1-'
    bad '1: .*rising ranges' 'SwitchName=a Nodes=n[4-1]'
    bad '1: .*not closed' 'SwitchName=a Nodes="n1'
    bad '1: stray word "n2"' 'SwitchName=a Nodes=n1 n2'
    bad '1: two switches' 'SwitchName=a Nodes=n1 SwitchName=b Nodes=n2'
    bad '2: .*names no switch' 'SwitchName=a\nNodes=n1'
    bad '2: "SwichName" starts no record' 'SwitchName=a Nodes=n1\nSwichName=b Nodes=n2'
    bad '2: a NUL byte' 'SwitchName=a Nodes=n1\nSwitchName=b\0 Nodes=n2'
    bad ' no nodes' '# SwitchName=a Nodes=n1'
}

@test "hosts and nodes that do not match get one warning each" {
    printf 'NodeName=n%d CPUTot=1\n' 1 2 3 4 >nodes.txt
    echo 'SwitchName=a Nodes=n[3-9]' >t.conf
    switches -i nodes.txt -t t.conf | is 'a|n[3-4]|-'
    [[ $(wc -l <warnings) == 2 ]]
    grep -q '5 hosts .*: n\[5-9\]$' warnings
    grep -q '2 nodes on no switch: n\[1-2\]$' warnings
    echo 'SwitchName=a Nodes=other' >t.conf
    records node -i nodes.txt -t t.conf | is n1 n2 n3 n4
    lmlcheck records.xml
}

@test "-t replaces the switches and takes nothing else" {
    printf 'NodeName=old1 CPUTot=99\nSwitchName=new Nodes=old[1-2]\n' >t.txt
    echo 'SwitchName=stale Nodes=old1' | cat "$DATA/slurm-2015.txt" - >state.txt
    switches -i state.txt -t t.txt | is 'new|old[1-2]|-'
    records 'node cpus' -i state.txt -t t.txt | is 'old1|8' 'old2|8'
}

@test "topology.yaml gives its default topology, or the one that is named" {
    yaml=$DATA/topology.yaml
    switches -i "$yaml" | is 's1|n[1-3]|-' 's2|n4|-' 'top|-|s[1-2]'
    switches -i "$yaml" --topology-name racks | is 'b1|n[1-2]|-' 'b2|n[3-4]|-'
    records 'switch kind nodelist' -i "$yaml" --topology-name other | is 'pod|torus|n[1-4]'
    records 'switch kind nodelist' -i "$yaml" --topology-name loops | is 'r1|ring|n[1-4]'
    records node -i "$DATA/slurm-2015.txt" -t "$yaml" --topology-name none | is old1 old2
    grep -q 'no switches' warnings
    refuses 'no topology "x"; it has racks, net, other, loops, none' -i "$yaml" --topology-name x
    refuses 'only a topology.yaml' -i "$DATA/topology.conf" --topology-name x
}

@test "topology.yaml may be one topology, or be written in flow style" {
    conf 'topology: t # the only one\ntree:\n  switches:\n  - {switch: a, nodes: n1}' 'a|n1|-'
    conf 'cluster_default: true\ntopology: t\nring: {rings: [{ring: a, nodes: n1}]}' 'a|n1|-'
    conf '- {topology: t, block: {blocks: [{block: a, nodes: n1}]}}' 'a|n1|-'
    conf '- ring:\n    rings:\n    - {nodes: n1, ring: a}\n  topology: t' 'a|n1|-'
}

@test "in topology.yaml, a quoted null is a name" {
    conf '- {topology: t, tree: {switches: [{switch: "false", nodes: "null", children: null}]}}' \
        'false|null|-'
}

@test "a faulty topology.yaml is refused with its line and the cause" {
    tree='- topology: t\n  tree:\n    switches:\n'
    bad '5: unknown key "node"' "$tree    - switch: a\n      node: n1"
    bad '6: "switch" is given twice' "$tree    - switch: a\n      nodes: n1\n      switch: b"
    bad '4: .*child "b" is undefined' "$tree    - {switch: a, children: b}"
    bad '4: switches must be a list' "$tree      switch: a"
    bad '[0-9]+: bad YAML' "$tree    - {switch: a, nodes: n1"
    bad '1: .*both tree and flat' "$tree    - {switch: a, nodes: n1}\n  flat: true"
    bad '6: a second YAML document' "$tree    - {switch: a, nodes: n1}\n---\n- topology: u"
    bad '2: unknown key "node"' '- topology: t\n  torus3d: {toruses: [{name: a, regions: [node: n]}]}'
}

@test "curly and single quotes are quotes, and no part of a name" {
    echo 'SwitchName=b Nodes=n3' >'a part.conf'
    for pair in '\u201c \u201d' '\u201d \u201d' '\u201e \u201c' '\u2018 \u2019' "' '"; do
        read -r open close < <(LC_ALL=C.UTF-8 env printf "$pair\n")
        echo "SwitchName=${open}a$close Nodes=${open}n1, n2$close" >quoted.conf
        records 'switch nodelist' -i quoted.conf | is 'a|n[1-2]'
        printf '%s\n' '- topology: t' '  tree:' '    switches:' "    - switch: ${open}a$close" \
            "      nodes: ${open}n[1-2]$close" >quoted.yaml
        records 'switch nodelist' -i quoted.yaml | is 'a|n[1-2]'
    done
    printf 'SwitchName=a Nodes=n1\nInclude \342\200\234a part.conf\342\200\235\n' >including.conf
    records 'switch nodelist' -i including.conf | is 'a|n1' 'b|n3'
    printf 'SwitchName=a Nodes=\342\200\234n1\n' >open.conf
    refuses 'open.conf:1: the quote after Nodes is not closed' -i open.conf
}
