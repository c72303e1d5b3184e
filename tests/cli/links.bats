#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The cables of a fabric: in "lml_slurm links", in snapshots, in diff and in Graphviz.
# shellcheck disable=SC2154 # bats' "run" sets stderr
load ../support/common
load ../support/fabric

# hosts FIRST LAST [SUFFIX]: "nFIRST ... nLAST" for genfabric.py.
hosts() {
    seq -f "n%g${3:-}" -s ' ' "$1" "$2"
}

# is_sound LINE...: links finds nothing in this fabric.
is_sound() {
    fabric dump "$@"
    says 0 links -i dump </dev/null
    lml links -q --all -i dump | grep -q '^FROM '
}

@test "a slow host, a narrow uplink and a missing one are each named with their ports" {
    says 0 links -i "$DATA/healthy.txt" </dev/null
    says 1 links -i "$DATA/degraded.txt" <<END
slow: leaf1 port 3 to spine1 port 1: the cable runs at 1xHDR; similar cables run at 4xHDR
slow: n3 mlx5_0 port 1 to leaf2 port 1: the cable runs at 4xEDR; similar cables run at 4xHDR
missing: leaf3 port 6 to spine2: the leaf has 1 cable to this spine; other leaves have 2
END
    says 0 links -i "$DATA/rails.txt" </dev/null
    says 1 links -t "$DATA/rails-one-adapter-lost.txt" <<END
missing: n1 mlx5_0 port 1 to leaf0a-rail0 port 1: the host has 1 cable; similar hosts have 2
END
}

@test "JSON has each problem's kind, ends and leaf" {
    need jq
    run -1 lml links --json -i "$DATA/degraded.txt"
    jq -c '.problems[] | [.kind, .leaf[:5], (.ends[] | .host // .description, .adapter // empty, .port)]' \
        <<<"$output" | diff -u - <(cat <<END
["slow","leaf1","leaf1",3,"spine1",1]
["slow","leaf2","n3","mlx5_0",1,"leaf2",1]
["missing","leaf3","leaf3",6,"spine2",null]
END
    )
    jq -r '.problems[] | .kind + ": " + .text' <<<"$output" |
        diff -u - <(lml links -i "$DATA/degraded.txt")
    lml links --format json -i "$DATA/healthy.txt" | jq -e '. == {problems: []}'

    # A second rail's fault belongs to the unit, which has the name of the first.
    fabric dump 'a: p p n1' 'a1: p p@1xHDR n1/1' 'b: p p m1' 'p:'
    run -1 lml links --json -i dump
    jq -e '.problems | map(.leaf) == ["a-0000000000000001"]' <<<"$output"
}

@test "--all lists every cable and each leaf's oversubscription" {
    fabric dump 'a: top n1@2xNDR n2@2xNDR localhost@4xEDR' 'top: b' 'b: m1@4xFDR10'
    lml links --all -i dump | sed -E 's/-0{15}.//g; s/ +/ /g' | diff -u - <(cat <<END
FROM PORT TO PORT WIDTH SPEED GBIT/S
a 1 top 1 4 HDR 200
a 2 n1 mlx5_0 1 2 NDR 200
a 3 n2 mlx5_0 1 2 NDR 200
a 4 "localhost mlx5_0" 1 4 EDR 100
b 1 top 2 4 HDR 200
b 2 m1 mlx5_0 1 4 FDR10 40

LEAF ADAPTERS GBIT/S UPLINKS GBIT/S OVERSUBSCRIPTION
a 3 500 1 200 2.50:1
b 1 40 1 200 0.20:1

slow: "localhost mlx5_0" port 1 to a port 4: the cable runs at 4xEDR; similar cables run at 2xNDR
END
    )
    need jq
    run -1 lml links -q --all --json -i dump
    jq -e '(.cables | map(.gbps)) == [200, 200, 200, 100, 200, 40]
        and (.leaves | map(.oversubscription)) == [2.5, 0.2]' <<<"$output"
}

@test "a site's norm of speed is no fault" {
    # Split cables for all hosts.
    is_sound "a: p $(hosts 1 4 @2xHDR)" "b: p $(hosts 5 8 @2xHDR)" 'p:'
    # An older island, whose last hosts are on a new leaf.
    is_sound "a: p@4xEDR q@4xEDR $(hosts 1 4 @4xEDR)" "b: p q $(hosts 5 6 @4xEDR) $(hosts 7 14)" \
        "c: p q $(hosts 15 22)" 'p:' 'q:'
    # Older servers, one to a leaf; a slower second adapter in each host.
    is_sound "a: p $(hosts 1 4) oss1@4xEDR" "b: p $(hosts 5 8) oss2@4xEDR" "c: p $(hosts 9 12) oss3@4xEDR" 'p:'
    is_sound "a: $(hosts 1 4) $(hosts 1 4 /1) $(hosts 1 4 /2@4xEDR)"
    # An older spine; an older core; a pair of long cables between two halls.
    is_sound 'a: p q@4xEDR r n1' 'b: p q@4xEDR r n2' 'p:' 'q:' 'r:'
    is_sound 'a: p n1' 'b: p n2' 'c: q n3' 'd: q n4' 'p: core@4xEDR' 'q: core@4xEDR' 'core:'
    is_sound 'a: p n1' 'b: p n2' 'c: q n3' 'd: q n4' 'p: q@4xEDR q@4xEDR' 'q:'
}

@test "a slow cable is found beside a norm, and where it has no twin" {
    fabric dump "a: p@4xEDR $(hosts 1 3 @4xEDR) n4@4xFDR" "b: p $(hosts 5 7 @2xHDR) n8@1xHDR" \
        "c: p@2xHDR $(hosts 9 12) big1" 'd: p big2' 'e: p big3@4xEDR' 'f: p n13' 'p:'
    says 1 links -i dump <<END
slow: n4 mlx5_0 port 1 to a port 5: the cable runs at 4xFDR; similar cables run at 4xEDR
slow: n8 mlx5_0 port 1 to b port 5: the cable runs at 1xHDR; similar cables run at 2xHDR
slow: c port 1 to p port 3: the cable runs at 2xHDR; similar cables run at 4xHDR
slow: big3 mlx5_0 port 1 to e port 2: the cable runs at 4xEDR; similar cables run at 4xHDR
END
}

@test "a site's norm of uplinks and adapters is no fault" {
    # A service leaf with half the uplinks; an older leaf with fewer; pods that differ.
    is_sound "a: p p q q $(hosts 1 4)" "b: p p q q $(hosts 5 8)" 'c: p q login' 'p:' 'q:'
    is_sound 'a: p p p n1' 'b: p p p n2' 'c: p@4xEDR p@4xEDR n3@4xEDR' 'p:'
    is_sound 'a: p p n1' 'b: p p n2' 'e: p p n5' 'c: q n3' 'd: q n4' 'p: core' 'q: core' 'core:'
    # A login node among hosts with two rails; an island with one; a server with an extra adapter.
    is_sound "a: p $(hosts 1 3) login" "a1: p $(hosts 1 3 /1)" 'p:'
    is_sound "a: p $(hosts 1 4)" "a1: p $(hosts 1 4 /1)" "b: p $(hosts 5 7)" 'p:'
    is_sound 'a: p n1 n1/1 n2' 'b: p n3 n4' 'p:'
}

@test "missing cables are located only as far as similar leaves and hosts show them" {
    fabric dump 'a: p q r n1' 'b: p q r n2' 'c: p r n3' 'p:' 'q:' 'r:'
    echo 'missing: c to q: the leaf has 0 cables to this spine; other leaves have 1' | says 1 links -i dump
    fabric dump 'a: p p q q n1' 'b: p p q q n2' 'c: p p p n3' 'p:' 'q:'
    echo 'missing: c: the leaf has 3 uplinks; other leaves have 4' | says 1 links -i dump
    fabric dump 'a: n1 n2 n3' 'b: localhost n1/1 n2/1' 'c: n1/2 n2/2 n3/2'
    says 1 links -i dump <<END
missing: n3 mlx5_1 port 1 to b: the host has 2 cables; similar hosts have 3; the missing adapter may be on that switch without a host name
END
}

@test "missing adapters are found even where most hosts lack one" {
    fabric dump 'a: n1 n2' 'b: n1/1 n3/1' 'c: n1/2 n2/2 n3/2'
    says 1 links -i dump <<END
missing: n2 mlx5_1 port 1 to b: the host has 2 cables; similar hosts have 3
missing: n3 mlx5_0 port 1 to a: the host has 2 cables; similar hosts have 3
END
}

@test "the hosts of a dead rail are reported" {
    local rail lines=()
    for rail in 0 1 2 3; do
        lines+=("a$rail: p $(hosts 1 4 /$rail)")
        [[ $rail == 2 ]] || lines+=("b$rail: p $(hosts 5 7 /$rail)")
    done
    fabric dump "${lines[@]}" 'p:'
    printf 'missing: n%d mlx5_2 port 1: the host has 3 cables; similar hosts have 4\n' 5 6 7 |
        says 1 links -i dump
}

@test "on the public dumps, only exceptions are reported" {
    need_shared
    need jq
    # As counted in the dumps themselves.
    while read -r name expected; do
        lml links -q --json -i "$SHARED/corpus/ibnetdiscover/$name" >report || [ $? = 1 ]
        found=$(jq -r '[.problems[] | .kind + ":" + (.ends[0].host // "switch" | sub("-p1.*"; ""))]
            | group_by(.) | map("\(length)x\(.[0])") | join(" ")' report)
        echo "$name: $found"
        [ "$found" = "$expected" ]
    done <<END
netloc-avakas.ports.txt            1xslow:node008
netloc-plafrim.ports.txt           1xmissing:switch 1xslow:dancharia 1xslow:switch
netloc-plafrim2-subnet0.ports.txt  1xmissing:switch
netloc-plafrim2-subnet1.ports.txt  1xslow:bright
topograph-ndr-multirail.txt        10xmissing:a05 26xmissing:switch
exporter-1.ports.txt
exporter-2.ports.txt
ibtopotool-2.txt
ibtopotool-3.txt
ibtopotool-4.txt
END
}

@test "cables that are unknown are not passed as sound" {
    refuses 'cables are unknown, as the snapshot has none' links -i "$ROOT/tests/data/format-1.xml"
    lml -q -i "$ROOT/tests/data/format-1.xml" -o again.xml
    refuses 'cables are unknown, as the snapshot has none' links -i again.xml
    refuses 'cables are unknown, as the source is no fabric; use --fabric' links -i "$SAMPLE"
    refuses 'Slurm does not know the cables' links
    refuses 'none of text, json and dot' links -i "$DATA/healthy.txt" --format yaml
    run -0 --separate-stderr lml links -i "$DATA/plain.net"
    [[ $stderr == *'width or speed of 8 cables is unknown'* ]]
}

@test "widths and speeds are read from each form, from either end, and never from a description" {
    cat >dump <<END
Switch 8 "S-00000000000000a1" # "a"
[1][ext 7] "H-00000000000000b1"[2][ext 9](b3) # "n1 8xDDR" lid 1 12xQDR s=4 w=8 v=4
[2] "H-00000000000000b2"[1] # "n2 lid 1 4xHDR"
[3] "H-00000000000000b4"[1] # "n3" lid 1 4x???
[4] "H-00000000000000b5"[1] # "n4" lid 1 ??XDR (scp)
Ca 1 "H-00000000000000b4" # "n3"
[1](b4) "S-00000000000000a1"[3] # lid 1 lmc 0 "a" lid 2 4xFDR10
SW 2 5 0xa1 2x NDR - CA 3 2 0xb6 ( 'a' - 'n5 mlx5_1' )
SW 2 6 0xa1 4x ??? 'a'
END
    lml -q -i dump | sed -n 's/.*key="cable" value="\(.*\)".*/\1/p' | diff -u - <(cat <<END
[1] 12xQDR n1/8xDDR[2]
[2] ?x? n2/lid%201%204xHDR[1]
[3] 4xFDR10 n3/[1]
[4] ?xXDR n4/[1]
[5] 2xNDR n5/mlx5_1[2]
END
    )
}

@test "a snapshot keeps every cable, whatever the descriptions" {
    printf 'Switch 8 "S-00000000000000a1" # "a"\n[1] "H-00000000000000b1"[1]\n[2] "H-00000000000000b2"[1]\n' >odd
    printf 'Ca 1 "H-00000000000000b%d" # "%s"\n' 1 $'n1 a/b [3] %41 100% <&"\033\377' 2 '/[1] %' >>odd
    for dump in odd "$DATA"/{degraded.txt,router.net,b2b.net,odd.net,agg.net,director.grouped.txt}; do
        lml -q -i "$dump" -o state.xml
        lmlcheck state.xml
        lml -q -i state.xml | cmp - state.xml
        lml diff "$dump" state.xml
        lml links -q --all -i "$dump" >expected || [ $? = 1 ]
        [[ -s expected ]]
        lml links -q --all -t state.xml | cmp - expected
    done
    lml links -q --all -i odd | grep -F 'n1 a/b [3] %41 100% <&"'
    lml links -q --all -i "$DATA/b2b.net" | grep -E '^a .* b '
    run -0 lml links -q --all -i "$DATA/agg.net"
    [[ $output == *"n04 HCA-1"* && $output != *Aggregation* ]]
}

@test "each changed cable changes one line of a snapshot, and a damaged one is refused" {
    lml -i "$DATA/healthy.txt" -o healthy.xml
    lml -i "$DATA/degraded.txt" -o degraded.xml
    [ "$(diff healthy.xml degraded.xml | grep -c '^<')" = 3 ]
    [ "$(diff healthy.xml degraded.xml | grep -c '^>')" = 2 ]
    for value in '[1] 4xHDR' '[1] 4xHDR n1/x' '[256] 4xHDR n1/x[1]' '[1] 4xHDR n1/x[1] more'; do
        sed "s,\[1\] 4xHDR n1/mlx5_0\[1\],$value," healthy.xml >bad.xml
        refuses 'bad.xml:[0-9]+: the cable .* is not END RATE END' links -i bad.xml
    done
    sed 's,4xHDR n1/mlx5_0,4xHDR ghost,' healthy.xml >bad.xml
    refuses 'a cable leads to the undefined chip "ghost"' links -i bad.xml
}

@test "cables to hosts that are no nodes are kept, and --adapter leaves out the others" {
    printf 'NodeName=%s CPUTot=1 State=IDLE\n' n1 n2 n3 n4 >nodes
    lml links -q --all -i nodes -t "$DATA/storage.txt" | grep 'oss1 mlx5_1'
    lml links -q --all -t "$DATA/storage.txt" --adapter mlx5_0 >chosen
    [ "$(grep -c mlx5_0 chosen)" = 4 ]
    run -1 grep mlx5_1 chosen
}

@test "diff has one line for each cable that is lost, new, moved or slower" {
    run -1 lml diff -q "$DATA/healthy.txt" "$DATA/degraded.txt"
    lml diff "$DATA/healthy.txt" "$DATA/degraded.txt" | sed -E 's/-0002c9.{10}//g' | diff -u - <(cat <<END
cable leaf1 port 3 to spine1 port 1 slower: 4xHDR -> 1xHDR
cable n3 mlx5_0 port 1 to leaf2 port 1 slower: 4xHDR -> 4xEDR
cable leaf3 port 6 to spine2 port 6 lost
END
    )
    run -1 lml diff "$DATA/rails.txt" "$DATA/rails-one-adapter-lost.txt"
    [ "$output" = 'cable n1 mlx5_0 port 1 to leaf0a-rail0-0002c90300000020 port 1 lost' ]

    fabric old 'a: p n1 n2 n3@4xEDR localhost' 'b: n5 p q' 'p:' 'q:' 'r:'
    fabric new 'a: p n2 n1@2xHDR n3 n3/1' 'b: n5 p r r' 'p:' 'q:' 'r:'
    lml diff old new | sed -E 's/-0{15}.//g' | diff -u - <(cat <<END
cable n1 mlx5_0 port 1 moved: a port 2 -> a port 3 (slower: 4xHDR -> 2xHDR)
cable n2 mlx5_0 port 1 moved: a port 3 -> a port 2
cable n3 mlx5_0 port 1 to a port 4 faster: 4xEDR -> 4xHDR
cable b port 3 moved: q port 1 -> r port 1
cable b port 4 to r port 2 added
END
    )
    for ignored in cables chips chip.cables cabling; do
        lml diff old new --ignore "$ignored"
    done
    need jq
    lml diff old new --json | jq -e '.changes[2] | [.kind, .change, .old, .new] == ["cable", "faster", "4xEDR", "4xHDR"]'
}

@test "diff tells a lost adapter from a move, though its host numbers the rest anew" {
    fabric old 'a: n2 n1' 'b: n2/1 n1/1'
    fabric new 'a: n2' 'b: n2/1 n1'
    lml diff old new | sed -E 's/-0{15}.//g' | diff -u - <(cat <<END
cable n1 mlx5_0 port 1 to a port 2 lost
cable b port 2 moved: n1 mlx5_1 port 1 -> n1 mlx5_0 port 1
END
    )
}

@test "a source equals itself, even with nameless adapters back to back and ports used twice" {
    fabric first 'a: n1 n2'
    fabric second 'a: n2 n1'
    sed -i 's/H-0/H-1/g' second
    printf '%s\n' 'Ca 1 "x" # "localhost"' '[1] "y"[1]' 'Ca 1 "y" # "localhost"' | cat first second - >dump
    lml diff dump dump
    run -1 lml diff first dump
}

@test "diff says nothing of what is unknown: cables in format 1, and rates" {
    lml -i "$DATA/healthy.txt" -o new.xml
    lml diff "$DATA/healthy.format-1.xml" new.xml
    lml diff new.xml "$DATA/healthy.format-1.xml"
    lml diff "$DATA/healthy.format-1.xml" "$DATA/degraded.txt"
    run -1 lml diff new.xml "$DATA/degraded.txt"
    lml diff "$DATA/plain.net" "$DATA/plain.full.txt"
}

@test "Graphviz is given the faulty cables in red, and no others" {
    need dot
    red() {
        lml "$@" --format dot | dot -Tplain | sed -E 's/-0002c9.{10}//g; s/ mlx5_/:/g; s/"//g' >plain
        grep -q ^edge plain || echo 'no cable is drawn'
        awk '$1 == "edge" && $NF == "red" { print $2, $3, $(NF - 1) }' plain | LC_ALL=C sort
    }
    for command in topology links; do
        [ -z "$(red "$command" -i "$DATA/healthy.txt")" ]
        red "$command" -i "$DATA/degraded.txt" |
            diff -u - <(printf '%s solid\n' 'leaf2 n3:0' 'spine1 leaf1' 'spine2 leaf3')
    done
    [ "$(red topology -i "$DATA/rails-one-adapter-lost.txt")" = 'leaf0a-rail0 n1:0 dashed' ]
    [ -z "$(red topology -i "$DATA/rails-one-adapter-lost.txt" -w n2)" ]
}
