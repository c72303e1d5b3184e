#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# "topology --update": a hand-written topology.conf follows the cables, and is otherwise kept.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load ../support/records

FABRICS=$ROOT/tests/data/fabric
HEALTHY=$FABRICS/healthy.txt # three leaves under one spine: n[1-2], n[3-4] and n[5-6]
LEAF3=leaf3-0002c90300000030

# fabric LINE...: write the dump of these cables; genfabric.py has the notation.
fabric() {
    printf '%s\n' "$@" | python3 "$ROOT/tests/support/genfabric.py" - >dump
}

conf() {
    printf 'SwitchName=%s\n' "$@" >t.conf
}

update() {
    lml topology -q --no-comments -t dump --update t.conf "$@"
}

# Print the switches of t.conf, without the GUIDs that genfabric.py counts off.
switches() {
    sed -E 's/-0{12}[0-9a-f]{4}//g; s/SwitchName=//; /^$/d' t.conf
}

# becomes BEFORE AFTER: both are formats for printf.
# shellcheck disable=SC2059
becomes() {
    printf "$1" >t.conf
    update
    diff <(printf "$2" | cat -A) <(cat -A t.conf)
}

@test "hosts move and a leaf is added, while names, comments and unknown switches stay" {
    cp "$FABRICS/hand-kept.conf" t.conf
    run -0 --separate-stderr lml topology -t "$HEALTHY" --update t.conf
    is 'move n3 from rackA to rackB' "add n[5-6] to $LEAF3" "add switch $LEAF3 to core" <<<"$output"
    [[ $stderr == *'storage and service hosts may be among them: n[5-6]'* ]]
    [[ $stderr == *'2 hosts not found, but kept: viz[1-2]'* ]]
    diff -u - t.conf <<END
# Machine room 2. Ask the network group before renaming.
SwitchName=rackA Nodes=n[1-2]   # by the door
SwitchName=rackB Nodes=n[3-4]
SwitchName=core Switches=rackA,rackB,$LEAF3

# Ethernet only
SwitchName=eth Nodes=viz[1-2]

# leaf3 (GUID 0x0002c90300000030)
SwitchName=$LEAF3 Nodes=n[5-6]
END
}

@test "--dry-run only prints, and a file that is right is not touched" {
    cp "$FABRICS/hand-kept.conf" t.conf
    cp "$HEALTHY" dump
    update --dry-run >planned
    grep -q '^move n3 ' planned
    cmp t.conf "$FABRICS/hand-kept.conf"
    update | diff planned -
    touch -d 2001-01-01 t.conf
    before=$(stat -c '%i %Y' t.conf)
    run -0 update
    [[ -z $output && $(stat -c '%i %Y' t.conf) == "$before" ]]
}

@test "the changes come as JSON too" {
    need jq
    fabric 'a: top n1 n2' 'b: top n3' 'top:'
    conf 'x Nodes=n[1-3]' 'r Switches=x'
    update --json | jq -e '.changes == [
        {change: "move", nodes: "n3", from: "x", to: "b-0000000000000002"},
        {change: "add", switches: "b-0000000000000002", from: null, to: "r"}]'
}

@test "the file is replaced behind its link, and keeps its mode" {
    fabric 'a: n1 n2'
    echo 'SwitchName=x Nodes=n1' >real.conf
    chmod 640 real.conf
    ln -s real.conf t.conf
    ln real.conf old.conf
    update
    [[ -L t.conf && $(stat -c %a real.conf) == 640 ]]
    is 'SwitchName=x Nodes=n[1-2]' <real.conf
    is 'SwitchName=x Nodes=n1' <old.conf
}

@test "where -i or -w gives the nodes, other hosts are not added" {
    fabric 'a: n1 n2 nas'
    printf 'NodeName=n%d CPUTot=1 State=IDLE\n' 1 2 >nodes.txt
    for option in -inodes.txt '-wn[1-2]'; do
        conf 'x Nodes=n1'
        run -0 --separate-stderr lml topology -t dump --update t.conf "$option"
        [[ $output == 'add n2 to x' && $stderr != *storage* && $stderr != *SLURM_CONF* ]]
    done
}

@test "hosts are matched in the file's spelling, with a domain or without" {
    fabric 'a: n1.ib.example.org n2.ib.example.org'
    conf 'x Nodes=n1.example.org,n2'
    run -0 update
    [[ -z $output ]]
    lml topology -t dump --check t.conf
    conf 'x Nodes=n1.example.org'
    update | grep '^add n2'
}

@test "a list keeps its spelling, but for the items that lose or gain a host" {
    fabric 'a: n01 n02 n03 g1 g2' 'b: n04 n05 n06 n07'
    b='SwitchName=b Nodes=n[05-07]\n'
    b_after='SwitchName=b Nodes=n[04-07]\n'
    becomes "SwitchName=a Nodes=g[2,1],n[01-04]\n$b" "SwitchName=a Nodes=g[2,1],n[01-03]\n$b_after"
    becomes "SwitchName=a Nodes=n04,n01,n02,g1,\n$b" "SwitchName=a Nodes=n01,n02,g1,g2,n03,\n$b_after"
    becomes "SwitchName=a Nodes=n[01,02],g[1-2]\n$b" "SwitchName=a Nodes=n[01,02],g[1-2],n03\n$b_after"
    becomes "SwitchName=a Nodes=n[01-02],g[1-2]\n$b" "SwitchName=a Nodes=n[01-03],g[1-2]\n$b_after"
    becomes "nodes = \" g[1-2] n04  n[01-03] \"\tSWITCHNAME=a\\\\#1 linkspeed=1k#c\n$b" \
        "nodes = \" g[1-2] n[01-03] \"\tSWITCHNAME=a\\\\#1 linkspeed=1k#c\n$b_after"
}

@test "continued lines keep their comments, and one that is left empty goes" {
    fabric 'a: n1 n2' 'b: n3 n4'
    a='SwitchName=a Nodes='
    b='SwitchName=b Nodes=n4\n'
    b_after='SwitchName=b Nodes=n[3-4]\n'
    becomes "${a}n1,\\\\\nn3,\\\\\nn2\n$b" "${a}n1,\\\\\nn2\n$b_after"
    becomes "${a}n1,\\\\\nn3,\\\\ # odd\nn2\n$b" "${a}n1,\\\\\n\\\\ # odd\nn2\n$b_after"
    becomes "${a}n[1-2],\\\\ # one\nn3\n$b" "${a}n[1-2] # one\n$b_after"
    becomes "${a}n[1-2],\\\\\n\nn3 # two\n$b" "${a}n[1-2]\n\n # two\n$b_after"
    becomes "${a}n[1,\\\\\n2,3]\n$b" "${a}n[1-2]\n$b_after"
}

@test "a backslash goes where it would join two entries" {
    fabric 'a: n1 n2' 'b: n3'
    for end in "\\\\" '\\\n' '\\\n\n' '\\\n \\\n'; do
        # shellcheck disable=SC2059
        printf "SwitchName=x Nodes=n[1-2]$end" >t.conf
        update
        switches | grep '[^ ]' | is 'x Nodes=n[1-2]' 'b Nodes=n3'
    done
    fabric 'a: n1 n2' 'b: n3 n4'
    becomes 'SwitchName=a Nodes=n[1-2]\\\n\\\n,n3\nSwitchName=b Nodes=n4\\\n' \
        'SwitchName=a Nodes=n[1-2]\n\nSwitchName=b Nodes=n[3-4]\\\n'
}

@test "a list in apostrophes is changed within them" {
    fabric 'a: n1 n2' 'b: n3 n4'
    becomes "SwitchName=a Nodes='n[1-3]'\nSwitchName=b Nodes='n4'\n" \
        "SwitchName=a Nodes='n[1-2]'\nSwitchName=b Nodes='n[3-4]'\n"
}

@test "a byte-order mark, line ends and bytes that are no UTF-8 stay" {
    fabric 'a: n1 n2' 'b: n3'
    for end in '\n' '\r\n' '\r'; do
        becomes "\357\273\277SwitchName=a Nodes=n1$end# caf\351" \
            "\357\273\277SwitchName=a Nodes=n[1-2]$end# caf\351$end${end}SwitchName=b-0000000000000002 Nodes=n3$end"
    done
}

@test "a switch that is left empty becomes a comment, and leaves its parents" {
    fabric 'a: n1 n2 n3'
    conf 'x Nodes=n[1-2]' $'y \\\n  Nodes=n3 # old' 'p Switches=y' 'r Switches=p,x'
    update | is 'move n3 from y to x' 'remove switches y,p, left empty'
    switches | is 'x Nodes=n[1-3]' "# y \\" '#   Nodes=n3 # old' '# p Switches=y' 'r Switches=x'
}

@test "a leaf or a whole pod moves to the right parent" {
    fabric 'a: p n1' 'b: p n2' 'c: q n3' 'd: q n4' 'p: top' 'q: top' 'top:'
    leaves=('a Nodes=n1' 'b Nodes=n2' 'c Nodes=n3' 'd Nodes=n4')
    conf "${leaves[@]}" 'x1 Switches=a,b,c' 'x2 Switches=a,b,c' 'y Switches=d'
    update | is 'move switch c from x[1-2] to y'
    switches | is "${leaves[@]}" 'x1 Switches=a,b' 'x2 Switches=a,b' 'y Switches=d,c'

    fabric 'a: p n1' 'b: p n2' 'c: q n3' 'd: r n4' 'e: s n5' 'f: s n6' 'p: u' 'q: u' 'r: v' 's: v' \
        'u: top' 'v: top' 'top:'
    conf "${leaves[@]}" 'e Nodes=n5' 'f Nodes=n6' 'p Switches=a,b' 's Switches=e,f' \
        'u Switches=p,c,s' 'v Switches=d' 'top Switches=u,v'
    update | is 'move switch s from u to v'
}

@test "a new pod gets its spine, and a root if the file joined all its leaves" {
    fabric 'a: p n1' 'b: p n2' 'c: q n3' 'd: q n4' 'p: top' 'q: top' 'top:'
    conf 'a Nodes=n1' 'b Nodes=n2' 'x Switches=a,b'
    update
    switches | tail -n 4 | is 'c Nodes=n3' 'd Nodes=n4' 'q Switches=c,d' 'top Switches=x,q'
    conf 'a Nodes=n1' 'b Nodes=n2'
    update
    switches | is 'a Nodes=n1' 'b Nodes=n2' 'c Nodes=n3' 'd Nodes=n4'
}

@test "a root that the file leaves out is not added, and one that no cable backs is kept" {
    fabric 'a: p n1' 'b: p n2' 'c: q n3' 'd: q n4' 'p: top' 'q: top' 'top:'
    conf 'a Nodes=n1' 'b Nodes=n2' 'x Switches=a,b' 'c Nodes=n3' 'y Switches=c'
    update
    switches | tail -n 2 | is 'y Switches=c,d' 'd Nodes=n4'
    cp "$FABRICS/islands-false-root.conf" t.conf
    run -0 --separate-stderr lml topology -t "$FABRICS/islands.txt" --update t.conf
    [[ -z $output && $stderr == *'switch top is kept, although no cable joins its children a,b'* ]]
}

@test "a new switch does not take a name that the file has, and an empty file is filled" {
    printf 'SwitchName=%s\n' 'a Nodes=n1' 'b Nodes=n2' 'top Switches=a,b' >dump
    conf 'b Nodes=n1' 'r Switches=b'
    update
    switches | is 'b Nodes=n1' 'r Switches=b,b-2' 'b-2 Nodes=n2'
    : >t.conf
    update
    cmp dump t.conf
}

@test "a multi-rail host that has lost an adapter keeps its place" {
    lml topology -q -t "$FABRICS/rails.txt" -o t.conf
    cp t.conf before
    run -0 lml topology -q -t "$FABRICS/rails-one-adapter-lost.txt" --update t.conf
    [[ -z $output ]]
    cmp before t.conf
}

@test "included files are read, and a change to one is refused whole" {
    fabric 'a: top n1 n2' 'b: top n3 n4' 'top:'
    echo 'SwitchName=b Nodes=n[3-4]' >more.conf
    printf '%s\n' 'SwitchName=a Nodes=n1' 'include "more.conf"' 'SwitchName=r Switches=a,b' >t.conf
    run -0 --separate-stderr lml topology -t dump --update t.conf
    [[ $output == 'add n2 to a' && $stderr == *'the files of Include are read, but never changed'* ]]
    switches | is 'a Nodes=n[1-2]' 'include "more.conf"' 'r Switches=a,b'

    fabric 'a: top n1 n2 n5' 'b: top n3 n4 n6' 'top:'
    cat t.conf more.conf >before
    refuses 'more.conf:1: switch "b" must change.*Include; nothing is changed' topology -t dump --update t.conf
    update --dry-run | is 'add n5 to a' 'add n6 to b'
    cat t.conf more.conf | cmp - before
}

@test "an incomplete scan is refused, unless --allow-partial" {
    { echo 'ibwarn: [1] _do_madrpc: recv failed: Connection timed out' && cat "$HEALTHY"; } >dump
    cp "$FABRICS/hand-kept.conf" t.conf
    refuses 'the source lacks part of the fabric' topology -t dump --update t.conf
    cmp t.conf "$FABRICS/hand-kept.conf"
    update --allow-partial | grep 'move n3'
}

# during_update COMMAND...: run COMMAND while an update of t.conf waits for its dump. Sets status.
during_update() {
    mkfifo slow-dump
    "$LML_SLURM" topology -q -t slow-dump --update t.conf >changes 2>message &
    { "$@" && cat "$HEALTHY" >&7; } 7>slow-dump
    status=0
    wait $! || status=$?
}

@test "an edit that is made during the scan is not lost" {
    cp "$FABRICS/hand-kept.conf" t.conf
    during_update sed -i '1i # rack C comes on Monday' t.conf
    [[ $status == 2 && ! -s changes ]]
    is 'lml_slurm: t.conf has changed since it was read, so nothing is written; try again' <message
    { echo '# rack C comes on Monday' && cat "$FABRICS/hand-kept.conf"; } | cmp - t.conf
}

@test "of two updates that overlap, only the one that is kept prints its changes" {
    cp "$FABRICS/hand-kept.conf" t.conf
    cp t.conf expected.conf
    lml topology -t "$HEALTHY" -w n3 --update expected.conf | is 'move n3 from rackA to rackB'
    during_update lml topology -t "$HEALTHY" -w n3 --update t.conf
    [[ $status == 2 && ! -s changes ]]
    cmp t.conf expected.conf
}

@test "a file that another update is just replacing is left to that update" {
    cp "$FABRICS/hand-kept.conf" t.conf
    run -2 python3 -c 'import fcntl, subprocess, sys
file = open("t.conf", "r+")
fcntl.lockf(file, fcntl.LOCK_EX)
sys.exit(subprocess.call(sys.argv[1:]))' "$LML_SLURM" topology -t "$HEALTHY" --update t.conf
    cmp t.conf "$FABRICS/hand-kept.conf"
}

@test "what is no topology.conf for a tree is refused, and left as it is" {
    set -- topology -t "$HEALTHY" --update t.conf
    for text in 'BlockName=b Nodes=n1' 'SwitchName=s Level=0 Nodes=n1' '- topology: t' 'NodeName=n1' \
        'SwitchName=s Nodes=n1 Switches=t' 'SwitchName=s Nodes="n1'; do
        echo "$text" >t.conf
        refuses 't.conf:1: --update takes only a topology.conf' "$@"
        is "$text" <t.conf
    done
    conf 's Switches=t'
    refuses 't.conf:1: .*"t" is undefined' "$@"
    gzip <"$FABRICS/hand-kept.conf" >t.conf
    refuses 'not plain text' "$@"
    iconv -t UTF-16 "$FABRICS/hand-kept.conf" >t.conf
    refuses 'not plain text' "$@"
    rm t.conf
    refuses 't.conf: No such file' "$@"
    mkfifo t.conf
    refuses 'not a regular file' "$@"
}

@test "options that do not go with --update are refused" {
    set -- topology -t "$HEALTHY"
    refuses '--dry-run needs --update' "$@" --dry-run
    refuses 'not standard input' "$@" --update -
    for option in --check=x --format=yaml --output=x; do
        refuses 'exclude each other' "$@" --update t.conf $option
    done
}

@test "on random fabrics and files, --check is clean afterwards and a second run changes nothing" {
    slow
    python3 "$ROOT/tests/support/check-update.py" "$LML_SLURM" 60
}
