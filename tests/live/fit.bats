#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# slurmctld judges fit, on part-filled nodes of several kinds. For a longer run:
#     JUDGE_SEED=2 JUDGE_JOBS=120 JUDGE_REQUESTS=2000 bats tests/live/fit.bats
load ../support/common
load slurm

SEED=${JUDGE_SEED:-1}

judge() {
    python3 "$ROOT/tests/live/judge.py" "$@" "$SEED"
}

setup_file() {
    MINISLURM_GRES=mixed MINISLURM_ODD=0 MINISLURM_CONF='Licenses=solver:6
PartitionName=small Nodes=node[1-20],ht[00032-00039] MinNodes=2 MaxNodes=6 MaxTime=600 DefMemPerCPU=3000 MaxMemPerNode=100000
PartitionName=limited Nodes=ALL MaxCPUsPerNode=12 MaxMemPerCPU=4000
PartitionName=whole Nodes=ALL OverSubscribe=EXCLUSIVE' start_cluster 64 0
    scontrol create reservation ReservationName=soon Users=daemon Flags=IGNORE_JOBS \
        StartTime=now+100minutes Duration=600 Nodes='node[9-14],gpu-a-00051'
    judge fill "${JUDGE_JOBS:-90}"
    scontrol update NodeName=node3,fat00057 State=DRAIN Reason=test
}

@test "fit agrees with slurmctld, which accepts every host list" {
    run judge ask "${JUDGE_REQUESTS:-300}"
    printf '# %s\n' "${lines[@]}" >&3
    ((status == 0))
}

@test "a submitted job gets the verdict of its options" {
    judge hold 200
}
