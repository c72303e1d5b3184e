#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# A short run of start_judge.py. doc/start.md has the figures of long ones.
load ../support/common
load slurm

@test "random jobs start when fit says, under random limits, weights and load" {
    need_no_sanitizer
    start_cluster_with_dbd
    python3 "$ROOT/tests/live/start_judge.py" --cluster "$CLUSTER" --seed "${SEED:-7}" --rounds 1 --jobs 12
}
