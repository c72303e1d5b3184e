#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# slurmctld judges fit, on part-filled nodes of several kinds. For a longer run:
#     JUDGE_SEED=2 JUDGE_JOBS=120 JUDGE_REQUESTS=2000 bats tests/live/fit.bats
load ../support/common
load slurm

SEED=${JUDGE_SEED:-1}
IDLE_CLUSTER=$BATS_FILE_TMPDIR/idle

judge() {
    IDLE_SLURM_CONF=$IDLE_CLUSTER/slurm.conf python3 "$ROOT/tests/live/judge.py" "$@" "$SEED"
}

setup_file() {
    export MINISLURM_GRES=mixed MINISLURM_ODD=0 MINISLURM_CONF='Licenses=solver:6
PartitionName=small Nodes=node[1-20],ht[00032-00039] MinNodes=2 MaxNodes=6 MaxTime=600 DefMemPerCPU=3000 MaxMemPerNode=100000
PartitionName=limited Nodes=ALL MaxCPUsPerNode=12 MaxMemPerCPU=4000
PartitionName=whole Nodes=ALL OverSubscribe=EXCLUSIVE'
    CLUSTER=$IDLE_CLUSTER start_cluster 64 0
    start_cluster 64 0
    scontrol create reservation ReservationName=soon Users=daemon Flags=IGNORE_JOBS \
        StartTime=now+100minutes Duration=600 Nodes='node[9-14],gpu-a-00051'
    judge fill "${JUDGE_JOBS:-90}"
    scontrol update NodeName=node3,fat00057 State=DRAIN Reason=test
}

@test "fit agrees with slurmctld, which accepts every host list" {
    run -0 judge ask "${JUDGE_REQUESTS:-300}"
    printf '# %s\n' "${lines[@]}" >&3
}

@test "a submitted job gets the verdict of its options" {
    judge hold 200
}

# submit OPTIONS FILE: hold a job, as $job, and save what slurmctld has made of its options.
submit() {
    job=$(eval "sbatch --parsable -H -D / $1 --wrap true") &&
        scontrol show job "$job" |
        grep -oE '\<(Num(Nodes|Tasks)|CPUs/Task|ReqNodeList|Switches|[A-Za-z]*Per(Tres|TRES|Job|Node|Task))=[^ ]*' >"$2"
}

@test "sbatch takes a job's printed request for the same job, and takes each smaller one" {
    need jq
    while read -r options; do
        submit "$options --time=30" first
        lml fit --room --json -j "$job" >answer.json || (($? == 1))
        scancel "$job"
        jq -r .request answer.json
        submit "$(jq -r .request answer.json)" second
        scancel "$job"
        diff first second
        eval "lml fit --room --json $options --time=30" >>answer.json || (($? == 1))
        jq -r '.smaller[].request' answer.json | tee -a smaller
    done <<'END'
-n 60 -w 'node[1-2]'
-n 1 -w 'node[1-2]'
-N 40 --switches=1@2
-n 12 --gpus-per-task=2 --cpus-per-gpu=3
-G 24 --gpus-per-task=2
-G 24 --gpus-per-node=2
-N 1 -n 8 --ntasks-per-gpu=2 -w gpu-a-00048
END
    (($(wc -l <smaller) >= 10))
    while read -r options; do
        submit "$options" smaller-job
        scancel "$job"
    done <smaller
}

@test "preempt's command holds just one task of an array to the nodes" {
    need jq
    job=$(sbatch --parsable -H -D / --array=3-5 --time=30 --wrap true)
    sh -c "$(lml preempt --json -j "$job" | jq -r .action)"
    [[ $(squeue -h -r -j "$job" -o '%K %n' | awk 'NF == 2 { print $1 }') == 3 ]]
    scancel "$job"
}
