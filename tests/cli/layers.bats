#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The rules of doc/architecture.md.

load ../support/common

@test "includes never run against the flow" {
    cd "$ROOT/src"
    for rule in util:'model|read|analyse|write|ptp|api|cli' model:'read|analyse|write|ptp|api|cli' \
        read:'analyse|write|ptp|api|cli' analyse:'read|write|ptp|api|cli' write:'read|ptp|api|cli' \
        ptp:'api|cli' api:cli; do
        run -1 grep -rE "#include \"(${rule#*:})/" "${rule%%:*}"
    done
}

@test "libslurm and libibnetdisc each stay in their reader" {
    cd "$ROOT/src"
    [[ $(grep -rlE '<slurm/|SLURM_SINCE|SLURM_VERSION_NUM' . | xargs dirname | sort -u) == ./read/libslurm ]]
    [[ $(grep -rl '<infiniband/' . | xargs dirname | sort -u) == ./read/fabric ]]
}
