#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Hosts with several adapters, the matching of adapters to nodes, and damaged dumps.
# shellcheck disable=SC2154 # bats' "run" sets stderr
load ../support/common
load ../support/fabric

# tree_is ARG...: the topology.conf has the lines on standard input, less "SwitchName=".
tree_is() {
    sed 's/^/SwitchName=/' | says 0 topology --no-comments "$@"
}

warnings() {
    lml topology "$@" 2>&1 >/dev/null | sed -n 's/^lml_slurm: warning: //p'
}

@test "units are joined by the cables of all their rails, and outlast a lost adapter" {
    for dump in rails rails-one-adapter-lost; do
        tree_is -i "$DATA/$dump.txt" <<END
leaf0a-rail0 Nodes=n[1-2]
leaf1a-rail1 Nodes=n[3-4]
leaf2a-rail0 Nodes=n[5-6]
leaf3a-rail1 Nodes=n[7-8]
spine-pod0-rail0 Switches=leaf0a-rail0,leaf1a-rail1
spine-pod1-rail0 Switches=leaf2a-rail0,leaf3a-rail1
core Switches=spine-pod0-rail0,spine-pod1-rail0
END
    done
}

@test "on random rail fabrics hosts meet in the tree where their cables do, even with losses" {
    python3 "$ROOT/tests/support/random_rails.py" 40
}

@test "a cable in the wrong rack neither merges two units nor moves its host" {
    fabric dump 'b0: top n4 n5 n6 n1' 'b1: top n4/1 n5/1 n6/1' 'b2: top n4/2 n5/2 n6/2' \
        'a0: top n2 n3' 'a1: top n1/1 n2/1 n3/1' 'a2: top n1/2 n2/2 n3/2' 'top:'
    tree_is -t dump <<END
a0 Nodes=n[1-3]
b0 Nodes=n[4-6]
top Switches=a0,b0
END
}

@test "servers on two leaves of a single-rail fabric neither merge nor rename them" {
    fabric dump 'side: top ufm/1' 'a: top n1 n2 s1 s2 s3 ufm' 'b: top n3 n4 s1/1 s2/1 s3/1' 'top:'
    tree_is -t dump <<END
a Nodes=n[1-2],s[1-3],ufm
b Nodes=n[3-4]
top Switches=a,b
END
    [ -z "$(warnings -t dump)" ]
}

@test "rails that are staggered by half a leaf do not become one long unit" {
    fabric dump 'a: top n1 n2 n3 n4' 'b: top n5 n6 n7 n8' 'c: top n3/1 n4/1 n5/1 n6/1' \
        'd: top n7/1 n8/1 n1/1 n2/1' 'top:'
    tree_is -t dump <<END
a Nodes=n[1-4]
b Nodes=n[5-8]
top Switches=a,b
END
}

@test "hosts with no subnet in common get no common root from a unit that is in both" {
    fabric dump 'a: p n1 n2' 'b: q n1/1 n2/1' 'c: p n3 n4 n5' 'd: q n6/1 n7/1' 'p:' 'q:'
    tree_is -t dump <<END
a Nodes=n[1-2]
c Nodes=n[3-5]
d Nodes=n[6-7]
p Switches=a,c
END
}

@test "a storage switch that swallows the hosts of other leaves gets a warning" {
    echo 'storage Nodes=n[1-4],oss1' | tree_is -i "$DATA/storage.txt"
    [[ $(warnings -i "$DATA/storage.txt") == '1 switch took '*'--adapter: storage-0002c904000000d0' ]]
    [[ $(warnings -i "$DATA/storage.txt" --adapter mlx5_0) != *took* ]]

    # Here either leaf has half of its hosts, as a rail with losses might.
    fabric dump 'a: top n1 n2' 'b: top n3 n4' 'top:' 'storage: top n1/1 n2/1 n3/1 n4/1'
    echo 'storage Nodes=n[1-4]' | tree_is -t dump
    [[ $(warnings -t dump) == *'--adapter: storage-'* ]]
}

@test "a storage switch takes no host from a unit of several rails, even one with a rail left" {
    fabric dump 'storage: n1/2 n2/2 n3/2 n4/2 nas/2' 'a: top n2' 'a1: top n1/1 n2/1' \
        'b: top n3 n4' 'b1: top n3/1 n4/1' 'top:'
    tree_is -t dump -w 'n[1-4]' <<END
a Nodes=n[1-2]
b Nodes=n[3-4]
top Switches=a,b
END
    [ -z "$(warnings -t dump)" ]
}

@test "hosts match nodes by NodeHostName, and several nodes may share a host" {
    tree_is -i "$DATA/alias-nodes.txt" -t "$DATA/alias-fabric.txt" <<END
leaf1 Nodes=n1-v11,n2-v11
leaf2 Nodes=n3-v11,n4-v11
spine Switches=leaf1,leaf2
END
    fabric dump 'a: top big n1 localhost' 'b: top n2 byname' 'top:'
    printf 'NodeName=%s NodeHostName=%s CPUTot=1 State=IDLE\n' half2 big.example half1 big.example \
        n2 n1 n1 n2 byname byname-eth nowhere localhost >nodes
    tree_is -i nodes -t dump <<END
b Nodes=byname,n1
a Nodes=half[1-2],n2
top Switches=a,b
END
}

@test "it is said if no host matches" {
    echo 'NodeName=other CPUTot=1 State=IDLE' >nodes
    refuses 'no host on the fabric matches a node, by NodeName or by NodeHostName' \
        topology -i nodes -t "$DATA/healthy.txt"
    run -0 --separate-stderr lml tree -i nodes -t "$DATA/healthy.txt"
    [[ $stderr == *'warning: no host on the fabric matches a node'* ]]
}

@test "adapters of one description on different leaves get a warning, and two ports of one do not" {
    [[ $(warnings -t "$DATA/same-name.txt") == *'merged into one host: ubuntu mlx5_0' ]]
    # This form gives each port of an adapter a GUID of its own.
    cat >ports <<END
CA 1 1 0xb1 4x EDR - SW 3 1 0xa1 ( 'n1 mlx4_0' - 'a' )
CA 2 2 0xb2 4x EDR - SW 4 1 0xa2 ( 'n1 mlx4_0' - 'b' )
SW 3 1 0xa1 4x EDR - CA 1 1 0xb1 ( 'a' - 'n1 mlx4_0' )
SW 4 1 0xa2 4x EDR - CA 2 2 0xb2 ( 'b' - 'n1 mlx4_0' )
END
    [ -z "$(warnings -t ports)" ]
}

@test "a dump with nothing but errors is refused with them, even beside a good one" {
    local said="scan-failed.txt: the scan failed: .*can't open MAD port.*discover failed"
    refuses "$said" topology -t "$DATA/scan-failed.txt"
    refuses "$said" topology -t "$DATA/healthy.txt" -t "$DATA/scan-failed.txt"
    refuses "$said" tree -i "$DATA/scan-failed.txt"
}

@test "a dump that has lost its tabs gives the same snapshot, and is still refused if cut" {
    lml -i "$DATA/healthy.txt" >expected
    lml -i "$DATA/no-tabs.txt" | diff -u expected -
    printf '%s\n' 'Switch8 "S-00000000000000a1"' '[1]"n1"[1]' 'Ca1 ' '[1]"x"[1]' >dump
    refuses 'dump:3: a truncated or malformed line' topology -t dump
}

@test "switches that were left out are listed by their whole names" {
    fabric dump 'a: p q r n1' 'b: p q r n2' 'p:' 'q:' 'r:'
    sed -i 's/# "[qr]"/# "spine"/' dump
    run -0 --separate-stderr lml topology -t dump
    [[ $stderr == *'another: spine-0000000000000004, spine-0000000000000005' ]]
}
