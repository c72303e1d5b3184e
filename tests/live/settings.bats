#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The table of settings against the installed Slurm, and a short run of config_judge.py.
# doc/placement.md has the figures of long ones.
load ../support/common
load ../support/records
load slurm

minicloud() {
    "$ROOT/tests/support/minicloud" "$1" "$CLUSTER"
}

setup_file() {
    need_root
    need slurmctld
    need munged
    chmod o+x "$BATS_RUN_TMPDIR" "$BATS_FILE_TMPDIR" "${BATS_FILE_TMPDIR%/*}"
    minicloud start
    export SLURM_CONF=$CLUSTER/slurm.conf
}

judge() {
    python3 "$ROOT/tests/live/config_judge.py" --cluster "$CLUSTER" "$@"
}

unlisted() {
    python3 "$ROOT/tests/live/unlisted.py" "$ROOT/src/model/setting_table.c"
}

# A job with all that makes scontrol print one more key.
submit() {
    sbatch -Q --hold -D / -o /dev/null --wrap true --comment=c --mail-type=END --deadline=now+1day \
        --switches=1 --gres-flags=enforce-binding --spread-job --time-min=1 --time=10 "$@"
}

# load_site [PARTITION_ATTRIBUTES [LINE...]]
load_site() {
    printf '%s\n' SelectType=select/cons_tres SelectTypeParameters=CR_Core_Memory DefMemPerCPU=100 \
        GresTypes=gpu Licenses=solver:6 "${@:2}" \
        'NodeName=n[1-2] NodeAddr=127.0.0.1,127.0.0.1 State=CLOUD CPUs=4 RealMemory=4000 Gres=gpu:4' \
        "PartitionName=p Nodes=n[1-2] Default=YES ${1:-}" >"$CLUSTER/site.conf"
    echo "Name=gpu File=$CLUSTER/gpu[0-3]" >"$CLUSTER/gres.conf"
    minicloud load
}

@test "the table has each key and flag that this Slurm shows" {
    load_site
    submit --array=1-3%1 --gpus=2 --mem-per-gpu=100 --cpus-per-gpu=1 -L solver
    submit --gpus-per-task=1 -n 1 : --gres=gpu:1
    sbatch -Q -D / -o /dev/null --wrap true --gres=gpu:1 -w n1
    scontrol create reservation ReservationName=r Users=root StartTime=now Duration=60 Nodes=n2
    scontrol update NodeName=n2 State=DRAIN Reason=test Comment=c Extra=e
    cc -o all_flags ${SLURM_PREFIX:+"-I$SLURM_PREFIX/include" "-L$SLURM_PREFIX/lib"} \
        "$ROOT/tests/live/all_flags.c" -lslurm
    ./all_flags >shown
    for listing in node partition reservation licenses job config; do
        scontrol -d -o show $listing
    done >>shown
    run -0 unlisted <shown
    [[ $output =~ ^([0-9]+)\ looked\ up$ ]]
    ((BASH_REMATCH[1] > 400))

    sed 's/ MaxTime=/ NewLimit=0&/; s/^SchedulerType.*/SchedulerParameters = bf_continue,bf_new=1/' shown |
        unlisted | sed '$d' | is 'CLUSTER SchedulerParameters bf_new' 'PARTITION NewLimit'
}

@test "a setting that is not modelled reaches the answer from libslurm, text and a snapshot" {
    need jq
    load_site AllocNodes=elsewhere SchedulerParameters=delay_boot=10
    listings >saved.txt
    lml -o state.xml
    for source in --no-test -isaved.txt -istate.xml; do
        lml fit --json -u root -n 1 $source | jq -r '.starts, .caveats[]' |
            is unknown 'Partition p sets AllocNodes, which is not modelled.'
    done
    lml fit --json -n 1 | jq -r '.starts, .blockers[].kind' | is never refused
    grep -F '"AllocNodes"' state.xml
    grep -F '"SchedulerParameters=delay_boot"' state.xml
}

# None of these seeds draws AllowGroups: saved text lacks the groups of users, and so few jobs
# would then have too many unknown verdicts.
@test "on random configurations, each verdict is right or unknown" {
    need_no_sanitizer
    # shellcheck disable=SC2086 # a list of seeds
    judge --requests 25 ${SEEDS:-2 10 13}
}

@test "under topology/block, each verdict is right" {
    need_slurm_since 25.05
    judge --blocks 1 2
}
