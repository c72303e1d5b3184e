#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Eight unconnected switches of 32 nodes, all full, with preemption by partition.
load ../support/common
load slurm

# hosts FIRST COUNT
hosts() {
    printf 'n[%06d-%06d]' "$1" $(($1 + $2 - 1))
}

# cover ISLAND WIDTH [PARTITION]: plan jobs of that many nodes over a whole switch.
cover() {
    for ((i = 0; i < 32; i += $2)); do
        echo "$(hosts $(($1 * 32 + i)) "$2") ${3:-batch} $2 1 0"
    done
}

# Sixteen nodes cost 16 victims on island0, 8 on island1, 4 on island3, and so on. Island5 has
# four jobs of eight nodes, of which the first and third share a node with a small job: only
# the other two make room by themselves. Island2 belongs to a job that cannot be preempted.
plan() {
    cover 0 1
    cover 1 2
    cover 2 32 urgent
    cover 3 4
    cover 4 4 && cover 4 32
    cover 5 8 && echo "$(hosts 160 1) batch 1 1 0" && echo "$(hosts 176 1) batch 1 1 0"
    cover 6 16 && cover 6 8
    cover 7 2 && cover 7 16
}

setup_file() {
    MINISLURM_TOPO=islands MINISLURM_FAST=1 MINISLURM_ODD=0 MINISLURM_NAMES=plain \
        MINISLURM_CONF='PreemptType=preempt/partition_prio
PreemptMode=CANCEL
PartitionName=urgent Nodes=ALL PriorityTier=10 PreemptMode=OFF' start_cluster 256 0
    [[ $(plan | "$CLUSTER/fill") == "$(plan | wc -l)" ]]
}

# Print SWITCH NODES VICTIM... for each option.
options() {
    lml preempt --json "$@" | watched 1 python3 -c '
import json, sys
for option in json.load(sys.stdin)["options"]:
    assert option["proven"]
    print(option["switch"], option["nodes"], *sorted(option["victims"], key=int))'
}

job_ids() {
    squeue -h -o %A "$@" | sort -n | xargs
}

none_running_on() {
    [[ -z $(job_ids -t RUNNING -w "$1") ]]
}

@test "each switch's cheapest nodes hold exactly the proposed victims" {
    options -N 16 -p urgent >options.txt
    diff <(awk '{ print $1, NF - 2 }' options.txt) \
        <(printf 'island%s\n' '5 2' '6 3' '3 4' '4 5' '1 8' '7 9' '0 16')
    while read -r switch nodes victims; do
        scontrol show hostnames "$nodes" >names
        [[ $(wc -l <names) == 16 && $(job_ids -w "$nodes") == "$victims" ]]
        run -1 grep -vxFf <(scontrol show hostnames "$(hosts $((${switch#island} * 32)) 32)") names
    done <options.txt
}

@test "an ordinary user and saved text get the same proposal" {
    need_root
    listings >saved.txt
    options -N 16 -p urgent -i saved.txt | cut -d ' ' -f 1 >saved
    lml() { as_user "$CLUSTER/lml_slurm" "$@"; }
    options -N 16 -p urgent | cut -d ' ' -f 1 | diff saved -
    [[ $(wc -l <saved) == 7 ]]
}

@test "nothing spans two switches, and equals do not preempt" {
    run -1 lml preempt -N 33 -p urgent
    run -1 lml preempt -N 1 -p batch
}

@test "sent to the proposed nodes, a job makes Slurm preempt exactly the proposed victims" {
    job=$(sbatch --parsable -H -D / -o /dev/null -p urgent -N 16 --exclusive --wrap true)
    options -j "$job" >options.txt
    read -r _ nodes victims <options.txt
    [[ $nodes == 'n[000168-000175,000184-000191]' ]]

    scontrol update JobId="$job" ReqNodeList="$nodes"
    scontrol release "$job"
    await none_running_on "$nodes"
    [[ $(job_ids -t COMPLETING,PREEMPTED,CANCELLED) == "$victims" ]]
}
