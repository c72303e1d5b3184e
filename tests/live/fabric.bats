#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# libibnetdisc on simulated fabrics, and what a real slurmctld makes of the generated files.
# shellcheck disable=SC2154,SC2030,SC2031 # bats' "run" sets stderr; each test has its own SIM_HOST
load ../support/common
load ../support/ibsim
load slurm

DATA=$ROOT/tests/data/fabric

setup_file() {
    MINISLURM_TOPO=none MINISLURM_NAMES=plain MINISLURM_FAST=1 MINISLURM_ODD=0 start_cluster 32 0
}

clean_up() {
    ibsim_stop
}

scan() {
    on_fabric "$LML_SLURM" topology --fabric "$@"
}

# The tree and the cables, which are all that a source gives.
both_views() {
    "$@" -q
    "$@" -q --format dot
}

# dumps_agree FILE: every form of dump, made now, gives these views.
dumps_agree() {
    grep -q ^SwitchName= "$1"
    for form in '' -g -f -s -p; do
        echo "ibnetdiscover $form"
        on_fabric ibnetdiscover $form >dump 2>&1
        both_views lml topology -t dump | diff -u "$1" -
    done
    rm -f cache
    on_fabric ibnetdiscover --cache cache >/dev/null
    both_views lml topology -t cache | diff -u "$1" -
}

# slurm_loads DUMP COUNT: a controller takes the file without a word, and finds so many hosts in it.
slurm_loads() {
    local hosts count
    echo "loading $1"
    minislurm halt
    lml topology --allow-partial -q -t "$1" -o "$CLUSTER/topology.conf"
    hosts=$(sed -n 's/^SwitchName=.* Nodes=//p' "$CLUSTER/topology.conf" | paste -sd ,)
    count=$(scontrol show hostnames "$hosts" | wc -l)
    [ "$count" = "$2" ]
    {
        grep -vE '^(NodeName|PartitionName|GresTypes|StateSaveLocation)=' "$SLURM_CONF.first"
        echo "StateSaveLocation=$(mktemp -d "$CLUSTER/state.XXXXXX")"
        echo TopologyPlugin=topology/tree
        echo "NodeName=$hosts NodeAddr=$(yes 127.0.0.1 | head -n "$count" | paste -sd ,) State=FUTURE"
        echo "PartitionName=all Nodes=ALL"
    } >"$SLURM_CONF"
    rm -f "$CLUSTER"/{gres.conf,slurmctld.log}
    minislurm resume
    scontrol show topology >shown
    [ "$(wc -l <shown)" = "$(grep -c ^SwitchName= "$CLUSTER/topology.conf")" ]
    hosts=$(grep -o ' Nodes=[^ ]*' shown | cut -d= -f2 | paste -sd ,)
    [ "$(scontrol show hostnames "$hosts" | sort -u | wc -l)" = "$2" ]
    # Slurm remarks on separate roots, which are intended.
    run -1 grep -v 'no switch can reach all nodes' <(grep -iE 'switch|topolog' "$CLUSTER/slurmctld.log")
}

# This comes before the tests that give the controller other nodes.
@test "--fabric shows a controller's jobs under the simulated switches" {
    need jq
    printf '%s\n' "even: spine nas $(printf 'n%06d.ib ' {0..30..2})" 'spine:' \
        "odd: spine $(printf 'n%06d ' {1..29..2})" | python3 "$ROOT/tests/support/genfabric.py" - >net
    ibsim_start net
    LD_PRELOAD=$CLUSTER/localhost.so salloc -Q --no-shell -D / -w 'n[000002-000004]' -N 3
    job=$(squeue -h -o %A)

    on_fabric "$LML_SLURM" --fabric -o state.xml 2>err
    grep 'not among the nodes: nas$' err
    grep 'on no switch: n000031$' err
    lmlcheck state.xml
    lmlcheck --nodes state.xml | grep -E "=[^ ]*$job( |,|$)" | awk '{ print $1, $2 }' >held
    diff -u - held <<END
1 even-0000000000000001/n000002
2 even-0000000000000001/n000004
17 odd-0000000000000003/n000003
END
    on_fabric "$LML_SLURM" tree --fabric -j "$job" --json |
        jq -e '.leaves == 2 and .common_switch == "spine-0000000000000002"'
}

@test "a scan, a cache and every form of text agree with the cabling, wherever they start" {
    for name in plain agg b2b director emptyleaf multirail odd router spinehost unnamed; do
        # The simulator keeps 63 bytes of a description.
        sed -E 's/(x{63})x/\1/' "$DATA/$name.net" >net
        both_views lml topology -t net >expected
        mapfile -t devices < <(awk -F '"' '/^(Switch|Ca)/ { print $2 }' net)
        for start in "${devices[0]}" "${devices[-1]}"; do
            echo "$name from $start"
            ibsim_start net
            export SIM_HOST=$start
            both_views scan | diff -u expected -
            dumps_agree expected
        done
    done
}

@test "a scan, a cache and every form of text give the cables that are simulated" {
    printf '%s\n' 'a: p p@1xHDR n1@2xHDR n2@4xEDR n3@4xFDR n1/1@12xSDR' 'p:' \
        'b: p p n6@4xFDR10 n5@8xDDR n4@4xQDR n4@4xQDR' | python3 "$ROOT/tests/support/genfabric.py" - >mixed
    # The library asks for FDR10 only of devices that it knows to have it.
    sed -i 's/^vendid=.*/&\ndevid=0x1003/' mixed
    cables() {
        "$@" -q --all || [ $? = 1 ]
    }
    # A cache does not keep what tells FDR10 from QDR.
    slower='cable n6 mlx5_0 port 1 to b-0000000000000003 port 3 slower: 4xFDR10 -> 4xQDR'
    for net in mixed "$DATA"/{degraded,rails-one-adapter-lost}.txt; do
        cables lml links -t "$net" >expected
        grep -q ' 4 HDR ' expected
        ibsim_start "$net"
        cables on_fabric "$LML_SLURM" links --fabric | diff -u expected -
        for form in '' -g -f -s -p; do
            echo "$net: ibnetdiscover $form"
            on_fabric ibnetdiscover $form >"dump$form" 2>&1
            cables lml links -t "dump$form" | diff -u expected -
            lml diff "$net" "dump$form"
        done
        cables lml links -t dump -t dump-p | diff -u expected -
        rm -f cache
        on_fabric ibnetdiscover --cache cache >/dev/null
        run "-$((${#slower} > 0))" lml diff "$net" cache
        [[ $output == "$slower" ]]
        slower=
    done
}

@test "a scan of a fat tree is whole, and says nothing of a loss" {
    python3 "$ROOT/tests/support/genfabric.py" 450 >net
    ibsim_start net
    run -0 --separate-stderr scan
    [[ $stderr != *warning* && $output == *SwitchName=* && $output == "$(lml topology -q -t net)" ]]
}

@test "progress is shown on a terminal" {
    need script
    ibsim_start "$DATA/plain.net"
    on_fabric script -qec "'$LML_SLURM' topology --fabric >file" /dev/null </dev/null >terminal
    grep 'Scanning the fabric' terminal
    scan 2>err | diff -u file -
    run -1 grep Scanning err file
}

@test "a scan sees one subnet, and sources merge" {
    ibsim_start "$DATA/disjoint.net"
    both_views lml topology -t "$DATA/disjoint.net" >whole
    both_views scan >first
    run -1 grep m01 first
    dumps_agree first
    both_views scan --fabric=ibsim0 --fabric=ibsim0:0 | diff -u first -

    ibsim_start "$DATA/disjoint.net"
    export SIM_HOST=S-b8599f0300000090
    scan --no-comments | diff -u - <(echo 'SwitchName=island-b8599f0300000090 Nodes=both,m01')
    both_views scan -t cache | diff -u whole -
    on_fabric ibnetdiscover -p >ports
    both_views lml topology -t ports -t cache | diff -u whole -

    ibsim_many_adapters
    both_views on_fabric "$LML_SLURM" topology --fabric=island --fabric=S-b8599f0300000040 |
        diff -u whole -
}

@test "a name map applies to a scan as it does for ibnetdiscover" {
    printf '%s\n' '0x0c42a10300000090 "n05 HCA-1"' '0xb8599f0300000010 "leaf1"' >map
    ibsim_start "$DATA/unnamed.net"
    scan --node-name-map map >live
    grep -Fx 'SwitchName=leaf1 Nodes=n[01-02,05]' live
    on_fabric ibnetdiscover --node-name-map map >dump
    lml topology -t dump --node-name-map map | diff -u live -
}

@test "a scan that loses a switch, a port, a host or a name is refused" {
    echo old >out
    for fault in '"S-b8599f0300000020" 100' '"S-b8599f0300000020" 100 21' \
        '"H-0c42a10300000070" 100' '"H-0c42a10300000070" 100 16'; do
        ibsim_start "$DATA/plain.net" "Error $fault"
        run -2 --separate-stderr scan -o out
        [[ $stderr == *'the source lacks part of the fabric'*--allow-partial* && $(<out) == old ]]
        run -2 scan --check "$DATA/plain.net"

        run -0 --separate-stderr scan --allow-partial
        [[ $stderr == *'warning: the fabric is incomplete'* ]]
        [[ $output == *'Nodes=n[01-02]'* && $output != *Nodes=n*03-04* ]]
        on_fabric ibnetdiscover >dump 2>&1
        refuses 'the source lacks part of the fabric' topology -t dump
    done
}

@test "the cache of a scan that lost a switch shows it too" {
    ibsim_start "$DATA/plain.net" 'Error "S-b8599f0300000020" 100'
    on_fabric ibnetdiscover --cache cache >/dev/null
    refuses 'lacks part of the fabric .port 2 of switch' topology -t cache
    head -c 300 cache >short
    refuses 'short: libibnetdisc cannot load this cache' topology -t short
    refuses 'cache: .* within the timeout' topology -t cache --timeout 0.0001
}

@test "the library reads a cache from several threads, and nothing forks" {
    printf '%s\n' 'Switch 4 "s"' '[1] "n1"[1]' '[2] "n2"[1]' '' 'Ca 1 "n1"' '[1] "s"[1]' '' \
        'Ca 1 "n2"' '[1] "s"[2]' >net
    ibsim_start net
    on_fabric ibnetdiscover --cache cache >/dev/null
    link_with liblml_slurm.so.1 "$ROOT/tests/live/threads.c"
    [[ $(./caller 2 cache | uniq -c | xargs) == '8 2 nodes' ]]
    head -c 100 cache >short
    [[ $(./caller 1 short | uniq -c) == *' 4 short: libibnetdisc cannot load this cache'* ]]
}

@test "the output of iblinkinfo is refused by name" {
    ibsim_start "$DATA/plain.net"
    for option in '' --line --switches-only --cas-only; do
        on_fabric iblinkinfo $option >links.txt
        refuses 'links.txt:[12]: this is the output of iblinkinfo.*"ibnetdiscover"' topology -t links.txt
    done
}

@test "a fabric deeper than 63 hops is partial from its end, and whole from its middle" {
    ibsim_start "$DATA/chain.net"
    run -2 scan
    [[ $output == *'the source lacks part of the fabric'* ]]
    export SIM_HOST=c35
    both_views lml topology -t "$DATA/chain.net" >expected
    both_views scan | diff -u expected -
    dumps_agree expected
}

@test "a wrong adapter or port, or a lack of permission, is named" {
    ibsim_start "$DATA/plain.net"
    run -2 on_fabric "$LML_SLURM" topology --fabric=mlx5_9:1
    [[ $output == *'at mlx5_9:1: no such InfiniBand adapter'*'-t FILE'* && ${#lines[@]} == 1 ]]
    run -2 on_fabric "$LML_SLURM" topology --fabric=ibsim0:x
    [[ $output == *'expected CA or CA:PORT'* ]]
    ibsim_many_adapters
    run -2 on_fabric "$LML_SLURM" topology --fabric=locked
    [[ $output == *'no permission to use'*'-t FILE'* && ${#lines[@]} == 1 ]]
}

@test "a scan starts where ibdiag.conf says, unless --fabric says otherwise" {
    printf '%s\n' '#CA=ibsim0' 'CA=mlx5_9' 'sa_key=0x1' >conf
    ibsim_start "$DATA/disjoint.net"
    run -2 scan --ibdiag-conf conf
    [[ $output == *'at mlx5_9: no such InfiniBand adapter'* ]]
    on_fabric "$LML_SLURM" topology --fabric=ibsim0 --ibdiag-conf conf | grep -F "n[01-02]"

    printf '%s\r\n' 'CA = ibsim0' 'Port=0x7 # the spare' >conf
    run -2 scan --ibdiag-conf conf
    [[ $output == *'cannot scan the fabric at ibsim0:7: '* ]]
    on_fabric "$LML_SLURM" topology --fabric=ibsim0:0 --ibdiag-conf conf | grep -F "n[01-02]"

    echo CA=island >conf
    ibsim_many_adapters
    scan --ibdiag-conf conf | grep m01
    printf '\nm_key=secret\n' >conf
    refuses '^lml_slurm: conf:2: m_key is not a number, or too large$' topology --fabric --ibdiag-conf conf
    refuses 'absent: No such file' topology --fabric --ibdiag-conf absent
}

@test "slurmctld loads the file for each of our fabrics" {
    for case in plain:4 agg:4 b2b:2 chain:70 director:4 disjoint:6 emptyleaf:4 multirail:4 odd:5 \
        router:4 spinehost:5 unnamed:5; do
        slurm_loads "$DATA/${case%:*}.net" "${case#*:}"
    done
    python3 "$ROOT/tests/support/genfabric.py" 450 >fat
    slurm_loads fat 450
    slurm_loads "$DATA/rails-one-adapter-lost.txt" 8
}

@test "slurmctld loads the file for each public fabric that has hosts" {
    need_shared
    awk -F '\t' '$7 == "fabric" && $3 > 0 { print $1 ":" $4 }' "$SHARED/corpus/EXPECTED.tsv" >cases
    mapfile -t cases <cases
    ((${#cases[@]} > 10))
    for case in "${cases[@]}"; do
        slurm_loads "$SHARED/corpus/${case%:*}" "${case#*:}"
    done
}
