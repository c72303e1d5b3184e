#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Memory, typed GPUs, requests and limits, on a controller with nodes of every kind.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load ../support/records
load slurm

# The GPU nodes of this cluster.
A100='gpu-a-00048' TWO_TYPES='gpu-a-00052' SHARED='gpu-a-00054'

# Print the id of a new waiting job.
hold() {
    sbatch --parsable -H -D / -o /dev/null --wrap true "$@"
}

# asks KEYS SBATCH_OPTION...: these keys of a waiting job that is submitted so.
asks() {
    local id
    id=$(hold "${@:2}")
    records "id $1" | sed -n "s/^$id|//p"
}

setup_file() {
    MINISLURM_GRES=mixed MINISLURM_ODD=0 MINISLURM_CONF='Licenses=dft:4
DefCpuPerGPU=1
PartitionName=small Nodes=node[1-8] MaxNodes=4 MaxTime=90 DefaultTime=30 DefMemPerCPU=200 MaxMemPerNode=9000 OverSubscribe=EXCLUSIVE DenyAccounts=x
PartitionName=mine Nodes=node[1-8] ExclusiveUser=YES OverSubscribe=FORCE:2 DefMemPerGPU=50 MinNodes=2' \
        start_cluster 64 8
    # Side by side, since each waits half a minute for its nodes to boot.
    xargs -L 1 -P 7 salloc -I30 -Q --no-shell -D / -t 60 <<END
-w $TWO_TYPES --gres=gpu:h100:1,gpu:v100:2,nic:1 -c 4 --mem=3G -L dft:3
-w gpu-a-00053 --gres=gpu:1 --mem-per-cpu=1500 -c 3
-w $SHARED --gres=shard:3
-w $SHARED --gres=shard:1
-w gpu-a-00055 --gres=gpu:2
-w gpu-a-000[49-50] --gpus=3 -n 5 --mem-per-cpu=1000
-w $A100 --gres=gpu:2 --mem=5G -J paused
END
    scontrol suspend "$(squeue -h -n paused -o %A)"
    scontrol create reservation ReservationName=cores Users="$(id -un)" StartTime=now+1day Duration=60 \
        Nodes=node3 CoreCnt=2 Licenses=dft:1
    await_reserved_cores cores
    await shown node $A100 +NOT_RESPONDING # no slurmd has taken the message to suspend
}

@test "every amount equals scontrol's" {
    lml tree --long --json | watched 1 python3 "$ROOT/tests/live/amounts.py" |
        is 'in use: a100 cpus h100 memory untyped v100'
}

@test "the jobs explain all of it, even in a listing, where they could be hidden" {
    listings >saved.txt
    lml -i saved.txt -o state.xml
    run -1 grep -E '"(hidden_|unknown_use)' state.xml
    lml tree --long --json -i state.xml | python3 "$ROOT/tests/live/amounts.py"
}

@test "where there are shards, tree takes the use of GPUs from the jobs" {
    lml -o whole.xml
    same_as_whole_state tree --gpus --json
}

@test "jobs have their memory and typed GRES on each node" {
    records 'held_licenses alloc_memory alloc_gres' |
        grep -Ex 'dft:3\|3072\|gpu:h100:1\(IDX:[01]\),gpu:v100:2\(IDX:2-3\),nic:1'
    records 'id state alloc alloc_memory totalgpus' | grep -F 'SUSPENDED|-|5120|2'
    records 'node system_cpus system_memory' | grep -Fx "$SHARED|2|2000"
}

@test "a waiting job has what sbatch asked for" {
    asks 'min_nodes max_nodes tasks_per_node cpus_per_task mem_per_node' -N 2-4 --ntasks-per-node 3 -c 2 --mem 3G |
        is '2|4|3|2|3072'
    asks 'min_nodes max_nodes tasks mem_per_cpu' -n 100 --mem-per-cpu 12G |
        grep -Ex '1\|(-|100)\|100\|12288' # 26.05 notes that no node goes without a task
    asks 'gres_per_node max_switches switch_wait features' --gres gpu:h100:2,nic --switches 1@2 -C 'gpu&ht' |
        is 'gpu:h100:2,nic:1|1|120|gpu&amp;ht'
    asks 'gres_per_task tasks totalgpus mem_per_gpu' -n 3 --gpus-per-task a100:2 --mem-per-gpu 1G |
        is 'gpu:a100:2|3|6|1024'
    asks 'gres_per_job cpus_per_gpu licenses' -G 5 --cpus-per-gpu 2 -L dft | is 'gpu:5|2|dft'
    asks 'gres_per_socket sockets_per_node' --sockets-per-node 2 --gpus-per-socket 1 | is 'gpu:1|2'
    asks options --exclusive | is exclusive
    asks options --exclusive=user --contiguous --time-min 1 | is exclusive=user,contiguous,time-min
    asks options | is -
}

@test "partitions, reservations and licences have what was configured" {
    keys='partition oversubscribe flags max_nodes max_time default_time default_mem_per_cpu max_mem_per_node'
    records "tier $keys" | cut -d '|' -f 2- | grep -E '^(batch|small|mine)' | is 'batch|-|default|-|-|-|-|-' \
        'mine|FORCE:2|exclusive_user|-|-|-|-|-' 'small|EXCLUSIVE|-|4|5400|1800|200|9000'
    records 'partial_nodes reservation state licenses' | is 'node3|cores|INACTIVE|dft:1'
    records 'license total used' | is 'dft|4|3'
    records 'select_type select_parameters default_mem_per_cpu default_cpus_per_gpu' |
        is 'cons_tres|core,memory|100|1'
}

@test "the manual's recipe for saving state gives what a live poll gives" {
    hold --array "$(seq -s , 1 3 200),1000"
    hold -n 40 --gpus-per-task 1 -d "afterok:$(hold -N 2,4 2>/dev/null || hold)"
    listings >saved.txt
    lml -o state.xml
    grep -q 'type="job"' state.xml
    run -0 --separate-stderr lml diff saved.txt state.xml
    [[ -z $stderr ]]
}

@test "snapshots taken in different time zones are equal" {
    TZ=UTC0 lml -o here.xml
    TZ=JST-9 lml -o there.xml
    [[ $(records queuedate -i here.xml) != "$(records queuedate -i there.xml)" ]]
    lml diff here.xml there.xml
}

@test "a job that starts between the two queries is not called hidden" {
    inject_faults
    FAULT_RUN='salloc -Q --no-shell -D / -J late -w node16 -n 2 >/dev/null' lml -o state.xml
    [[ $(squeue -h -n late -o %N) == node16 ]]
    run -1 grep -e '"hidden_' -e 'value="late"' state.xml
    records 'node state' -i state.xml | grep -Fx 'node16|IDLE'
}
