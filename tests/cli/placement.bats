#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# tree, hops, route and preempt. The expected values are worked out from the cluster below.
# shellcheck disable=SC2154 # bats' "run" sets stderr
load ../support/common

# node NAME STATE CPUS_IN_USE [REASON]
node() {
    printf 'NodeName=%s CoresPerSocket=4\n   CPUAlloc=%s CPUTot=4\n' "$1" "$3"
    printf '   State=%s ThreadsPerCore=1\n   Partitions=low,high\n' "$2"
    printf '%s\n\n' "${4:+   Reason=$4 [root@2024-01-01T00:00:00]}"
}

# job ID STATE PARTITION NODE_COUNT NODES HOURS_RUN: it has, or wants, whole nodes.
job() {
    printf 'JobId=%s JobName=x\n   UserId=u%s(1000) GroupId=g(100)\n' "$1" "$1"
    printf '   JobState=%s Reason=None\n   RunTime=0%s:00:00 TimeLimit=1-00:00:00\n' "$2" "$6"
    printf '   StartTime=2024-01-01T0%s:00:00\n   Partition=%s\n' "$((9 - $6))" "$3"
    printf '   NodeList=%s\n   NumNodes=%s NumCPUs=%s\n   WorkDir=/\n\n' "$5" "$4" "$(($4 * 4))"
}

setup_file() {
    export CLUSTER=$BATS_FILE_TMPDIR/cluster.txt
    {
        for name in n{1..6} n10; do node "$name" ALLOCATED 4; done
        node n7 DOWN 0 $'fan \e[2J\a'
        node n8 IDLE+DRAIN 0 disk
        node n9 IDLE 0
        job 1 RUNNING low 2 'n[1-2]' 5
        job 2 RUNNING low 4 'n[3-4,6,10]' 1
        job 3 RUNNING high 1 n5 2
        job 4 PENDING high 2 '' 0
        printf 'PartitionName=%s\n   Nodes=n[1-10]\n   PriorityTier=%s PreemptMode=CANCEL\n\n' \
            low 1 high 2
        printf 'SwitchName=%s\n' 'z Nodes=n[1-3]' 'b Nodes=n[4-6]' 'c Nodes=n[7-8,10]' \
            'top Switches=z,b,c' 'island Nodes=n9'
    } >"$CLUSTER"
}

# prints ARG... <<<WANTED: the output on that cluster, with runs of blanks as one.
prints() {
    LC_ALL=C lml "$@" -i "$CLUSTER" >got
    diff - <(tr -s ' ' <got)
}

# json FILTER ARG...
json() {
    lml "${@:2}" -i "$CLUSTER" --json | jq -c "$1"
}

# on_terminal COLUMNS ARG...
on_terminal() {
    watched 2 script -qec "stty cols $1 rows 24; $(printf '%q ' "$LML_SLURM" "${@:2}")" /dev/null </dev/null |
        tr -d '\r'
}

# scontrol needs a configuration even for host lists, but contacts nobody for them.
scontrol_show() {
    printf 'ClusterName=t\nSlurmctldHost=localhost(127.0.0.1)\nSlurmctldPort=1\n' >slurm.conf
    SLURM_CONF=$PWD/slurm.conf scontrol show "$@"
}

@test "tree adds up each switch, in display order" {
    prints tree <<'END'
SWITCH USAGE CPU USED FREE NODES IDLE DOWN DRAIN NODELIST
top ########.. 78% 28 0 9 0 1 1
|-z ########## 100% 12 0 3 0 0 0 n[1-3]
|-b ########## 100% 12 0 3 0 0 0 n[4-6]
`-c ###....... 33% 4 0 3 0 1 1 n[7-8,10]
island .......... 0% 0 4 1 1 0 0 n9
END
    [[ $(json '[.switches[] | .name, .switches[].name]' tree --switch-order name) == \
        '["island","top","b","c","z"]' ]]
}

@test "tree --long adds a line for each node, with no control character" {
    prints tree -w 'n[8-10]' --long <<'END'
SWITCH USAGE CPU USED FREE NODES IDLE DOWN DRAIN NODELIST
top #####..... 50% 4 0 2 0 0 1
`-c #####..... 50% 4 0 2 0 0 1 n[8,10]
island .......... 0% 0 4 1 1 0 0 n9

NODE INDEX SWITCH STATE CPUS JOBS(REASON)
n8 7 c IDLE+DRAIN 0/4 (disk)
n10 8 c ALLOCATED 4/4 2
n9 9 island IDLE 0/4

Lowest common switch: none
Leaves spanned: 2 (the fewest that could hold 3 nodes: 1)
END
    for locale in C C.UTF-8; do
        LC_ALL=$locale run -0 lml tree --long -i "$CLUSTER"
        [[ $output == *'(fan '*'[2J'* && ${output//$'\n'/} != *[[:cntrl:]]* ]]
    done
}

@test "tree -j shows only the job's switches, and how scattered it is" {
    prints tree -j 2 <<'END'
SWITCH NODES CPUS NODELIST
top 4 16
|-z 1 4 n3
|-b 2 8 n[4,6]
`-c 1 4 n10

Lowest common switch: top
Leaves spanned: 3 (the fewest that could hold 4 nodes: 2)
END
    [[ $(json '[.jobs, .common_switch, .leaves, .fewest_leaves, .switches[0].cpus.job]' tree -j 1) == \
        '[["1"],"z",1,1,8]' ]]
}

@test "tree --jobs lists the running jobs, most scattered first" {
    prints tree --jobs <<'END'
JOB USER NODES LEAVES FEWEST COMMON NODELIST
2 u2 4 3 2 top n[3-4,6,10]
1 u1 2 1 1 z n[1-2]
3 u3 1 1 1 b n5
END
    [[ $(json '[.jobs[] | .job, .leaves]' tree --jobs -w 'n[5-6]') == '["2",3,"3",1]' ]]
}

@test "tree's JSON has the counts, and with --long the nodes" {
    [[ $(json '.switches[0].switches[2] | [(.cpus | {total, used, free}), .nodes, .nodelist]' tree) == \
        '[{"total":12,"used":4,"free":0},{"total":3,"idle":0,"down":1,"drained":1},"n[7-8,10]"]' ]]
    [[ $(json '.switches[0].switches[2].hosts[1:] | map([.name, .index, .reason, .jobs])' tree -l) == \
        '[["n8",7,"disk",[]],["n10",8,null,["2"]]]' ]]
}

@test "the sample's totals are those of its node records" {
    used=$(grep -o 'CPUAlloc=[0-9]*' "$SAMPLE" | awk -F= '{ sum += $2 } END { print sum }')
    gpus=$(sed -n 's/^ *AllocTRES=.*gres.gpu=//p' "$SAMPLE" | awk '{ sum += $1 } END { print sum }')
    [[ $(lml tree -i "$SAMPLE" --json | jq -c '.switches[0] | [.cpus.used, .gpus.used]') == "[$used,$gpus]" ]]
}

@test "-j takes an array, a heterogeneous job, or a part of either" {
    for pair in 4115=node14,node15,node34 4115_4=node15 4110=gpu-a100-07,node11,node12 4110+1=gpu-a100-07; do
        [[ $(lml hops -i "$SAMPLE" -j "${pair%=*}" --json | jq -r '[.nodes[].name] | join(",")') == "${pair#*=}" ]]
    done
    refuses 'job 4115_9 is PENDING and has no nodes yet' hops -i "$SAMPLE" -j 4115_9
}

@test "an unknown job or host, or a job without nodes, gets one clear line" {
    for command in tree hops route; do
        refuses 'unknown job "99"' "$command" -i "$CLUSTER" -j 99
        refuses 'unknown host "n11"' "$command" -i "$CLUSTER" -w 'n[10-11]'
        refuses 'bad host list' "$command" -i "$CLUSTER" -w 'n[1-'
        refuses 'job 4 is PENDING and has no nodes yet' "$command" -i "$CLUSTER" -j 4
    done
}

@test "colour goes to a terminal only, and not under NO_COLOR" {
    need script
    export TERM=xterm
    unset NO_COLOR
    [[ $(on_terminal 80 tree -i "$CLUSTER") == *$'\e[31m'* ]]
    [[ $(NO_COLOR=1 on_terminal 80 tree -i "$CLUSTER") =~ ^SWITCH[^$'\e']*$ ]]
    [[ $(TERM=dumb on_terminal 80 tree -i "$CLUSTER") =~ ^SWITCH[^$'\e']*$ ]]
    [[ $(lml tree -i "$CLUSTER") =~ ^SWITCH[^$'\e']*$ ]]
    on_terminal 80 tree -i "$CLUSTER" -o file
    [[ $(<file) =~ ^SWITCH[^$'\e']*$ ]]
}

@test "lines and bars are drawn in ASCII outside UTF-8 locales" {
    LC_ALL=C.UTF-8 lml tree -i "$CLUSTER" | grep '├─z .*██████████'
    LC_ALL=C lml tree --long -i "$CLUSTER" >out
    LC_ALL=C run -1 grep '[^ -~]' out
}

@test "the sample's reports fit 80 columns" {
    need script
    for args in tree 'tree --long' 'tree --jobs' hops route 'preempt -j 4128' 'preempt -N 30 -p urgent'; do
        read -ra words <<<"$args"
        NO_COLOR=1 LC_ALL=C on_terminal 80 "${words[@]}" -i "$SAMPLE" >out
        [[ -s out && $(grep -v '^  sbatch ' out | wc -L) -le 80 ]] # a command is never wrapped
    done
    NO_COLOR=1 LC_ALL=C on_terminal 80 tree -i "$SAMPLE" | grep -F '###' | grep -F 'gpu-a100-[01-12]'
}

@test "a long list wraps after commas on a terminal, and stays one line in a pipe" {
    need script
    list="n[$(seq -s, 1 2 399)]"
    echo "SwitchName=s Nodes=$list" >topology.conf
    COLUMNS=40 lml tree -i topology.conf | grep -F " $list"
    NO_COLOR=1 LC_ALL=C on_terminal 80 tree -i topology.conf | sed 1d >out
    [[ $(wc -L <out) -le 80 && $(grep -vc ',$' out) == 1 ]]
    [[ $(awk '{ printf "%s", $NF }' out) == "$list" ]]
}

@test "hops gives each node's path, and a code within the chosen nodes" {
    prints hops -w 'n[1-2,4,10]' <<'END'
NODE SWITCHES CODE
n1 top/z 0.0
n2 top/z 0.1
n4 top/b 1.0
n10 top/c 2.0
END
    [[ $(json .nodes hops -w n10) == '[{"name":"n10","index":8,"path":"top/c","code":"0.0"}]' ]]
}

@test "hops --pairs and --matrix count switches, and mark what is unconnected" {
    prints hops -w 'n[2-4,9]' --pairs < <(printf '%s\n' 'n2 n3 1' 'n2 n4 3' 'n2 n9 -' 'n3 n4 3' 'n3 n9 -' 'n4 n9 -')
    prints hops -w 'n[3-4,9]' --matrix < <(printf '%s\n' node,n3,n4,n9 n3,0,3,- n4,3,0,- n9,-,-,0)
    [[ $(json .pairs hops -w 'n[3-4,9]' --pairs) == '[["n3","n4",3],["n3","n9",null],["n4","n9",null]]' ]]
    [[ $(json .pairs hops -w n1 --pairs) == '[]' ]]
    [[ $(json . hops -w 'n[3,9]' --matrix) == '{"nodes":["n3","n9"],"matrix":[[0,null],[null,0]]}' ]]
}

@test "pairs and the matrix are streamed" {
    echo 'SwitchName=s Nodes=n[1-200000]' >topology.conf
    [[ $(lml hops -i topology.conf --pairs | head -n 1) == 'n1 n2 1' ]]
    [[ $(lml hops -i topology.conf --matrix | head -c 10) == node,n1,n2 ]]
    refuses 'No space left' hops -i topology.conf --pairs -o /dev/full
}

@test "inside a job, hops and route default to its nodes" {
    SLURM_JOB_ID=1 prints hops --pairs <<<'n1 n2 1'
    SLURM_JOB_ID=77 SLURM_JOB_NODELIST='n[3-4]' prints hops --pairs <<<'n3 n4 3'
    SLURM_JOB_ID=3 prints route --parents <<<'n5 -'
    SLURM_JOB_ID=3 prints route --parents -w n1 <<<'n1 -'
}

@test "inside a job, a file of another cluster is taken whole" {
    for variable in SLURM_JOB_ID=77 'SLURM_JOB_NODELIST=n1,elsewhere[1-2]'; do
        for command in hops route; do
            lml $command -i "$CLUSTER" >expected
            grep -qw n10 expected
            watched 1 env "$variable" "$LML_SLURM" $command -i "$CLUSTER" 2>said | cmp - expected
            grep -q 'taking all nodes' said
        done
    done
}

@test "without a topology, tree has one line and hops says why it has no distances" {
    grep -v ^SwitchName "$CLUSTER" >flat.txt
    [[ $(lml tree -i flat.txt --json | jq -c '.switches | map(.nodelist)') == '["n[1-10]"]' ]]
    run -0 --separate-stderr lml hops -i flat.txt -j 1 --pairs
    [[ $output == 'n1 n2 -' && $stderr == *'no switches'* ]]
}

@test "route draws the cut of the release that it is given" {
    prints route -w 'n[1-5]' --width 3 --slurm-version 23.02 <<'END'
NODE BELOW
(sender) 5
|-n1 3
| |-n2 0
| |-n3 0
| `-n4 0
`-n5 0

Width 3, greedy cut, depth 2
END
    prints route -w 'n[1-5]' --width 3 --parents < <(printf '%s\n' 'n1 -' 'n2 n1' 'n3 -' 'n4 n3' 'n5 -')
    prints route -w 'n[1-5]' --width 3 --inner <<<'n[1,3]'
    prints route -w 'n[1-5]' --inner </dev/null
}

@test "route goes by switch, from a client, or in reverse" {
    [[ $(json '[.by_switch, .inner, [.nodes[].parent]]' route -j 2 --by-switch) == \
        '[true,"n4",[null,null,"n4",null]]' ]]
    prints route -j 2 --by-switch --from-client --width 2 --inner <<<'n[3,6]'
    prints route -w 'n[1-9]' --reverse --inner <<<'n[1-2]'
}

@test "route takes the cluster's own width and release" {
    [[ $(lml route -i "$SAMPLE" -j 4104 --json | jq -c '[.width, .cut, .inner]') == '[4,"greedy","node17"]' ]]
}

@test "route refuses what makes no sense" {
    refuses 'width' route -i "$CLUSTER" --width 0
    refuses '"new" is not a release' route -i "$CLUSTER" --slurm-version new
    refuses 'exclude each other' route -i "$CLUSTER" --inner --parents
    grep -v ^SwitchName "$CLUSTER" >flat.txt
    refuses 'no switches' route -i flat.txt --by-switch
    echo 'SwitchName=s Nodes=n[1-600]' >topology.conf
    refuses 'too deep to draw' route -i topology.conf --width 1
}

# Runs of hosts with mixed stems and padding.
random_list() {
    local stem padding first list=
    for stem in n N r2n r10n r010n a- 'r[1-2]x'; do
        for padding in 000 00 ''; do
            first=$((RANDOM % 12 + 1))
            ((RANDOM % 3)) || list+=$(printf ',%s[%0*d-%0*d]' "$stem" ${#padding} $first ${#padding} $((first + RANDOM % 4)))
        done
    done
    echo "login$list"
}

@test "host lists are read and written as scontrol reads them" {
    slow
    need scontrol
    RANDOM=1
    for _ in {1..20}; do
        random_list >list
        echo "SwitchName=s Nodes=$(<list)" >topology.conf
        scontrol_show hostnames "$(<list)" | sort -u >wanted
        lml route -i topology.conf --parents | cut -d' ' -f1 | sort | diff wanted -
        ours=$(lml tree -i topology.conf --json | jq -r '.switches[0].nodelist')
        scontrol_show hostnames "$ours" | sort | diff wanted -
    done
}

@test "inside a job, a hostfile never has other nodes in place of the job's" {
    SLURM_JOB_NODELIST='n1,new1' refuses 'SLURM_JOB_NODELIST.*new1' hops --hostfile -i "$CLUSTER"
    SLURM_JOB_ID=77 refuses 'SLURM_JOB_ID.*77' hops --hostfile -i "$CLUSTER"
}

@test "route refuses what has no effect on the tree of step completion" {
    for option in --width=3 --by-switch --from-client; do
        refuses "--reverse and ${option%=*} exclude" route -i "$CLUSTER" --reverse $option
    done
}

@test "route sorts hosts as scontrol does" {
    need scontrol
    for list in n001,n01,n09,n1,n2,n9,n10 'n[08-09],n8,n[10-11]' 'n[098-099],n[98-101]' a1,Z1,n,n1,N2,n-1,n_1 \
        'r10n1,r2n[9-10],r010n1,r01n1,r1n1,r1n,r1'; do
        echo "SwitchName=s Nodes=$list" >topology.conf
        scontrol_show hostnames "$(scontrol_show hostlistsorted "$list")" >wanted
        lml route -i topology.conf --parents | cut -d' ' -f1 | diff wanted -
    done
}

@test "preempt ranks by victims, then by the lower switch, then by the CPU time lost" {
    prints preempt -j 4 <<'END'
SWITCH VICTIMS LOST-CPU-H BEST NODES JOBS
b 1 16.0 proven n[4,6] 2
z 1 40.0 proven n[1-2] 1
top 1 16.0 proven n[3-4] 2

This is a proposal, not a forecast: Slurm's own choice ignores the switches.
To act on the first row, hold the job to its nodes:
 scontrol update JobId=4 ReqNodeList='n[4,6]'
END
    [[ $(json '.options | map([.switch, .nodes, .victims, .proven])' preempt -N 5 -p high) == \
        '[["top","n[1-4,6]",["1","2"],true]]' ]]
    [[ $(json '.options[0] | [.switch, .victims]' preempt -N 1 -p high) == '["island",[]]' ]]
}

@test "preempt's action makes the changes that were asked about" {
    [[ $(json .action preempt -j 4 --time 90 --qos urgent) == \
        *'JobId=4 QOS=urgent TimeLimit=01:30:00 ReqNodeList='* ]]
}

@test "preempt exits 1 when only unconnected or untouchable nodes would make it fit" {
    run -1 lml preempt -i "$CLUSTER" -N 7 -p high
    [[ $output == 'Nothing fits: no switch has 7 usable nodes'* ]]
    run -1 lml preempt -i "$CLUSTER" -j 4 -p low --json
    [[ $(jq -c .options <<<"$output") == '[]' ]]
}

@test "preempt says when its budget ran out" {
    [[ $(json '.options | map([.victims, .proven])' preempt -N 5 -p high --budget 1) == '[[["1","2"],false]]' ]]
    lml preempt -i "$CLUSTER" -N 5 -p high --budget 1 | grep -w unproven
}

@test "the budget goes where it is needed to prove every leaf of a crowded cluster" {
    python3 "$ROOT/tests/support/gencluster.py" 1000 5000 >crowded.txt
    [[ $(lml preempt -i crowded.txt -N 8 -p high --budget 4000000 --json |
        jq -c '.options | map(select(.level == 0).proven) | unique') == '[true]' ]]
}

@test "preempt says when hidden jobs or options that it does not model make it incomplete" {
    sed -e '/^JobId=1 /,/^$/d' -e '/NumNodes=/a\   Contiguous=1' "$CLUSTER" >hidden.txt
    run -0 lml preempt -i hidden.txt -j 4
    [[ $output == *'Incomplete: hidden jobs are on 2 nodes'* && $output == *'Incomplete: '*'--contiguous'* ]]
    [[ $output != *'n[1-2]'* && $output != *' proven'* ]]
    lml tree --long -i hidden.txt | grep -E '^n1 .* hidden$'
}

# info OID KEY VALUE...
info() {
    printf '<info oid="%s" type="short">%s</info>\n' "$1" "$(printf '<data key="%s" value="%s"/>' "${@:2}")"
}

@test "preempt --qos chooses whose rights to go by" {
    # Listings have no QOS records, so this is a snapshot.
    {
        echo '<lml:lgui xmlns:lml="http://eclipse.org/ptp/lml" version="1.1"><objects>'
        printf '<object id="%s" type="%s"/>\n' sys system n-n1 node j1 job q-fast queue q-normal queue
        echo '</objects><information>'
        info sys generator lml_slurm format 1 preempt_type qos preempt_mode CANCEL
        info n-n1 node n1 state UNKNOWN cpus 1 partitions all
        info j1 id 1 state RUNNING qos normal nodelist n1 alloc n1/x1/
        info q-fast qos fast preempts normal
        info q-normal qos normal
        echo '</information></lml:lgui>'
    } >qos.xml
    [[ $(lml preempt -i qos.xml -N 1 -p all --qos fast --json | jq -c '.options[0].victims') == '["1"]' ]]
    run -1 lml preempt -i qos.xml -N 1 -p all
    refuses 'unknown QOS "gold"' preempt -i qos.xml -N 1 -p all --qos gold
}

@test "preempt refuses what it cannot answer" {
    refuses 'name a pending job' preempt -i "$CLUSTER"
    refuses 'none is the default; give one with -p' preempt -i "$CLUSTER" -N 2
    refuses 'job 1 is RUNNING, not pending' preempt -i "$CLUSTER" -j 1
    refuses 'unknown job "99"' preempt -i "$CLUSTER" -j 99
    refuses 'unknown partition "gold"' preempt -i "$CLUSTER" -N 2 -p gold
    refuses 'nodes|-N' preempt -i "$CLUSTER" -N 0 -p high
}
