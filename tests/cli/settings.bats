#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# fit and preempt on clusters with settings of their own. Most right answers were seen on slurmctld,
# and the rest follow from Slurm's source; tests/live/settings.bats has Slurm judge random ones.
load ../support/common
load ../support/records
load ../support/site

CASES=$ROOT/tests/data/settings

# ask FILE FILTER ARG...
ask() {
    need jq
    lml "${@:3}" -q --json -i "$CASES/$1" | jq -r "$2"
}

@test "room is as Slurm finds it, under each setting" {
    while IFS='|' read -r file options expected; do
        echo "$file $options"
        [[ $options == *-j* || $options == *--time* ]] || options+=' --time=10'
        # shellcheck disable=SC2086 # a list of words
        ask "$file" '[.fits, .reasons[].cause] | join(" ")' fit --room $options | is "$expected"
    done <<'END'
partition-outside-blocks.txt|-p cpu -N2|now
lln-islands.txt|-p lln -N2|now
topo-optional.txt|-p span -N2|now
node-outside-tree.txt|-p outside -N1|never switches
mcs-select.txt|-j 2|later exclusive nodes
hidden-owner.txt|-p one -n1|unknown exclusive nodes
hidden-owner.txt|-p one -n1 -u bin|later exclusive nodes
hidden-owner.txt|-p one -n1 -u daemon|now
force-neighbours.txt|-p plain -w node5|later excluded oversubscribe nodes
force-neighbours.txt|-p force -w node6|later excluded oversubscribe nodes
overcommit.txt|-j 8|now
prefer.txt|-j 24|now
defmempergpu-with-mem.txt|-p gd -N1 --gres=gpu:3 --mem=1000|never memory nodes
restricted-cores.txt|-p p -n16|never nodes
restricted-cores.txt|-p p -n8|now
enforce-binding.txt|-j 2|later cpus nodes
node-range-limits.txt|-p lim -N 2-6|never limit
admin-time-limit.txt|-j 9|unknown limit
qos-overrides-maxtime.txt|-j 9|unknown limit
partition-drain.txt|-j 7|now
licence-reserved-later.txt|-p short -n1 -L lic:2 --time=60|later licenses
reservation-floating.txt|-p rv -n1 --time=120|never reservation nodes
mig-plus-me.txt|--gres=gpu:1g.10gb+me:1|later gpus nodes
exclusive-v0.0.46.json|-j 9|unknown
segment.txt|-j 7|now
segment-unseen-24.11.txt|-j 9|unknown cpus switches
topo-job-shares-its-node.txt|-p p -n1|later block nodes
blocked-by-topo-job.txt|-j 9|later block nodes
END
}

@test "the answer names what stands in the way" {
    ask higher-tier-waits.txt '.starts, (.blockers[] | .kind, .jobs[])' fit -p tlow -n1 --time=120 |
        is later queue 19
    ask held-bad-constraints.txt '.blockers[0].kind, .smaller[]' fit -j 5 | is hold
    ask memory-not-named.txt '.reasons[].text' fit -j 9 | grep 'as their memory runs out'
    ask restricted-cores.txt '.reasons[].text' fit -p p -n16 | grep 'cores that are kept for GPUs'
    ask force-neighbours.txt '.blockers[].text' fit -p plain -w node5 | grep '1 node with jobs that may share'
    ask segment-unseen-24.11.txt '.caveats[]' fit -j 9 | grep 'may have a --segment'
}

@test "on Slurm 24.11, a job on hold may have a segment that never fits" {
    sed '/JobState=RUNNING/s/RUNNING/COMPLETED/; s/State=ALLOCATED/State=IDLE/; s/CPUAlloc=16/CPUAlloc=0/' \
        "$CASES/segment-unseen-24.11.txt" >idle.txt
    sed s/Reason=Priority/Reason=JobHeldUser/ idle.txt >held.txt
    CASES=$PWD ask idle.txt .fits fit --room -j 9 | is now
    CASES=$PWD ask held.txt .fits fit --room -j 9 | is unknown
}

@test "with --anonymize, a label on the command line still matches that of a node" {
    ask mcs-select.txt .fits fit --anonymize -p one -n1 -u daemon --mcs-label=daemon | is now
    ask mcs-select.txt .fits fit --anonymize -p one -n1 -u bin --mcs-label=bin | is later
}

@test "preempt proposes no victim on another user's node, and clears a block" {
    ask preempt-exclusive-user.txt '.options | length' preempt -j 9 | is 0
    ask blocked-by-topo-job.txt '.options[] | .switch, .victims[]' preempt -j 9 | is b1 1
    ask blocked-by-topo-job.txt .latest_start fit --room -j 9 | is '2026-03-10 14:00:00'
}

@test "segments fit as on Slurm 26.05, and so does each smaller request" {
    while IFS=$'\t' read -r options expected; do
        echo "$options"
        # shellcheck disable=SC2086 # lists of words
        ask blocks-26.05.txt '.fits, .smaller[].request' fit --room $options --time=10 >said
        head -n 1 said | is "$expected"
        sed 1d said >>smaller
    done < <(sed 1d "$CASES/blocks-26.05.tsv")
    grep -q -- --segment smaller
    sort -u smaller | while read -r options; do
        # shellcheck disable=SC2086
        ask blocks-26.05.txt .fits fit --room $options | is now
    done
}

@test "a segment of two blocks ends in the fullest block that will do" {
    { nodes 16 && accounts; } | site
    printf 'BlockName=%s Nodes=%s\n' a 'n[1-4]' b 'n[5-8]' c 'n[9-12]' d 'n[13-16]' >>in.txt
    echo BlockSizes=4,16 >>in.txt
    sed -i 's/^SLURM_VERSION .*/SLURM_VERSION = 26.05.5/' in.txt
    # Slurm takes a with c, and b with d. After a with b, no two blocks would have 6 nodes.
    answer '.starts, .options[0].nodes' -u ann -N 12 --segment=6 -x 'n[11-12,15-16]' |
        is now 'n[1-10,13-14]'
}

@test "why not tells how many segments fit, and in which blocks" {
    # The blocks have 3, 7, 7, 6, 3, 5, 7 and 5 idle nodes.
    ask blocks-26.05.txt '.reasons[-1].text, .smaller[0].request' fit -N 36 --segment=6 --exclusive --time=10 |
        is '43 nodes could take a part. 4 of its 6 segments of 6 nodes fit: 1 in rack1, 1 in rack2, 1 in rack3, 1 in rack6.' \
            '-p batch -N 36 --segment=3 --exclusive --time=00:10:00'
    ask segment.txt '.options[0].nodes, .options[0].leaves' fit --room -j 7 |
        paste -sd ' ' | grep -Ex 'n\[(2-3|3-4),(6-7|7-8)\] 2' # n1 and n5 are busy
}

@test "the tables call a block a block, and tree has the idle nodes of each" {
    blocks=$CASES/blocks-26.05.txt
    lml tree -i "$blocks" | awk '{ print $1, $(NF - 3) }' | paste -sd ' ' |
        is 'BLOCK IDLE rack0 3 rack1 7 rack2 7 rack3 6 rack4 3 rack5 5 rack6 7 rack7 5'
    for command in 'tree --long' 'tree --jobs' 'tree --gpus' 'tree -j 1' hops 'fit -N 2' 'preempt -N 2'; do
        # shellcheck disable=SC2086 # a list of words
        lml $command -i "$blocks" >report
        grep -q BLOCK report
        run -1 grep -iE 'switch|leaf|leaves' report
    done
}

@test "nodes beside the blocks are no fault" {
    run -0 --separate-stderr lml fit -i "$CASES/partition-outside-blocks.txt" -p cpu -N 2
    [[ -z $stderr && $output == *'(no block)'* ]]
    lml tree --problems -i "$CASES/partition-outside-blocks.txt"
}

# caveats ARG...
caveats() {
    answer '.starts, .options[].nodes, .caveats[]' -u ann "$@"
}

@test "a key or flag that the table lacks gives unknown, with its name and without hosts" {
    { nodes 1 && accounts; } | site NewLimit=0
    caveats -n 1 | is now n1
    { nodes 1 && accounts; } | site NewLimit=4
    caveats -n 1 | is unknown 'Partition p sets NewLimit, which is not modelled.'
    lml --limits -i in.txt -o in.xml
    mv in.xml in.txt
    caveats -n 1 | is unknown 'Partition p sets NewLimit, which is not modelled.'

    { nodes 1 && accounts; } | site
    sed -i '1a SchedulerParameters = bf_continue,bf_new=3' in.txt
    caveats -n 1 | is unknown 'The cluster sets SchedulerParameters=bf_new, which is not modelled.'
}

@test "what is not modelled gives unknown only where it could matter" {
    { node n1 GresDrain=gpu:1 && node n2 && accounts; } | site
    caveats -N 1 | is now n2
    caveats -N 2 | is unknown 'Node n1 sets GresDrain, which is not modelled.'
    caveats -N 3 | is never

    { nodes 2 Features=a && accounts; } | site
    sed -i '1a SchedulerParameters = delay_boot=10' in.txt
    caveats -N 1 | is now n1
    caveats -N 1 -C a | is unknown 'The cluster sets SchedulerParameters=delay_boot, which is not modelled.'
}

@test "no listing of a real Slurm here has a setting that the table lacks" {
    for file in "$SAMPLE" "$CASES"/*; do
        [[ $file == *.tsv ]] || lml -q -i "$file"
    done >snapshots.xml
    grep -c '<objects>' snapshots.xml | is 30
    run -1 grep 'key="unmodelled"' snapshots.xml
}

@test "sbatch checks --mem-per-cpu against MaxMemPerNode, for the CPUs that it expects on a node" {
    { nodes 2 && accounts; } | site MaxMemPerNode=4000
    caveats -N 2 -n 8 --mem-per-cpu=1000 | is now 'n[1-2]'
    caveats -N 2 -n 9 --mem-per-cpu=1000 | is never
    caveats -N 1 --mem-per-cpu=1000 --exclusive | is never
}

@test "a list of partitions with one that is closed to the user needs sbatch's word" {
    { nodes 1 Partitions=p,q && echo 'PartitionName=q RootOnly=YES State=UP' && accounts; } | site
    caveats -p q,p | grep -c 'unknown\|Partition q may not admit the job' | is 2
}

@test "a range of nodes is raised to MinNodes, unless the partition's limits are enforced" {
    { nodes 2 && accounts; } | site MinNodes=2
    caveats -N 1-2 | is now 'n[1-2]'
    sed -i '1a EnforcePartLimits = ANY' in.txt
    answer .starts -u ann -N 1-2 | is never
}

@test "a maximum of nodes that is only the number of tasks does not break MaxNodes" {
    { nodes 2 && waiting 9 NumNodes=2-9 NumTasks=9 NumCPUs=9 && accounts; } | site MaxNodes=2
    answer .fits -j 9 | is now
    { nodes 2 && waiting 9 NumNodes=2-3 NumTasks=9 NumCPUs=9 && accounts; } | site MaxNodes=2
    answer .fits -j 9 | is never
}

@test "a job that may be refused is unknown, even if it would otherwise wait" {
    { nodes 1 && running 1 n1 8 13:00 && accounts; } | site AllowGroups=staff
    answer '.starts, .blockers[].kind' -u ann -n 1 | is unknown resources
}

@test "what Slurm makes of too few nodes for MinNodes depends on its release, and on the open partitions" {
    { nodes 2 Partitions=p,q && echo 'PartitionName=q State=DRAIN' && accounts; } | site MinNodes=2
    answer .starts -u ann -p q,p -N 1-2 | is now
    answer .starts -u ann -n 1 | is never
    sed -i '1a EnforcePartLimits = ANY' in.txt
    answer .starts -u ann -n 2 | is unknown
    sed -i 's/24.11.5/22.05.8/' in.txt
    answer '.starts, .options[0].nodes' -u ann -n 1 | is now 'n[1-2]'
}

@test "in a list of partitions, a job without -N gets the lowest MinNodes" {
    { nodes 2 Partitions=p,q && echo 'PartitionName=q MinNodes=2 State=UP' && accounts; } | site MaxTime=00:10:00
    caveats -p q -n 2 --time=20 | is now 'n[1-2]'
    answer '.starts, .blockers[].name' -u ann -p q,p -n 2 --time=20 | is never MinNodes MaxTime
    answer .starts -u ann -p all -n 2 --time=20 | is now
}

@test "before Slurm 24.05, a partition of whole nodes may make the job exclusive in the others" {
    { nodes 1 Partitions=p,q && running 1 n1 1 13:00 && accounts; } | site
    echo 'PartitionName=q OverSubscribe=EXCLUSIVE PriorityTier=1 State=UP' >>in.txt
    answer .starts -u ann -p q,p -n 1 | is now
    sed -i 's/24.11.5/22.05.8/' in.txt
    answer .starts -u ann -p q,p -n 1 | is unknown
    answer .starts -u ann -p all -n 1 | is now
}

@test "without select/cons_tres, GPUs go by the node alone" {
    { nodes 1 Gres=gpu:4 GresUsed=gpu:0 && accounts; } | site
    sed -i '1a SelectType = select/linear' in.txt
    caveats --gres=gpu:1 | is now n1
    caveats --gpus=1 | is never
}

@test "select/linear heeds MaxCPUsPerNode only for the whole job" {
    { nodes 2 && accounts; } | site MaxCPUsPerNode=2
    answer .starts -u ann -N 1 -n 4 | is never
    sed -i '1a SelectType = select/linear' in.txt
    answer .starts -u ann -N 1 -n 4 | is now
    answer .starts -u ann -N 1 -n 5 | is never
}

@test "select/linear does not count whole nodes against MaxMemPerNode" {
    { nodes 1 && accounts; } | site MaxMemPerNode=1000
    sed -i '1a SelectType = select/linear' in.txt
    answer .starts -u ann -n 1 --mem-per-cpu=500 | is now
    answer .starts -u ann -n 1 --mem-per-cpu=500 --exclusive | is never
}

@test "what is not modelled of threads matters only on nodes that have threads" {
    options=(-u ann --gres=gpu:1 --cpus-per-gpu=2 --threads-per-core=1)
    { nodes 1 Gres=gpu:4 GresUsed=gpu:0 && accounts; } | site
    answer .starts "${options[@]}" | is now
    { nodes 1 Gres=gpu:4 GresUsed=gpu:0 Sockets=1 CoresPerSocket=4 ThreadsPerCore=2 && accounts; } | site
    answer '.starts, .unknowns[]' "${options[@]}" | cut -d . -f 1 |
        is unknown 'The job uses only some threads of a core'
}

@test "of trees that no switch joins, Slurm may try one that has too little room" {
    { nodes 3 && accounts; } | site
    printf 'SwitchName=%s Level=0 Nodes=%s\n' a 'n[1-2]' b n3 >>in.txt
    answer .starts -u ann -n 4 -c 3 | is unknown
    answer .starts -u ann -n 4 -c 3 -w 'n[1-2]' | is now
    answer .starts -u ann -N 2 --ntasks-per-node=2 -c 3 | is now
    # Smaller requests must start whichever tree Slurm tries.
    answer '.smaller[].request' -u ann -n 5 -c 3 | is '-p p -n 2 -c 3' '-p p -n 5 -c 1'
}

@test "a job with all the memory of its nodes is over a lower MaxMemPerNode" {
    { nodes 1 && accounts; } | site MaxMemPerNode=4000
    answer '.starts, .blockers[].name' -u ann --mem=0 | is never MaxMemPerNode
    sed -i '/^DefMemPerCPU/d; s/CR_CORE_MEMORY/CR_CORE/' in.txt
    answer '.starts, .blockers[].name' -u ann -n 1 | is never MaxMemPerNode
    answer .starts -u ann --mem=4000 | is now
}

@test "the nodes of a floating reservation take short jobs, though Slurm flags them as reserved" {
    { nodes 1 State=IDLE+RESERVED && reserved 14:00 15:00 n1 Users=bob Flags=TIME_FLOAT && accounts; } | site
    answer .starts -u ann --time=60 | is now
    answer .starts -u ann --time=180 | is never
}

@test "memory for each GPU is unknown under MaxMemPerCPU, unless there is a default for CPUs" {
    { nodes 1 Gres=gpu:4 GresUsed=gpu:0 && accounts; } | site MaxMemPerCPU=500
    answer .starts -u ann --gres=gpu:1 --mem-per-gpu=100 | is now
    # Slurm now wants CPUs for all the node's memory: 16, of the node's 8.
    sed -i '/^DefMemPerCPU/d' in.txt
    answer .starts -u ann --gres=gpu:1 --mem-per-gpu=100 | is unknown
}

@test "Slurm 26.05 may start --gpus on one node without the memory for each GPU" {
    { nodes 2 Gres=gpu:4 GresUsed=gpu:0 && accounts; } | site
    answer .starts -u ann -N 1 --gpus=4 --mem-per-gpu=3000 | is never
    sed -i 's/24.11.5/26.05.5/' in.txt
    answer .starts -u ann -N 1 --gpus=4 --mem-per-gpu=3000 | is unknown
    answer .starts -u ann -N 1 --gres=gpu:4 --mem-per-gpu=3000 | is never
    answer .starts -u ann -N 2 --gpus=8 --mem-per-gpu=3000 | is never
}

@test "before Slurm 24.11, MaxMemPerCPU may bound a whole node by the partition's first node" {
    { node n1 && node n2 CPUTot=16 CoresPerSocket=16 && accounts; } | site MaxMemPerCPU=500
    answer .starts -u ann -c 16 --mem=6000 --exclusive | is now
    sed -i 's/24.11.5/22.05.8/' in.txt
    answer .starts -u ann -c 16 --mem=6000 --exclusive | is unknown
    answer .starts -u ann -N 1 --ntasks-per-node=16 --mem=6000 --exclusive | is unknown
    for options in '-c 16 --mem=6000' '-c 16 --mem=4000 --exclusive' '-N 1 -n 16 --mem=6000 --exclusive'; do
        # shellcheck disable=SC2086 # a list of words
        answer .starts -u ann $options | is now
    done
}

@test "MemSpecLimit counts only where Slurm allocates memory" {
    { nodes 1 MemSpecLimit=2000 && accounts; } | site
    answer .starts -u ann --mem=7000 | is never
    sed -i 's/CR_CORE_MEMORY/CR_CORE/' in.txt
    answer .starts -u ann --mem=7000 | is now
    answer '.blockers[].text' -u ann --mem=8001 | grep -F '(the most is 8000M)'
}

@test "two rare layouts of cores are unknown" {
    { nodes 1 Sockets=2 CoresPerSocket=4 && accounts; } | site MaxCPUsPerNode=6
    answer '.starts, .unknowns[]' -u ann --exclusive --cores-per-socket=3 |
        is unknown 'The job has --cores-per-socket on whole nodes under MaxCPUsPerNode, which is not modelled.'
    { nodes 1 && accounts; } | site
    sed -i '1a SelectType = select/linear' in.txt
    answer '.starts, .unknowns[]' -u ann -n 4 -c 4 --ntasks-per-core=1 |
        is unknown 'The job has --ntasks-per-core with -c under select/linear, which is not modelled.'
}

@test "only Slurm 22.05 is known to raise a job's CPUs beyond MaxCPUsPerNode" {
    { nodes 1 && accounts; } | site MaxCPUsPerNode=6 MaxMemPerCPU=500
    answer .starts -u ann --mem=3000 | is now
    answer .starts -u ann --mem=4000 | is unknown
    answer .starts -u ann -c 8 | is never
    sed -i 's/24.11.5/22.05.8/' in.txt
    answer .starts -u ann --mem=4000 | is now
}
