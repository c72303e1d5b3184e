#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What is used, free, stranded, unavailable and unknown. The right values follow from Slurm's rules.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load ../support/records

CASES=$ROOT/tests/data/count

# parts FILTER ARG...: those parts of the whole cluster's amounts that are not 0, as PART=COUNT.
# The snapshot of the input must give the same.
parts() {
    local filter=".switches[0]$1"' | del(.total, .types) | to_entries
        | map(select(.value > 0) | "\(.key)=\(.value)") | join(" ")'
    need jq
    lml -q "${@:2}" -o parts.xml
    lml tree --json -q -i parts.xml | jq -r "$filter" >of-snapshot
    lml tree --json -q "${@:2}" | jq -r "$filter" >direct
    cmp direct of-snapshot >&2 && cat direct
}

# node ATTRIBUTES: a node of 8 CPUs and 8,000 MiB. The first of two equal keys counts.
node() {
    echo "NodeName=n1 $* CPUAlloc=2 CPUTot=8 RealMemory=8000 AllocMem=1000 State=MIXED"
}

# job ID STATE [ATTRIBUTES]: a job of 2 CPUs on that node.
job() {
    echo "JobId=$1 JobState=$2 ${*:3} NodeList=n1 NumNodes=1 NumCPUs=2"
}

@test "GPUs without a type count by their number" {
    parts .gpus -i "$CASES/untyped-gpus.txt" | is 'used=5 free=7'
}

@test "GRES are read in every spelling" {
    while read -r gres used expected; do
        node "Gres=$gres GresUsed=$used" >in.txt
        parts .gpus -i in.txt | is "$expected"
    done <<'END'
gpu:4(S:0-1)                 gpu:(null):3(IDX:0-2)                     used=3 free=1
gpu:4                        gpu:3(IDX:0-1,3)                          used=3 free=1
gpu:2080:4                   gpu:2080:1(IDX:0)                         used=1 free=3
gpu:1g.10gb:7,gpu:a100:1     gpu:1g.10gb:2(IDX:1-2),gpu:a100:1(IDX:0)  used=3 free=5
gpu:a100:2(S:0),gpu:a100:2(S:1) gpu:a100:0(IDX:N/A)                    free=4
gpu:a100:no_consume:4        gpu:a100:0                                free=4
nic:2,gpu:4,scratch:2T       nic:1,gpu:1,scratch:1024                  used=1 free=3
END
    records 'node gres hidden_gres' -i in.txt | is 'n1|gpu:4,nic:2,scratch:2199023255552|gpu:1,nic:1,scratch:1024'
}

@test "a GPU of which a shard or an MPS share is held is used" {
    parts .gpus -i "$CASES/shards.txt" | is 'used=1 free=1'
    node Gres=gpu:4,mps:400 'GresUsed=gpu:1(IDX:0),mps:150(0/100,100/100,50/100,0/100)' >in.txt
    parts .gpus -i in.txt | is 'used=3 free=1'

    # Slurm 26.05 has a dash for the shards of a GPU that is held whole.
    node Gres=gpu:3,shard:12 'GresUsed=gpu:1(IDX:0),shard:3(-/4,3/4,0/4)' >in.txt
    parts .gpus -i in.txt | is 'used=2 free=1'

    # Two jobs on one GPU, as their own records tell it.
    {
        node CPUAlloc=4 Gres=gpu:a100:2,shard:a100:8
        job 1 RUNNING 'Nodes=n1 CPU_IDs=0-1 Mem=500 GRES=shard:a100:1(0/4,1/4)'
        job 2 RUNNING 'Nodes=n1 CPU_IDs=2-3 Mem=500 GRES=shard:2(IDX:1)'
    } >in.txt
    parts .gpus -i in.txt | is 'used=1 free=1'
}

@test "shares on GPUs that nothing names leave those unknown" {
    node Gres=gpu:2,shard:8 GresUsed=gpu:0,shard:3 >in.txt
    parts .gpus -i in.txt | is 'unknown=2'
    node Gres=gpu:2,shard:8 CfgTRES=cpu=8,gres/gpu=2 AllocTRES=cpu=2,gres/gpu=1 >in.txt
    parts .gpus -i in.txt | is 'used=1 unknown=1'
}

@test "GPUs are unknown where neither the node nor its jobs tell of them" {
    parts .gpus -i "$CASES/gpu-use-unknown.txt" | is 'free=4 unknown=4'
    node Gres=gpu:4 CfgTRES=cpu=8,gres/gpu=4 AllocTRES=cpu=2 >accounted.txt
    parts .gpus -i accounted.txt | is 'free=4'

    node Gres=gpu:4 >node.txt
    for asked in TresPerNode=gres:gpu:3 TresPerJob=gres/gpu:3 TresPerTask=cpu=1,gres/gpu=1 \
        TresPerSocket=gres/gpu:3; do
        echo "$(job 1 RUNNING NumTasks=3) Command=a $asked" >job.txt
        parts .gpus -i node.txt -i job.txt | is 'used=3 free=1'
    done

    # Which of its two nodes has how many?
    sed s/n1/n2/ node.txt >other.txt
    echo 'JobId=1 JobState=RUNNING NodeList=n[1-2] NumNodes=2 NumCPUs=4 Command=a TresPerJob=gres/gpu:4' >job.txt
    parts .gpus -i node.txt -i other.txt -i job.txt | is 'used=4 unknown=4'
}

@test "nodes that only a topology names are not idle, and nothing of them is free" {
    echo 'SwitchName=s Nodes=n[1-3]' >in.txt
    parts .cpus -i in.txt | is 'unknown=3'
    parts .nodes -i in.txt | is ''
}

@test "CPUs and memory set aside for the system are unavailable" {
    parts .cpus -i "$CASES/core-spec.txt" | is 'used=14 unavailable=2'
    node Sockets=1 CoresPerSocket=4 ThreadsPerCore=2 CoreSpecCount=1 MemSpecLimit=500 >in.txt
    parts .cpus -i in.txt | is 'used=2 free=4 unavailable=2'
    parts .memory -i in.txt | is 'used=1000 free=6500 unavailable=500'
}

@test "what is idle on a node without a CPU or memory left is stranded" {
    parts .cpus -i "$CASES/stranded.txt" | is 'used=18 free=16 stranded=14'
    parts .gpus.types.a100 -i "$CASES/stranded.txt" | is 'used=2 free=2 stranded=6'
    parts '.gpus.types["1g.10gb"]' -i "$CASES/stranded.txt" | is 'free=14'
    parts .memory -i "$CASES/stranded.txt" | is 'used=65000 free=64000 stranded=63000'
}

@test "less memory than DefMemPerCPU strands a node, unless one of its partitions gives less" {
    printf 'Configuration data as of now\nDefMemPerCPU = 1000\nSelectTypeParameters = CR_CORE_MEMORY\n' >config
    node AllocMem=7000 Partitions=a,b >enough.txt
    node AllocMem=7001 Partitions=a,b >short.txt
    echo 'PartitionName=b State=UP DefMemPerCPU=999' >frugal.txt
    parts .cpus -i config -i enough.txt | is 'used=2 free=6'
    parts .cpus -i config -i short.txt | is 'used=2 stranded=6'
    parts .cpus -i config -i short.txt -i frugal.txt | is 'used=2 free=6'
    sed -i s/_MEMORY// config
    parts .cpus -i config -i short.txt | is 'used=2 free=6'
}

@test "a node that is completing or blocked is not idle, and takes no job" {
    parts .nodes -i "$CASES/not-idle.txt" | is 'idle=1'
    parts .cpus -i "$CASES/not-idle.txt" | is 'free=16 unavailable=32'
}

@test "in PTP's picture only what is free is white" {
    picture() {
        lml driver -q -i "$CASES/$1.txt" <"$ROOT/tests/data/requests/01-first-poll.xml" >answer.xml
        lmlcheck answer.xml >&2 || return
        lmlcheck --nodes answer.xml | tr -s ' '
    }
    picture stranded | is '0 g1 cores 0-15=j1 gpus 0-0=j1 1-3=stranded' \
        '1 g2 cores 0-1=j2 2-15=stranded gpus 0-0=j2 1-3=stranded' '2 g3 cores 0-15=empty gpus 0-15=empty'
    picture core-spec | is '0 n1 cores 0-13=j1 14-15=unavailable'
    picture gpu-use-unknown |
        is '0 g1 cores 0-7=busy 8-15=empty gpus 0-3=unknown' '1 g2 cores 0-15=empty gpus 0-3=empty'
    picture not-idle |
        is '0 n1 cores 0-15=unavailable' '1 n2 cores 0-15=unavailable' '2 n3 cores 0-15=empty'
}

@test "a completing job is shown where the node still counts it, and only there" {
    lml tree --long -i "$CASES/completing.txt" | grep -E '^n1 .* 8/16 1$'
    sed s/CPUAlloc=8/CPUAlloc=0/ "$CASES/completing.txt" | lml tree --long -i - | grep -E '^n1 .* 0/16 *$'
}

@test "a suspended job keeps its GPUs and memory, and no CPUs" {
    for detail in 'Nodes=n1 CPU_IDs=0-1 Mem=1000 GRES=gpu:3(IDX:0-2)' AllocTRES=mem=1000M,gres/gpu=3; do
        { node CPUAlloc=0 Gres=gpu:4 GresUsed=gpu:3 && job 1 SUSPENDED "$detail"; } >in.txt
        parts .gpus -i in.txt | is 'used=3 free=1'
        parts .cpus -i in.txt | is 'free=8'
        records 'node hidden_gpus hidden_memory' -i in.txt | is 'n1|-|-'
        lml tree --long -i in.txt | grep -E '^n1 .* 3/4 1$'
    done
}

@test "a job spans the fewest leaves that cover it" {
    lml tree --jobs -i "$CASES/two-leaves.txt" | grep -E '^1 +user1 +2 +1 +1 b '
}

@test "a snapshot of nodes with a listing of jobs is the same as both listings" {
    awk -v RS= -v ORS='\n\n' '{ print >(/^JobId/ ? "jobs.txt" : "rest.txt") }' "$SAMPLE"
    lml -i rest.txt -o rest.xml
    grep -q hidden_gres rest.xml
    lml -i "$SAMPLE" -o whole.xml
    lml -i rest.xml -i jobs.txt | cmp - whole.xml
    lml -q -i whole.xml -i jobs.txt | cmp - whole.xml
}

@test "format 1 knows nothing of the memory of jobs, and that is not taken as free" {
    need jq
    lml tree --long --json -q -i "$ROOT/tests/data/release-1.0.0/cluster.xml.gz" >out.json
    jq -e '[.. | .hosts? // empty | .[] | select(.cpus.used > 0 and .memory.total > 0) | .memory]
        | length > 0 and all(.used + .free + .stranded == 0) and any(.unknown > 0)' out.json
}

@test "tree --gpus has each leaf and type, and the most that one node can give" {
    { cat "$CASES/stranded.txt" && printf 'SwitchName=a Nodes=g[1-2]\nSwitchName=b Nodes=g3\n'; } >in.txt
    lml tree --gpus -i in.txt | tr -s ' ' | is \
        'SWITCH TYPE FREE ONE-NODE STRANDED USED UNAVAIL TOTAL FREE-ON' \
        'a a100 0 0 6 2 0 8 -' 'b 1g.10gb 14 14 0 0 0 14 g3' 'b a100 2 2 0 0 0 2 g3'
    need jq
    lml tree --gpus --json -i "$CASES/untyped-gpus.txt" | jq -c '.gpus[] | [.type, .free, .most_on_one_node]' |
        is '["untyped",7,4]'
    lml tree --gpus -i "$CASES/gpu-use-unknown.txt" | grep -w UNKNOWN
    refuses '--gpus and --jobs' tree --gpus --jobs -i in.txt
}

@test "only on a terminal, tree heads its second FREE otherwise and tells of the other GPUs" {
    need script
    lml tree -i "$CASES/stranded.txt" >pipe
    [[ $(wc -l <pipe) == 2 && $(head -n 1 pipe) == *' GPU-USED FREE '* ]]
    watched 2 script -qec "stty cols 100; '$LML_SLURM' tree -i '$CASES/stranded.txt'" /dev/null >screen
    grep ' GPU-USED GPU-FREE ' screen
    grep '^6 more GPUs are stranded' screen
    watched 2 script -qec "'$LML_SLURM' tree -i '$CASES/gpu-use-unknown.txt'" /dev/null | grep '^The use of 4 GPUs is unknown'
}

@test "without nodes, what the jobs hold is in use: memory, types of GPU and other GRES" {
    parts .memory -i "$CASES/jobs-only-memory.txt" | is used=4000
    echo 'JobId=1 JobState=RUNNING NodeList=n[1-2] NumNodes=2 NumCPUs=2' \
        'AllocTRES=cpu=2,mem=200G,gres/gpu=4,gres/gpu:a100=4' >counted.txt
    parts .memory -i counted.txt | is used=204800
    parts .gpus.types.a100 -i counted.txt | is used=4
    for job in '1 gpu:a100:1(IDX:0),nic:1' '2 gpu:v100:1(IDX:2),nic:2' '3 shard:v100:2(0/4,0/4,0/4,2/4)'; do
        echo "JobId=${job% *} JobState=RUNNING NodeList=n1 NumNodes=1 NumCPUs=1" \
            "Nodes=n1 CPU_IDs=${job% *} Mem=100 GRES=${job#* }"
    done >numbered.txt
    parts .memory -i numbered.txt | is used=300
    parts .gpus -i numbered.txt | is 'used=3 unknown=1'
    records 'node gres' -i numbered.txt | is 'n1|gpu:1,gpu:a100:1,gpu:v100:2,nic:3,shard:v100:2'
}

@test "GPUs that may be held in MPS shares are unknown, unless the site accounts for those" {
    parts .gpus -i "$CASES/mps-without-d.txt" | is 'used=1 unknown=3'
    sed '/CfgTRES/s/$/,gres\/mps=400/' "$CASES/mps-without-d.txt" >accounted.txt
    parts .gpus -i accounted.txt | is 'used=1 free=3'
    # shellcheck disable=SC2016 # the backquotes are Markdown's
    grep 'Nodes without `-d`.*`mps`.*unknown' "$ROOT/doc/inputs.md"
}

@test "a type of GPU that is called untyped counts with those that have none" {
    printf 'NodeName=%s CPUTot=4 CPUAlloc=0 State=IDLE Gres=%s\n' n1 gpu:untyped:1 n2 gpu:2 \
        n3 gpu:1,gpu:a100:1,gpu:untyped:2 >in.txt
    parts .gpus.types.untyped -i in.txt | is free=6
    lml tree --gpus --json -i in.txt | jq -c '.gpus[] | [.type, .free, .most_on_one_node, .nodelist]' |
        is '["untyped",6,3,"n[1-3]"]' '["a100",1,1,"n3"]'
}
