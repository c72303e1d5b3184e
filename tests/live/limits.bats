#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Associations, QOS and backfill's plan, from a cluster with slurmdbd. The expected values are those
# that minidbd and these tests give to sacctmgr and sbatch.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load slurm

manage() {
    sacctmgr -iQ "$@"
}

# Each limit gets a number of its own.
add_every_limit() {
    local run_mins=()
    ! slurm_since 24.11 || run_mins=(MaxTRESRunMinsPerUser=cpu=9021 MaxTRESRunMinsPerAccount=cpu=9022)
    manage add qos every Priority=7 UsageFactor=0.125 LimitFactor=2.5 MinPrioThresh=3 \
        Flags=OverPartQOS,PartitionTimeLimit,NoDecay \
        GrpJobs=101 GrpJobsAccrue=102 GrpSubmitJobs=103 GrpWall=104 GrpTRES=cpu=105,mem=106G \
        GrpTRESMins=billing=9107 GrpTRESRunMins=node=9108 MaxWall=109 MaxTRESPerJob=cpu=110 \
        MaxTRESPerNode=cpu=11 MaxTRESMinsPerJob=cpu=9112 MinTRESPerJob=cpu=2 \
        MaxJobsPerUser=13 MaxJobsAccruePerUser=14 MaxSubmitJobsPerUser=15 \
        MaxTRESPerUser=cpu=16,license/solver=3 MaxJobsPerAccount=17 MaxJobsAccruePerAccount=18 \
        MaxSubmitJobsPerAccount=19 MaxTRESPerAccount=cpu=20 "${run_mins[@]}"
    manage add account lab Parent=science
    manage add user backup Account=lab Partition=gpu QOS=every,debug DefaultQOS=every Fairshare=9 \
        Priority=8 GrpJobs=201 GrpJobsAccrue=202 GrpSubmitJobs=203 GrpWall=204 \
        GrpTRES=gres/gpu:a100=205 GrpTRESMins=cpu=9206 GrpTRESRunMins=cpu=9207 MaxJobs=208 \
        MaxJobsAccrue=209 MaxSubmitJobs=210 MaxWall=211 MaxTRESPerJob=node=212 \
        MaxTRESPerNode=cpu=213 MaxTRESMinsPerJob=cpu=9214 MinPrioThresh=4
    await shown assoc_mgr users=backup Partition=gpu
    minidbd as backup salloc -Q --no-shell -p gpu -w gpu02 -n 3 -L solver:2 --exclusive=user -t 60
}

setup_file() {
    start_cluster_with_dbd
    minidbd busy
    add_every_limit
}

# has OID KEY=VALUE...: the object of state.xml has all of these.
has() {
    local pair
    sed -n "/<info oid=\"$1\"/,/<\/info>/p" state.xml |
        sed -nE 's/.*key="(.*)" value="(.*)".*/\1=\2/p' >keys
    for pair in "${@:2}"; do
        grep -qFx -- "$pair" keys || { echo "$1 lacks $pair:" && cat keys && return 1; }
    done
}

id_of() {
    awk -v name="$1" '$1 == name { print $3 }' "$CLUSTER/jobs"
}

stores_every_limit() {
    has ql-every priority=7 min_prio_thresh=3 grp_jobs=101 grp_jobs_accrue=102 grp_submit_jobs=103 \
        grp_wall=$((104 * 60)) grp_tres=cpu=105,mem=$((106 * 1024)) grp_tres_mins=billing=9107 \
        grp_tres_run_mins=node=9108 max_wall=$((109 * 60)) max_tres=cpu=110 \
        max_tres_per_node=cpu=11 max_tres_mins=cpu=9112 min_tres=cpu=2 max_jobs_per_user=13 \
        max_jobs_accrue_per_user=14 max_submit_jobs_per_user=15 \
        max_tres_per_user=cpu=16,license/solver=3 max_jobs_per_account=17 \
        max_jobs_accrue_per_account=18 max_submit_jobs_per_account=19 max_tres_per_account=cpu=20
    ! slurm_since 24.11 ||
        has ql-every max_tres_run_mins_per_user=cpu=9021 max_tres_run_mins_per_account=cpu=9022
    has m-lab_2Fbackup_2Fgpu account=lab user=backup partition=gpu flags=default shares=9 priority=8 \
        grp_jobs=201 grp_jobs_accrue=202 grp_submit_jobs=203 grp_wall=$((204 * 60)) \
        grp_tres=gres/gpu:a100=205 grp_tres_mins=cpu=9206 grp_tres_run_mins=cpu=9207 max_jobs=208 \
        max_jobs_accrue=209 max_submit_jobs=210 max_wall=$((211 * 60)) max_tres=node=212 \
        max_tres_per_node=cpu=213 max_tres_mins=cpu=9214 min_prio_thresh=4
    has m-chem parent=science grp_tres=cpu=128
}

stores_the_use() {
    has m-chem used_tres=cpu=96 used_jobs=1 used_submit_jobs=2
    has m-ml used_tres=gres/gpu=7
    has ql-every used_jobs=1 used_tres=cpu=3,mem=6000
    has qu-every_2Fuser_2Fbackup used_tres=cpu=3,license/solver=2
    has qu-every_2Faccount_2Flab used_tres=cpu=3
    has qu-debug_2Fuser_2Fnews used_jobs=1 used_submit_jobs=2
    has qu-normal_2Fuser_2Fgames used_tres=gres/gpu=4
}

stores_the_settings() {
    has sys scheduler=backfill backfill_window=$((10080 * 60)) priority_type=multifactor \
        accounting_enforce=associations,limits,qos,safe weight_age=1000 weight_fairshare=10000 \
        weight_job_size=1000 weight_qos=100000
    has p-gpu job_factor=1 billing_weights=CPU=1.0,Mem=0.25G,GRES/gpu=8
    has n-gpu02 owner=backup
}

@test "an ordinary user's --limits has every limit, its use, and the settings" {
    minidbd as sys "$CLUSTER/lml_slurm" --limits >state.xml
    stores_every_limit
    stores_the_use
    stores_the_settings
    has ql-every usage_factor=125000 limit_factor=2500000 flags=PartitionTimeLimit,OverPartQOS,NoDecay
    has m-lab_2Fbackup_2Fgpu qos=debug,every default_qos=every
    has m-physics_2Fdaemon qos=debug,high,long,normal default_qos=normal
    lml -i state.xml | cmp - state.xml
}

@test "scontrol's listing has the same, in both layouts, and differs from a poll in nothing" {
    listings >all.txt
    { sed '/^Current Association/,$d' all.txt && scontrol -o show assoc_mgr; } >one-line.txt
    for file in all.txt one-line.txt; do
        run -0 --separate-stderr lml --limits -i $file -o state.xml
        [[ -z $stderr ]]
        stores_every_limit
        stores_the_use
        stores_the_settings
        lml diff $file --ignore jobs,node.state # each pass of backfill sets PLANNED anew
    done
}

@test "backfill's plan is read from libslurm and from the listing" {
    id=$(id_of wide)
    for source in live saved; do
        # The plan moves, so try until it has stood still for one reading.
        # shellcheck disable=SC2317 # await calls it
        reads_the_plan() {
            local planned
            planned=$(squeue -h -j "$id" -o %Y)
            if [[ $source == live ]]; then lml; else listings | lml -i -; fi >state.xml
            [[ $planned == cpu* ]] && has "j$id" "planned_nodes=$planned"
        }
        await reads_the_plan
    done
}

@test "only --limits asks for the limits, with one RPC" {
    asked() { sdiag | awk -F 'count:' '/REQUEST_ASSOC_MGR_INFO/ { n += $2 } END { print n + 0 }'; }
    before=$(asked)
    lml >state.xml
    lml driver "$ROOT/tests/data/requests/01-first-poll.xml" answer.xml
    lml diff state.xml --ignore jobs,nodes
    (($(asked) == before))
    has sys scheduler=backfill
    run -1 grep -E 'oid="(m|ql|qu)-' state.xml
    lml --limits | grep 'oid="m-chem"'
    (($(asked) == before + 1))
}

@test "diff tells of changed limits, and not of their use" {
    lml --limits -o before.xml
    minidbd as games salloc -Q --no-shell -p gpu -w gpu03 --qos=debug -t 10
    manage modify account chem set GrpTRES=cpu=100
    manage modify qos long set MaxWall=8-0
    manage add user uucp Account=bio
    await shown assoc_mgr users=uucp 'Account=bio UserName=uucp'
    run -1 lml diff before.xml --ignore jobs,nodes
    diff - <(echo "$output") <<'END'
association bio/uucp added
association chem grp_tres: cpu=128 -> cpu=100
qos_limits long max_wall: 604800 -> 691200
END
    lml diff before.xml --all | grep -x 'qos_use debug/user/games added'
}

@test "under PrivateData=usage, a file for everybody has no more than Slurm shows to everybody" {
    echo PrivateData=usage,users >>"$SLURM_CONF"
    minidbd restart
    minidbd as sys "$CLUSTER/lml_slurm" --limits >own.xml
    [[ $(grep -o 'info oid="m-[^"]*' own.xml) == 'info oid="m-chem_2Fsys' ]]
    grep 'oid="qu-normal_2Fuser_2Fgames"' own.xml

    umask 022
    lml --limits -o new.xml
    [[ $(stat -c %a new.xml) == 600 ]]
    run -1 lml diff new.xml own.xml --ignore jobs,nodes
    [[ $output == *'association chem unlisted ('* && $output != *removed* ]]

    install -m 644 /dev/null public.xml
    run -0 lml --limits -o public.xml
    [[ $output == *'the associations that PrivateData hides are left out'* ]]
    run -1 grep 'oid="m-' public.xml
    grep 'oid="ql-normal"' public.xml
}
