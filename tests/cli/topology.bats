#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# "lml_slurm topology", and dumps of a fabric as a source. None of it needs libibnetdisc.
# shellcheck disable=SC2154 # bats' "run" sets stderr
load ../support/common

DATA=$ROOT/tests/data/fabric

# fabric FILE LINE...: write a dump of these cables; genfabric.py has the notation.
fabric() {
    printf '%s\n' "${@:2}" | python3 "$ROOT/tests/support/genfabric.py" - >"$1"
}

conf() {
    lml topology -q --no-comments "$@"
}

# The file without the GUIDs that genfabric.py counts off.
short() {
    conf "$@" | sed -E 's/-0{12}[0-9a-f]{4}//g'
}

# The trees without their names: a leaf is its hosts, and a parent is its children in brackets.
shape() {
    conf "$@" | python3 -c '
import sys
trees = {}
for line in sys.stdin:
    name, (key, value) = line.split()[0].split("=")[1], line.split()[1].split("=")
    below = sorted(trees.pop(child) for child in value.split(",") if key == "Switches")
    trees[name] = "(" + " ".join(below) + ")" if below else value
print(*sorted(trees.values()))'
}

# gives COMMAND...: its output is the text on standard input.
gives() {
    "$@" >actual </dev/null
    diff -u - actual
}

@test "standard output holds the file and nothing else" {
    lml topology -t "$DATA/agg.net" >out 2>err
    diff -u - out <<END
# topology.conf for topology/tree, written by lml_slurm
# Quantum Mellanox Technologies (GUID 0xb8599f0300000010)
SwitchName=sw-b8599f0300000010 Nodes=n[01-02]
# Quantum Mellanox Technologies (GUID 0xb8599f0300000020)
SwitchName=sw-b8599f0300000020 Nodes=n[03-04]
# Quantum Mellanox Technologies (GUID 0xb8599f0300000030)
SwitchName=sw-b8599f0300000030 Switches=sw-b8599f0300000010,sw-b8599f0300000020
END
    diff -u - err <<END
lml_slurm: warning: skipped on the fabric: 4 aggregation nodes
lml_slurm: 1 switch left out, having no hosts or being parallel to another: sw-b8599f0300000040
END
    grep -v '^#' out | gives conf -i "$DATA/agg.net"
}

@test "each awkward fabric gives the tree that its cabling calls for" {
    while read -r name tree; do
        echo "$tree" | gives shape -t "$DATA/$name"
    done <<END
plain.net                (n[01-02] n[03-04])
plain.full.txt           (n[01-02] n[03-04])
agg.net                  (n[01-02] n[03-04])
emptyleaf.net            (n[01-02] n[03-04])
router.net               (n[01-02] n[03-04])
router.ibnetdiscover.txt (n[01-02] n[03-04])
unnamed.net              (n[01-02] n[03-04,09])
multirail.net            (n04 n[01-03])
spinehost.net            (n[01-02] n[03-04] ufm01)
director.net             ((n01 n02) (n03 n04))
director.grouped.txt     ((n01 n02) (n03 n04))
disjoint.net             (both,n[01-02] n[03-04]) m01
b2b.net                  a,b
odd.net                  (n[01-02],$(printf 'x%.0s' {1..64}) n[03-04])
chain.net                ($(printf 'n%d\n' {0..69} | LC_ALL=C sort | paste -sd ' '))
END
}

@test "a fat tree keeps its three levels" {
    python3 "$ROOT/tests/support/genfabric.py" 450 >dump
    conf -t dump >file
    [ "$(grep -c Nodes= file)" = 23 ]
    shape -t dump -w 'n[1-21,399-450]' >actual
    [ "$(<actual)" = '((n21 n[1-20] n[399-400]) (n[401-420] n[421-440] n[441-450]))' ]
}

@test "unconnected fabrics keep their roots, and several dumps merge by GUID" {
    fabric whole 'a: top n1' 'b: top n2' 'top:' 'island: m1 m2'
    run -0 --separate-stderr lml topology -t whole
    [[ $stderr == *'2 unconnected fabrics'* ]]
    awk -v RS= -v ORS='\n\n' '{ print >(/island|m[12] mlx/ ? "second" : "first") }' whole
    echo '(n1 n2)' | gives shape -t first
    echo '(n1 n2) m[1-2]' | gives shape -t first -t second
    conf -t whole | gives conf -t second -t first -t whole
}

@test "hosts on two rails stay under one root" {
    # By GUID alone, the first leaf of one rail and the second of the other would be chosen.
    fabric dump 'a1: a n1 n2' 'b2: b n3/1 n4/1' 'a2: a n3 n4' 'b1: b n1/1 n2/1' 'a:' 'b:'
    gives short -t dump <<END
SwitchName=a1 Nodes=n[1-2]
SwitchName=a2 Nodes=n[3-4]
SwitchName=a Switches=a1,a2
END
}

@test "a leaf without hosts never gives its name to a parent" {
    fabric dump 'spare: p' 'a: p n1' 'b: p n2' 'c: q n3' 'd: q n4' 'p: core' 'q: core' 'core:'
    short -t dump | grep -x 'SwitchName=core Switches=p,q'
    fabric dump 'spare: a' 'a: b n1' 'b: n2'
    short -t dump | grep -x 'SwitchName=a-group Switches=a,b'
}

@test "cables that run sideways at two levels give two parents" {
    fabric dump 'a: b p n1' 'b: n2' 'p: q' 'q: c' 'c: n3'
    short -t dump | tail -n 2 >upper
    printf 'SwitchName=%s\n' 'a-group Switches=a,b' 'a-g2 Switches=a-group,c' | diff -u - upper
}

@test "on random fabrics each host has one home, in its own rail group, in any order of records" {
    python3 - "$ROOT/tests/support" <<'END'
import contextlib, io, json, os, random, subprocess, sys
sys.path.insert(0, sys.argv[1])
import genfabric

def convert(records):
    command = [os.environ["LML_SLURM"], "topology", "-q", "--json", "-t", "-"]
    return json.loads(subprocess.check_output(command, input="\n\n".join(records), text=True))

for seed in range(40):
    rng = random.Random(seed)
    count, hosts = rng.randint(2, 14), "abcdefghij"[:rng.randint(1, 10)]
    # Each switch is cabled to an earlier one, so there is one subnet.
    cables = {f"s{i}": [f"s{rng.randrange(i)}" for _ in range(i and rng.randint(1, 2))]
              for i in range(count)}
    for host in hosts:
        for rail in range(rng.randint(1, 2)):
            cables[f"s{rng.randrange(count)}"].append(f"{host}/{rail}")
    with contextlib.redirect_stdout(io.StringIO()) as dump:
        genfabric.write(cables)
    records = dump.getvalue().split("\n\n")
    switches = convert(records)["switches"]
    homes = [(h, s["description"]) for s in switches if "nodes" in s for h in s["nodes"].split(",")]
    children = [child for s in switches if "switches" in s for child in s["switches"].split(",")]
    assert sorted(host for host, _ in homes) == list(hosts), seed
    on = {s: {peer[0] for peer in cables[s] if "/" in peer} for s in cables}
    for host, home in homes:  # a rail group is named after one of its rails
        assert any(host in on[rail] and on[rail] & on[home] for rail in on), seed
    assert len(set(children)) == len(children) == len(switches) - 1, seed
    assert convert(rng.sample(records, len(records)))["switches"] == switches, seed
    command = [os.environ["LML_SLURM"], "topology", "-q", "-t", "-"]
    for option in "-o", "--check":  # what is generated is also right
        subprocess.run(command + [option, "t.conf"], input=dump.getvalue(), text=True, check=True)
END
}

@test "the order of records, and of dumps, plays no part" {
    for file in "$DATA"/*.net; do
        lml topology -q -t "$file" >expected
        grep -q ^SwitchName= expected
        awk -v RS= '{ text = $0 "\n\n" text } END { print text }' "$file" >reversed
        gives lml topology -q -t reversed <expected
    done
    for pair in 'a b' 'b c' 'c a'; do
        read -r x y <<<"$pair"
        printf 'Ca 2 "%s"\n[1] "%s"[2]\nCa 2 "%s"\n' "$x" "$y" "$y" >"$x"
    done
    conf -t a -t b -t c | gives conf -t c -t b -t a
}

@test "names stay when a switch is added, even one with the same description" {
    fabric dump 'a: top n1' 'b: top n2' 'top:'
    conf -t dump | grep Nodes= >before
    printf '%s\n' 'Switch 8 "S-00000000000000aa" # "a"' '[1] "S-0000000000000003"[3]' \
        '[2] "H-00000000000000ab"[1]' 'Ca 1 "H-00000000000000ab" # "n0 HCA-1"' >>dump
    conf -t dump >after
    [ "$(grep -cFxf before after)" = 2 ]
    grep -x 'SwitchName=a-00000000000000aa Nodes=n0' after
    grep '^SwitchName=top-0000000000000003 ' after
}

@test "a switch is named by the useful part of its description" {
    while IFS='|' read -r description name; do
        printf 'Switch 8 "S-00000000000000a1" # "%s"\n[1] "n1"[1]\nCa 1 "n1"\n' "$description" >dump
        echo "SwitchName=$name-00000000000000a1 Nodes=n1" | gives conf -t dump
    done <<END
MF0;leaf1:MQM8700/U1|leaf1
Voltaire 4036 # 4036-8C9E|Voltaire-4036-4036-8C9E
QLogic 12800 GUID=0x00066a00e8001310 L101|QLogic-12800
  rack.1 [top], "x"=y\\ |rack-1-top-x-y
SwitchX -  Mellanox Technologies|sw
|sw
$(printf 'y%.0s' {1..64})|$(printf 'y%.0s' {1..40})
END
}

@test "a name map names switches and adapters" {
    cat >map <<END
# GUID, then name
0xb8599f0300000010 "leaf1"
  0xB8599F0300000020	leaf2   # by the door
0xb8599f0300000010 "too late"
0xb8599f0300000030 "spine"
0xb8599f0300000040 "spine"
0x0c42a10300000090 "n05 HCA-1"
0x0c42a10300000050 "login1"
END
    gives conf -t "$DATA/unnamed.net" --node-name-map map <<END
SwitchName=leaf1 Nodes=login1,n[02,05]
SwitchName=leaf2 Nodes=n[03-04,09]
SwitchName=spine-b8599f0300000030 Switches=leaf[1-2]
END
}

@test "a bad name map is refused" {
    refuses 'nowhere: No such file' topology -t "$DATA/plain.net" --node-name-map nowhere
    for line in 0x20 '0x20 "open' '0x2g leaf' 'leaf 0x20' '0x20 ""'; do
        printf '0x10 a\n%s\n' "$line" >map
        refuses 'map:2: expected a GUID and a name' topology -t "$DATA/plain.net" --node-name-map map
    done
    refuses 'not a node name map' topology -t "$DATA/plain.net" --node-name-map "$DATA/plain.net"
}

@test "adapters match nodes with or without a domain" {
    fabric dump 'a: n1.ib.example n2 n3.example n4 nas'
    echo 'n[1-4],nas' | gives shape -t dump
    printf 'NodeName=%s CPUTot=1 State=IDLE\n' n1 n2.example n3.example n4.a n4.b >nodes
    run -0 --separate-stderr lml topology --no-comments -i nodes -t dump
    [[ $output == *' Nodes=n1,n2.example,n3.example' ]]
    [[ $stderr == *'2 hosts left out, on the fabric but not among the nodes: n4,nas'* ]]
    [[ $stderr == *'2 nodes on no switch: n4.a,n4.b'* ]]
    echo n1,n2.example | gives shape -t dump -w n1,n2.example
}

@test "--adapter keeps a storage switch from being everybody's leaf" {
    fabric dump 'a: top n1 n2' 'b: top n3 n4' 'top:' 'storage: n1/2 n2/2 n3/2 n4/2 nas/2'
    echo 'n[1-4],nas' | gives shape -t dump
    echo '(n[1-2] n[3-4])' | gives shape -t dump --adapter 'mlx5_[01]'
    echo '(n1 n[3-4])' | gives shape -t dump --adapter 'n1 mlx5_0' --adapter 'n[34] *0'
    refuses 'that --adapter matches' topology -t dump --adapter qib0
}

@test "hostile descriptions stay text in every output" {
    need dot
    need jq
    {
        printf 'Switch 8 "S-00000000000000a1" # "<a>&\033[2J\377 "Nodes=evil" \\"\n'
        printf '[%d] "H-00000000000000b%d"[1]\n' 1 1 2 2 3 3 4 4 5 5 6 6
        # shellcheck disable=SC2016 # not to be expanded, by anyone
        printf 'Ca 1 "H-00000000000000b%d" # "%s"\n' 1 'n1 <b>' 2 'n[1-99999] HCA-1' 3 'n2,n3' \
            4 '$(id)' 5 '../x' 6 '-n4'
    } >dump
    run -0 --separate-stderr lml topology -t dump
    [[ $stderr == *'5 adapters without a host name'* && $output != *$'\033'* ]]
    [[ ${#lines[@]} == 3 && ${lines[1]} == '# <a>&'*')' ]]
    [ "${lines[2]}" = 'SwitchName=a-2J-Nodes-evil-00000000000000a1 Nodes=n1' ]
    iconv -f UTF-8 -t UTF-8 <<<"$output"
    lml -i dump -o state.xml
    lmlcheck state.xml
    lml topology -t dump --json | jq -e '.switches[0].description | startswith("<a>&")'
    lml topology -t dump --format dot | dot -Tplain | grep -c '^node' | grep -x 1
}

@test "-w keeps the hosts named, under the switches that they have without it" {
    run -0 --separate-stderr lml topology --no-comments -t "$DATA/multirail.net" -w 'n[03-05]'
    [[ ${lines[0]} == *10' Nodes=n03' && ${lines[1]} == *20' Nodes=n04' && ${#lines[@]} == 3 ]]
    [[ $stderr == *'warning: 1 host of -w not found: n05'* ]]
    gives conf -i "$SAMPLE" -w 'himem[2-3]' <<END
SwitchName=leaf2 Nodes=himem[2-3]
SwitchName=spine Switches=leaf2
END
    refuses 'no switch has a host that -w names' topology -t "$DATA/plain.net" -w x
    refuses 'n\[1-' topology -t "$DATA/plain.net" -w 'n[1-'
}

@test "YAML, LML and topology.conf read back as the same switches" {
    printf '%s\n' 'SwitchName=10 Nodes=true' 'SwitchName=a\#b Nodes=n[1-2],007' \
        'SwitchName=no Switches=10,a\#b' >odd.conf
    for file in "$DATA"/*.net "$SAMPLE" odd.conf; do
        conf -i "$file" >expected
        conf -i "$file" --format yaml -o topology.yaml
        lml -q -i "$file" -o state.xml
        for copy in expected topology.yaml state.xml; do
            conf -t "$copy" | diff -u expected -
        done
    done
    gives conf -t odd.conf --format yaml <<END
---
- topology: default
  cluster_default: true
  tree:
    switches:
    - switch: a#b
      nodes: '007,n[1-2]'
    - switch: '10'
      nodes: 'true'
    - switch: 'no'
      children: '10,a#b'
END
}

@test "Graphviz is given every switch and cable" {
    need dot
    fabric dump 'a: p q p n1 n2' 'b: p q b n3' 'p:' 'q:'
    lml topology -t dump --format dot | dot -Tplain | sed -E 's/-0{15}.//g; s/"//g' >plain
    awk '$1 == "node" { print $7 } $1 == "edge" { print $2, $3 }' plain | LC_ALL=C sort >found
    printf '%s\n' 'a\nn[1-2]' 'b\nn3' p 'p a' 'p b' q 'q a' 'q b' | diff -u - found
}

@test "--check goes by which hosts share a switch, not by names" {
    fabric dump 'a: top n1 n2 n3' 'b: top n4 n5 n6 n7' 'top:'
    printf 'SwitchName=%s\n' 'b Nodes=n[1-3]' 'a Nodes=n[4-7]' 'x Switches=a,b' >right
    gives lml topology -t dump --check right </dev/null
    printf 'SwitchName=%s\n' 's1 Nodes=n[1-2],gone' 's2 Nodes=n[3-6]' >wrong
    run -1 lml topology -q -t dump --check wrong
    sort <<<"$output" | diff -u - <(cat <<END
extra gone: listed under s1, not found
miscabled n3: listed under s2, cabled to a-0000000000000001 (s1 in the file)
missing n7: not listed, cabled to b-0000000000000002 (s2 in the file)
END
    )
    run -0 lml topology -t dump --check wrong -w 'n[1-2,4-6]'
    need jq
    run -1 lml topology -q -t dump --check wrong --json
    [ "$(jq -c '[.faults[].fault] | sort' <<<"$output")" = '["extra","miscabled","missing"]' ]
}

@test "--check finds leaves that a file splits or merges" {
    fabric dump 'a: top n1 n2 n3' 'b: top n4 n5' 'top:'
    echo 'SwitchName=s Nodes=n[1-5]' >merged
    run -1 lml topology -t dump --check merged
    [[ $output == 'miscabled n[4-5]: '* && ${#lines[@]} == 1 ]]
    printf 'SwitchName=%s\n' 's1 Nodes=n[1-2]' 's2 Nodes=n3' 's3 Nodes=n[4-5]' >parted
    run -1 lml topology -q -t dump --check parted
    [[ $output == 'miscabled n3: '* && ${#lines[@]} == 1 ]]
}

@test "--check takes a multi-rail host on any of its leaves, and every generated file" {
    printf 'SwitchName=%s\n' 's1 Nodes=n[01-02]' 's2 Nodes=n[01,03-04]' >rails
    lml topology -t "$DATA/multirail.net" --check rails
    for file in "$DATA"/*.net "$SHARED"/corpus/ibnetdiscover/{netloc,topograph-ndr}*; do
        [[ -e $file ]] || continue
        conf -t "$file" -o generated
        grep -q ^SwitchName= generated
        lml topology -t "$file" --check generated
    done
}

@test "hops follow the cables, not the tree" {
    # A ring is one flat level in the tree, where all would be 3 apart.
    fabric ring 'a: b n1' 'b: c n2' 'c: d n3' 'd: e n4' 'e: f n5' 'f: a n6'
    printf 'n%s\n' '1 n2 2' '1 n4 4' '1 n6 2' '2 n4 3' '2 n6 3' '4 n6 3' >expected
    gives lml hops -i ring --pairs -w 'n[1-2,4,6]' <expected
    lml -i ring -o state.xml
    gives lml hops -i state.xml --pairs -w 'n[1-2,4,6]' <expected
    echo 'n01 n04 1' | gives lml hops -i "$DATA/multirail.net" --pairs -w n01,n04
    echo 'n01 m01 -' | gives lml hops -q -i "$DATA/disjoint.net" --pairs -w n01,m01
}

@test "a dump that shows a loss is converted only with --allow-partial" {
    {
        echo 'src/query_smp.c:195; umad (DR path slid 0; dlid 0; 0,1 Attr 0x11:0) bad status 110'
        cat "$DATA/plain.net"
    } >complaint
    head -n -7 "$DATA/plain.net" >short
    refuses 'lacks part of the fabric .umad.*--allow-partial' topology -t complaint
    run -0 --separate-stderr lml topology -t complaint --allow-partial
    [[ $stderr == *'warning: the fabric is incomplete: umad (DR path'* ]]
    [[ $output == *'# The fabric was incomplete'* ]]
    run -0 --separate-stderr lml topology -t short --allow-partial
    [[ $stderr == *'incomplete: cables lead to 1 device without a record'* ]]
    run -0 lml topology -t "$DATA/plain.net"
    [[ $output != *incomplete* && $output != *warning* ]]
}

@test "a dump that is cut short, or a snapshot of it, replaces no topology.conf" {
    lml topology -t "$DATA/healthy.txt" -o topology.conf
    cp topology.conf before
    lml -i "$DATA/cut-dump.txt" -o cut.xml
    refuses 'lacks part of the fabric' topology -t "$DATA/cut-dump.txt" -o topology.conf
    refuses 'lacks part of the fabric' topology -i cut.xml -o topology.conf
    refuses 'lacks part of the fabric' topology -t "$DATA/cut-dump.txt" --check topology.conf
    cmp topology.conf before
}

@test "what is no whole dump, or no sensible request, is refused and leaves the old file" {
    echo old >out
    printf 'Switch\t8 "S-00000000000000a1"\n[1]\t"H-000' >dump
    refuses 'dump:2: a truncated or malformed line' topology -t dump -o out
    fabric dump 'a: localhost'
    refuses 'node-name-map can give them names' topology -t dump -o out
    printf '\x2b\x83\xe7\x8f\1' >cache
    refuses 'cache: .*libibnetdisc' topology -t cache -o out
    refuses 'none of conf, yaml' topology -i "$SAMPLE" --format xml -o out
    refuses 'exclude each other' topology -i "$SAMPLE" --format yaml --json -o out
    refuses 'exclude each other' topology -i "$SAMPLE" --format dot --check "$SAMPLE" -o out
    echo 'NodeName=n1 CPUTot=1 State=IDLE' >nodes
    refuses 'the source has no switches' topology -i nodes -o out
    [ "$(<out)" = old ]
}

@test "--fabric without an adapter, or without the library, suggests a dump" {
    local cause='no InfiniBand adapter'
    [[ ${WITH_IB:-1} == 1 ]] || cause='built without libibnetdisc'
    [[ ! -e /sys/class/infiniband ]] || skip "this machine may have a real fabric"
    refuses "$cause.*-t FILE, which needs no privileges" topology --fabric
}
