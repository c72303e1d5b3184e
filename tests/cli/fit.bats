#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# fit --room, and what preempt shares with it. The right answers follow from Slurm's rules; tests/live
# has Slurm itself judge.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load ../support/records

CASES=$ROOT/tests/data/fit

# node NAME [ATTRIBUTES]: 8 CPUs and 8,000 MiB. The first of two equal keys counts.
node() {
    echo "NodeName=$* CPUAlloc=0 CPUTot=8 CoresPerSocket=8 Sockets=1 RealMemory=8000 AllocMem=0" \
        "Partitions=p State=IDLE ThreadsPerCore=1"
}

# running ID NODE CPUS [ATTRIBUTES]: it ends at 14:00.
running() {
    echo "JobId=$1 JobName=x UserId=ann(1) JobState=RUNNING ${*:4} RunTime=01:00:00 TimeLimit=03:00:00" \
        "StartTime=2026-03-10T11:00:00 Partition=p NodeList=$2 NumNodes=1 NumCPUs=$3" \
        "Nodes=$2 CPU_IDs=0-$(($3 - 1)) Mem=1000 GRES="
}

# waiting [ATTRIBUTES]: job 9.
waiting() {
    echo "JobId=9 JobName=x UserId=bob(2) JobState=PENDING $* Reason=Priority Priority=5" \
        "TimeLimit=01:00:00 Partition=p NumNodes=1-1 NumCPUs=1 NumTasks=1"
}

# cluster [PARTITION_ATTRIBUTES]: standard input becomes in.txt, at noon.
cluster() {
    {
        printf '%s\n' 'Configuration data as of 2026-03-10T12:00:00' 'DefMemPerCPU = 100' \
            'SelectTypeParameters = CR_CORE_MEMORY' 'SLURM_VERSION = 24.11.5' '' \
            "PartitionName=p $* Default=YES State=UP"
        cat
    } >in.txt
}

# answer FILTER ARG...
answer() {
    need jq
    lml fit --room -q --json -i in.txt "${@:2}" | jq -r "$1"
}

# Print the verdict, and the best nodes or else the causes with their counts.
verdict() {
    answer '[.fits, .options[0].nodes // (.reasons[] | "\(.cause):\(.nodes)")] | join(" ")' "$@"
}

@test "preempt heeds all of a request" {
    need jq
    while read -r name job fits expected; do
        echo "$name"
        lml preempt --json -j "$job" -i "$CASES/$name.txt" |
            jq -r '.options[0] // {nodes: "nothing", victims: [], proven: true} | select(.proven)
                | [.nodes] + .victims | join(" ")' | is "$expected"
        lml fit --json -j "$job" -i "$CASES/$name.txt" | jq -r .fits | is "$fits"
    done <<'END'
gpu-type            9  later  g2 1
memory              9  later  n2 1
features            9  later  n2 1
gpus-per-task       9  later  g1 1
one-switch          9  later  n[1-2] 1
shared-nodes        9  now    n[1-2]
suspend-keeps-gpus  9  later  nothing
tasks-only          9  now    n[1-4]
reservation         9  now    n2
blocks              9  later  n[1-8] 1
heterogeneous       20 later  n[1-2] 1
END
}

@test "the exit status is 0 only if the job fits now" {
    run -0 lml fit --room -i "$SAMPLE" -p gpu --gres=gpu:4
    run -1 lml fit --room -i "$SAMPLE" -p gpu -N 3 --gres=gpu:4
    run -1 lml fit --room -i "$SAMPLE" -p gpu --gres=gpu:5
}

@test "\"why not\" counts each node under the first thing that rules it out" {
    {
        node excluded
        node down State=DOWN
        node reserved
        node plain
        node v100 AvailableFeatures=ib Gres=gpu:v100:2
        node one AvailableFeatures=ib Gres=gpu:a100:1
        node small AvailableFeatures=ib Gres=gpu:a100:2 CPUTot=2 CoresPerSocket=2
        node thin AvailableFeatures=ib Gres=gpu:a100:2 RealMemory=1000
        node good AvailableFeatures=ib Gres=gpu:a100:2
        node good2 AvailableFeatures=ib Gres=gpu:a100:2 CPUAlloc=6 State=MIXED GresUsed=gpu:a100:0
        echo 'ReservationName=r StartTime=2026-03-10T12:30:00 EndTime=2026-03-10T20:00:00 Nodes=reserved'
    } | cluster
    verdict -N 2 -x excluded -C ib --gres=gpu:a100:2 -c 4 --mem=2G --time=31 |
        is 'later excluded:1 state:1 reservation:1 feature:1 gpu_type:1 gpus:1 cpus:2 memory:1 nodes:1'
}

@test "never names the limit that no node or partition meets" {
    { node n1 Gres=gpu:a100:2 && node n2; } | cluster MaxNodes=1 MaxTime=02:00:00 MaxMemPerNode=9000
    while IFS='|' read -r options said; do
        # shellcheck disable=SC2086 # a list of words
        answer '.fits, .reasons[].text' $options >said
        cat said
        grep -qx never said
        grep -qF -- "$said" said
    done <<'END'
-c 9|fewer than 9 CPUs (the most is 8)
--mem=8001|less than 8001M of memory (the most is 8000M)
--gres=gpu:3|fewer than 3 GPUs (the most is 2)
--gres=gpu:h100|without a GPU of type h100 (there are a100)
-N 2|at most 1 node (MaxNodes)
--time=121|at most 02:00:00 (MaxTime)
--mem=10G|at most 9000M of memory a node (MaxMemPerNode)
END
}

@test "free nodes on too many leaves, or in unconnected fabrics, are blamed on the switches" {
    {
        for name in n{1..4}; do node "$name"; done
        running 1 n1 8 && running 2 n3 8
        printf 'SwitchName=%s\n' 'a Nodes=n[1-2]' 'b Nodes=n[3-4]'
    } | cluster
    verdict -N 2 | is 'later cpus:2 switches:2'
    echo 'SwitchName=top Switches=a,b' >>in.txt
    verdict -N 2 | is 'now n[2,4]'
    verdict -N 2 --switches=1 | is 'later cpus:2 switches:2'
    answer '.reasons[1].text, .smaller[].request, .caveats[-1]' -N 2 --switches=1@2 | is \
        '2 nodes could take a part. They lie on more leaves than --switches=1 allows. The best, a, can take 1 of its 2 nodes.' \
        '-p p -N 2 --switches=2@00:02:00' '-p p -N 1 --switches=1@00:02:00' \
        'This takes --switches as binding. Slurm waits for it only 120 s (at most its max_switch_wait), and then starts the job on any leaves.'
}

@test "--switches waits as long as it says, up to max_switch_wait" {
    { node n1 && echo 'SwitchName=a Nodes=n1'; } | cluster
    while read -r switches seconds; do
        answer '.caveats[-1]' --switches="$switches" | grep -F "only $seconds s"
    done <<'END'
1      300
1@0    0
1@0:30 30
1@10   300
END
}

@test "a node in a reservation that takes no jobs is listed with what is wrong with it" {
    while read -r state said; do
        {
            node n1 State="$state"
            echo 'ReservationName=r StartTime=2026-03-10T11:00:00 EndTime=2026-03-10T20:00:00 Nodes=n1'
        } | cluster
        answer '.reasons[0].text' --reservation=r | is "1 node taking no jobs ($said)"
    done <<'END'
IDLE+RESERVED+COMPLETING        completing
IDLE+RESERVED+BLOCKED           blocked
IDLE+MAINTENANCE+NOT_RESPONDING down
IDLE+RESERVED+DRAIN             drained
END
}

@test "preempt names the number of nodes that it lacks only if that holds in every partition" {
    { node n1 Partitions=q && node n2 State=DOWN && echo 'PartitionName=q MinNodes=2 State=UP'; } | cluster
    run -1 lml preempt -q -i in.txt -p q -N 1-2
    [[ ${lines[0]} == *'no switch has 2 usable nodes'* ]]
    for partitions in p,q q,p; do
        run -1 lml preempt -q -i in.txt -p $partitions -N 1-2
        [[ ${lines[0]} == *'no switch has room'* ]]
    done
}

@test "a host on two leaves counts for both, as in Slurm" {
    { node n1 && node n2 && printf 'SwitchName=%s\n' 'a Nodes=n[1-2]' 'b Nodes=n2'; } | cluster
    verdict -N 2 --switches=2 | cut -d ' ' -f 1 | is now
    verdict -N 2 --switches=1 | cut -d ' ' -f 1 | is never
}

@test "features bind from the left, and brackets ask the same of all nodes" {
    { node n1 AvailableFeatures=a,x && node n2 AvailableFeatures=b,x && node n3 AvailableFeatures=b; } | cluster
    while read -r nodes features expected; do
        echo "$features"
        answer '.options[0].nodes // .fits' -N "$nodes" -C "$features" | is "$expected"
    done <<'END'
2 a|b&x       n[1-2]
3 a|b&x       never
3 a|(b&x)|b   n[1-3]
1 b,x         n2
2 [a|b]       n[2-3]
2 x&[a|b]     never
2 [a*1&b*1]   n[1-2]
3 [a*2&b*1]   never
END
}

@test "the time is when enough jobs have ended, and no reservation is in the way" {
    { node n1 && running 1 n1 6; } | cluster
    answer .latest_start -n 4 | is '2026-03-10 14:00:00'
    echo 'ReservationName=r StartTime=2026-03-10T15:00:00 EndTime=2026-03-10T18:00:00 Nodes=n1' >>in.txt
    answer .latest_start -n 4 --time=60 | is '2026-03-10 14:00:00'
    answer .latest_start -n 4 --time=61 | is '2026-03-10 18:00:00'
    answer .latest_start -n 4 --reservation=r | is '2026-03-10 15:00:00'
    answer '.smaller[].request' -n 2 --time=600 | is '-p p -n 2 --time=02:50:00'
    node n1 State=DOWN | cluster
    answer '.fits, .latest_start' -n 1 | is later null
}

@test "a printed request is the one that was tried, and each smaller one fits now" {
    slow
    sed 's/= 22.05.8/= 24.11.5/' "$SAMPLE" >in.txt
    python3 "$ROOT/tests/support/printed_requests.py" options in.txt "${REQUESTS:-200}" "${SEED:-1}"
}

@test "a waiting job's printed request gets the job's own answer" {
    slow
    sed 's/= 22.05.8/= 24.11.5/' "$SAMPLE" >in.txt
    python3 "$ROOT/tests/support/printed_requests.py" jobs in.txt "${REQUESTS:-120}" "${SEED:-1}"
}

@test "a waiting job's printed request has what the job would otherwise not get" {
    { node n1 && node n2 && waiting TimeLimit=UNLIMITED; } | cluster DefaultTime=00:10:00
    answer .request -j 9 | is '-p p -N 1 --time=365-00:00:00'
    { node n1 && running 1 n1 8 && node n2 && waiting TimeMin=00:10:00 NumNodes=2-2 NumTasks=2; } |
        cluster MaxTime=00:30:00
    answer '.fits, (.smaller[].request | select(contains("--time=01:00:00")))' -j 9 | is later
}

@test "fewer tasks than -w has nodes: any of those from 23.02, and the first ones before" {
    { node n1 && node n2 && running 1 n1 8; } | cluster
    verdict -n 1 -w 'n[1-2]' | is 'now n2'
    verdict -N 1 -w 'n[1-2]' | is 'now n2'
    answer '.smaller[].request' -n 2 -c 8 -w 'n[1-2]' | is '-p p -n 1 -c 8 -w n2'
    sed -i 's/24.11.5/22.05.8/' in.txt
    answer '.fits, .request' -n 1 -w 'n[1-2]' | is later '-p p -n 1 -w n1'
    refuses 'more nodes than -N allows' fit -i in.txt -N 1 -w 'n[1-2]'
    answer '.smaller[].request' -n 2 -c 8 -w 'n[1-2]' | is '-p p -n 1 -c 8 -w n2'
}

@test "any nodes in place of those of -w are as many" {
    { node n1 && node n2 && node n3 && running 1 n1 8; } | cluster
    answer '.smaller[].request' -w 'n[1-2]' | is '-p p -N 2'
}

@test "counts of tasks, nodes and GPUs must agree, and do so in the advice" {
    { node n1 Gres=gpu:3 && node n2 Gres=gpu:3 State=DOWN; } | cluster
    for options in '-n 3 -G 2 --gpus-per-task=1' '-N 1 -G 2 --gpus-per-node=1' '-n 3 --ntasks-per-gpu=2' \
        '--gres=gpu:3 --gpus-per-task=2' --gpus-per-task=1 --mem-per-gpu=1G; do
        # shellcheck disable=SC2086 # a list of words
        answer '[.fits, .reasons[0].text] | join(" ")' $options | grep '^never sbatch refuses'
    done
    answer '.smaller[].request' -G 5 --gpus-per-task=1 | is '-p p -n 3 --gpus=3 --gpus-per-task=1'
    answer '.smaller[].request' -n 8 --ntasks-per-gpu=2 | is '-p p -n 6 --ntasks-per-gpu=2'
    answer .fits -N 1 --ntasks-per-gpu=2 | is unknown
    waiting NumNodes=1 NumTasks=8 NumCPUs=8 | sed 's/$/ Command=x NtasksPerTRES=2/' >>in.txt
    answer .fits -j 9 | is later
}

@test "preempt's command has the whole nodes and the QOS that the proposal takes for granted" {
    need jq
    lml preempt -i "$SAMPLE" --json -p urgent -N 8 | jq -r .action |
        is "sbatch -p urgent -N 8 --exclusive -w 'node[1-6,9-10]'"
    lml preempt -i "$SAMPLE" --json -p urgent -N 1 -s | jq -r .action | grep -e '-N 1 --oversubscribe -w'
    # No listing of scontrol's has the QOS, so one is added to a snapshot.
    node n1 | cluster
    sed '1a PreemptType = preempt/qos' in.txt | lml -q -i - |
        sed -e '/<\/objects>/i <object id="q-normal" type="class" name="normal"/>' \
            -e '/<\/information>/i <info oid="q-normal"><data key="qos" value="normal"/><data key="grace" value="0"/></info>' >in.xml
    lml preempt -q -i in.xml --json -n 1 | jq -r .action | is 'sbatch -p p -n 1 -w n1 --qos=normal'
}

@test "preempt's command for an array is for one task" {
    need jq
    lml preempt -i "$SAMPLE" --json -j 4115 | jq -r .action | grep ' JobId=4115_7 '
    lml preempt -i "$SAMPLE" --json -j 4115_9 | jq -r .action | grep ' JobId=4115_9 '
}

@test "licences must be free, and come back when their jobs end" {
    {
        node n1 && running 1 n1 1 Licenses=dft:3
        echo 'LicenseName=dft Total=4 Used=3 Free=1 Reserved=0'
    } | cluster
    sed -i 's/Licenses=dft:3 \(.*\)/\1 Licenses=dft:3/' in.txt
    verdict -L dft | is 'now n1'
    answer '.fits, .reasons[].cause, .latest_start' -L dft:2 | is later licenses '2026-03-10 14:00:00'
    verdict -L dft:5 | is 'never licenses:0'
    verdict -L other | is 'never licenses:0'
}

@test "each partition is tried by its own limits" {
    { node n1 Partitions=p,q && node n2 Partitions=q && echo 'PartitionName=q MaxTime=01:00:00 State=UP'; } | cluster
    answer '.options[] | "\(.partition) \(.nodes)"' -p p,q -N 2 --time=60 | is 'q n[1-2]'
    verdict -p p,q -N 2 --time=61 | is 'never nodes:1 limit:0'
    sed -i '/^PartitionName=q/s/UP/DOWN/' in.txt
    verdict -p q | is 'later partition:0'
}

@test "what the input leaves open is unknown only if it could change the verdict" {
    node n1 Gres=gpu:4 CPUAlloc=4 State=MIXED | cluster
    verdict -n 4 | is 'now n1'
    verdict -n 5 --gres=gpu:1 | cut -d ' ' -f 1 | is later
    answer '.fits, .caveats[0]' --gres=gpu:1 >said
    grep -qx unknown said
    grep -q 'does not say what is in use' said

    # Two jobs that share a CPU are in two rows, and the third may be in either.
    { node n1 && running 1 n1 4 && running 2 n1 4 && running 3 n1 4 | sed 's/IDs=0-3/IDs=4-7/'; } |
        cluster OverSubscribe=FORCE:2
    answer .fits -n 4 | is unknown
    answer .fits -n 5 | is later
    answer .fits -n 9 | is never
}

@test "an option that is not modelled is unknown" {
    { node n1 && node n2 && waiting Reason=Resources | sed 's/NumNodes=1-1/NumNodes=2-2/; s/Tasks=1/Tasks=2 Contiguous=1/'; } | cluster
    answer '.fits, .options[0].nodes, .caveats[0]' -j 9 |
        is unknown null 'The job has --contiguous, which is not modelled.'
}

@test "a maximum of nodes that Slurm may have made up decides nothing" {
    { node n1 && node n2 && running 1 n1 4 && running 2 n2 4 && waiting | sed 's/CPUs=1 NumTasks=1/CPUs=8 NumTasks=8/'; } | cluster
    answer .fits -j 9 | is unknown
    sed -i 's/24.11.5/22.05.8/' in.txt
    answer .fits -j 9 | is later
}

@test "a node that is kept to one user is for that user's jobs" {
    { node n1 && echo "$(running 1 n1 2) OverSubscribe=USER" && waiting; } | cluster
    verdict -j 9 | is 'later exclusive:1 nodes:0'
    sed -i 's/bob(2)/ann(1)/' in.txt
    verdict -j 9 | is 'now n1'
}

@test "a snapshot of format 1 knows too little of a request for a verdict" {
    need jq
    lml fit --json -q -j 4125 -i "$ROOT/tests/data/release-1.0.0/cluster.xml.gz" >out.json || (($? == 1))
    jq -e '.fits != "now" and .fits != "never" and (.caveats | length > 0)' out.json
}

@test "what else holds a job back comes first, in words" {
    lml fit --room -i "$SAMPLE" -j 4126 | sed -n '2p;4p' |
        is 'It waits for another job. (afterok:4102(unfulfilled))' 'It fits now.'
    { node n1 && waiting Reason=QOSMaxGRESPerUser; } | cluster
    answer '.holds[0]' -j 9 | grep 'more than the QOS allows one user. (QOSMaxGRESPerUser)'
}

@test "on a terminal the sentences wrap" {
    need script
    watched 2 script -qec "stty cols 60; $(printf '%q ' "$LML_SLURM" fit -i "$SAMPLE" -j 4127)" /dev/null </dev/null |
        tr -d '\r' >shown
    grep -q '^Why not' shown
    (($(grep -v -e ' -p gpu' shown | wc -L) <= 60))
}

@test "sbatch's -t and -q are pointed to --time and --qos" {
    for command in fit preempt; do
        refuses 'use --time=10$' $command -i "$SAMPLE" -N 1 -t 10
        refuses 'use --time=1-12:00$' $command -i "$SAMPLE" -N 1 -t 1-12:00
        refuses 'use --time=UNLIMITED$' $command -i "$SAMPLE" -N 1 -tUNLIMITED
        refuses 'use --qos=high$' $command -i "$SAMPLE" -N 1 -q high
        refuses 'use --qos=high$' $command -i "$SAMPLE" -N 1 -q high job.sh
        for qos in high xfer overflow normal; do # as letters: -h, -x fer, -o verflow, -n ormal
            refuses "use --qos=$qos\$" $command -i "$SAMPLE" -N 1 -q$qos
            refuses "use --qos=$qos\$" $command -i "$SAMPLE" -j 4128 -q$qos
        done
    done
}

@test "sbatch's -o never replaces the job's log, and with -j it is ours" {
    for command in fit preempt; do
        echo results >old.out
        for output in '-o old.out' -oold.out --output=old.out '-so old.out'; do
            # shellcheck disable=SC2086 # a list of words
            refuses "job's log.*redirect" $command -i "$SAMPLE" -n 1 $output
        done
        is results <old.out
        lml $command -i "$SAMPLE" -j 4128 --time=10 -o old.out
        grep -qE '^(It starts|SWITCH)' old.out
    done
}

@test "no other letter of sbatch's is taken for one of ours" {
    echo 'the input of the job' >job.in
    refuses job.in fit -n 1 -i job.in
    refuses job.in fit -i "$SAMPLE" -n 1 -i job.in
    for letter in E I K Q T X Z l r; do
        refuses 'unknown option|is not an option' fit -i "$SAMPLE" -n 1 -$letter 1
    done
}

@test "of sbatch's options the last counts, as for sbatch, and preempt takes only one job" {
    node n1 | cluster
    answer .request -p q -n 4 --exclusive=user -x n2 -p p -n 2 --exclusive -x n3 |
        is '-p p -n 2 --exclusive -x n3'
    answer .request --switches=1@10 --switches=2 | is '-p p --switches=2@00:10:00'
    refuses 'one job here, but was given 4125,4126$' preempt -i "$SAMPLE" -j 4125 -j 4126
    run -1 lml fit -i "$SAMPLE" -j 4125 -j 4125 --json
    jq -e '.job == "4125"' <<<"$output"
}

@test "values are spelt as for sbatch" {
    node n1 | cluster
    while IFS='|' read -r options expected; do
        # shellcheck disable=SC2086 # a list of words
        answer .request $options | is "-p p $expected"
    done <<'END'
--time=90|--time=01:30:00
--time=1:30|--time=00:02:00
--time=2-12|--time=2-12:00:00
--time=1-0:30|--time=1-00:30:00
-N2-4 -n8 --mem=2gb|-N 2-4 -n 8 --mem=2G
--gres gpu|--gres=gpu:1
--gpus-per-node=a100:2 --gres=nic:1|--gres=gpu:a100:2,nic:1
-G 2080:2|--gpus=2080:2
END
}

@test "a bad request is refused by name" {
    refuses 'name a pending job' preempt -i "$SAMPLE"
    refuses '-j and -N exclude each other' fit -i "$SAMPLE" -j 4125 -N 2
    refuses 'job 4101 is RUNNING' fit -i "$SAMPLE" -j 4101
    refuses 'unknown partition "gold"' fit -i "$SAMPLE" -p gold
    refuses 'unknown node "n99"' fit -i "$SAMPLE" -w n99
    refuses 'unknown reservation "r"' fit -i "$SAMPLE" --reservation r
    refuses 'only one of --mem' fit -i "$SAMPLE" --mem=1G --mem-per-cpu=1G
    for pair in '--exclusive -s' '-c2 --cpus-per-gpu=2' '--gres=gpu:1 --gpus-per-node=2' \
        '--ntasks-per-gpu=1 --ntasks-per-node=1' '--ntasks-per-gpu=1 --gpus-per-task=1'; do
        # shellcheck disable=SC2086 # a list of words
        refuses 'exclude each other' fit -i "$SAMPLE" $pair
    done
    refuses 'heterogeneous job, give the whole command' fit -i "$SAMPLE" -N 1 : -N 2
    for bad in --nodes=4-2 --mem=lots --time=soon --gres=gpu:a100:x --gpus=a:b:c --switches=0 \
        --constraint='a&' --constraint='(a' --exclusive=all --tres-per-task=mem:2; do
        refuses "${bad%%=*}: \"" fit -i "$SAMPLE" "$bad"
    done
    refuses 'excluded nodes' fit -i "$SAMPLE" -x 'n[1-'
}

@test "huge numbers get an answer" {
    big=999999999999999999
    for option in -N -n -c -G --gpus-per-task --ntasks-per-{node,gpu} --cpus-per-gpu --switches --mincpus; do
        cpus=-c
        [[ $option != --cpus-per-gpu ]] || cpus=-n
        for command in fit preempt; do
            run -1 lml $command -i "$SAMPLE" -p gpu -N 13 --gres=gpu:1 --mem-per-cpu=1T $cpus $big "$option" $big
        done
    done
}
