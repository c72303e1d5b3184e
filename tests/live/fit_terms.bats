#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# slurmctld judges fit and preempt under settings that each need a controller of their own.
load ../support/common
load slurm

start() {
    MINISLURM_FAST=1 MINISLURM_ODD=0 MINISLURM_NAMES=plain start_cluster 64 0
}

clean_up() {
    teardown_file
}

allocate() {
    salloc -I20 --no-shell -D / -t 120 "$@" 2>&1 | sed -n 's/.*Granted job allocation //p' | grep .
}

# starts_now SBATCH_OPTION...: jobs here end in two hours.
starts_now() {
    local start
    start=$(sbatch --test-only -D / "$@" --wrap true 2>&1 | sed -n 's/.* to start at \([^ ]*\).*/\1/p')
    [[ -n $start ]] && (($(date -d "$start" +%s) < $(date +%s) + 60))
}

# Fails if there are none.
preempted_jobs() {
    squeue -h -t COMPLETING,PREEMPTED,CANCELLED -o %A | grep .
}

# agrees now|no SBATCH_OPTION...: both say so, and Slurm takes the nodes of the best place.
agrees() {
    local expected=$1
    shift
    echo "$expected: $*"
    if [[ $expected == now ]]; then
        run -0 --separate-stderr lml fit --room --json "$@"
        starts_now "$@" -w "$(jq -r '.options[0].nodes' <<<"$output")"
    else
        lml fit --room --json "$@" | jq -e '(.fits == "later" or .fits == "never") and .options == []'
        run -1 starts_now "$@"
    fi
}

@test "select/linear gives out whole nodes" {
    MINISLURM_TOPO=none MINISLURM_CONF=$'SelectType=select/linear\nSelectTypeParameters=CR_Memory\nGresTypes=gpu' start
    allocate -N 60 -n 60 -x 'n[000000-000003]'
    agrees now -N 4
    agrees now -n 64
    agrees no -N 5
    agrees no -n 65
}

@test "without a default, a job takes all the memory of its nodes" {
    MINISLURM_CONF='DefMemPerCPU=0' start
    allocate -w n000000 --mem=1G
    agrees no -w n000000
    agrees now -w n000000 --mem=1G
}

@test "where Slurm does not allocate memory, only the size of a node counts" {
    MINISLURM_CONF='SelectTypeParameters=CR_Core' start
    allocate -w n000000 --mem=60G
    agrees now -w n000000 --mem=60G
    agrees no -w n000000 --mem=70G
}

@test "sockets are given out whole" {
    MINISLURM_CONF='SelectTypeParameters=CR_Socket_Memory' start
    allocate -w n000000
    agrees now -N 1 -n 8 -w n000000
    agrees no -N 1 -n 9 -w n000000
}

@test "threads are not given out with one task a core" {
    MINISLURM_CONF='SelectTypeParameters=CR_Core_Memory,CR_ONE_TASK_PER_CORE' start
    agrees now -N 1 -n 16 -C ht
    agrees no -N 1 -n 17 -C ht
}

@test "features with counts, and a job in a reservation" {
    start
    allocate -N 7 -C fat --exclusive
    agrees now -N 3 -C '[fat*1&ht*2]'
    lml fit --room --json -N 4 -C '[fat*2&ht*2]' | jq -e '.fits == "later"'
    run -1 salloc -I --no-shell -N 4 -C '[fat*2&ht*2]' # --test-only overlooks the counts
    scontrol create reservation ReservationName=ours Users="$(id -un)" StartTime=now Duration=200 \
        Nodes='n[000000-000001]'
    await_reserved_node n000000
    agrees now -N 2 --reservation=ours --time=10
    agrees no -N 3 --reservation=ours --time=10
    agrees no -w n000000 --time=10
}

@test "a job spans no more blocks than BlockSizes allows" {
    need_slurm_since 24.11
    MINISLURM_TOPO=block start
    for node in 0 16 17 32 33 34 48 49 50 51; do
        allocate --exclusive -w "$(printf 'n%06d' $node)"
    done
    agrees now -N 15 --exclusive
    agrees no -N 16 --exclusive
    agrees now -N 29 --exclusive
    agrees no -N 30 --exclusive
    agrees now -N 54 --exclusive
}

@test "held to the proposed nodes, a job preempts just the proposed part of shared nodes" {
    MINISLURM_CONF='PreemptType=preempt/partition_prio
PreemptMode=CANCEL
PartitionName=urgent Nodes=n[000000-000003] PriorityTier=10 PreemptMode=OFF' start
    for node in n00000{0,2,3}; do
        for _ in {1..4}; do allocate -w "$node" -n 4; done
    done
    allocate -w n000001 -n 4
    victim=$(allocate -w n000001 -n 12)
    job=$(sbatch --parsable -H -D / -o /dev/null -p urgent -N 1 --ntasks-per-node=10 --wrap true)
    lml -o before.xml
    lml preempt -j "$job" --json >proposal.json
    jq -e --arg victim "$victim" '.options[0] | .victims == [$victim] and .proven' proposal.json

    sh -c "$(jq -r .action proposal.json)"
    scontrol release "$job"
    await preempted_jobs
    [[ $(preempted_jobs) == "$victim" ]]
    lml -o after.xml
    run -1 lml diff before.xml after.xml
    [[ $output == *"job $victim preempted"* ]]
}
