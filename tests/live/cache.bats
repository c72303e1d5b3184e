#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# A poll from a cache, while the caller's jobs change.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load slurm

setup_file() {
    MINISLURM_FAST=1 MINISLURM_ODD=0 start_cluster 32 8
}

write_cache() {
    lml -o cache.xml
    chmod 644 cache.xml
}

# shellcheck disable=SC2120 # "run" passes the options
poll() {
    lml driver --cache cache.xml "$@" <<<'<layout/>' >answer.xml
}

status_of() {
    xmllint --xpath "string(//info[data[@key='step' and @value='$1']]/data[@key='status']/@value)" \
        answer.xml
}

submit() {
    sbatch --parsable --hold -o /dev/null --wrap true "$@"
}

@test "running jobs keep their cores, at the cost of one RPC" {
    write_cache
    before=$(rpc_count)
    poll
    [[ $(rpc_count) == $((before + 1)) ]]
    holdings_agree answer.xml
}

@test "the caller's jobs are current: submitted, started, cancelled and forgotten ones" {
    cancelled=$(submit)
    forgotten=$(submit)
    write_cache
    sed -i "s/\([\"j]\)$forgotten\"/\1900000\"/" cache.xml
    scancel "$cancelled"
    submitted=$(submit)
    array=$(submit --array 1-3)
    salloc --no-shell -n 1 -J started
    started=$(squeue -h -n started -o %A)
    poll
    lmlcheck answer.xml
    [[ "$(status_of "$submitted") $(status_of "$array")" == "SUBMITTED SUBMITTED" ]]
    [[ "$(status_of "$started") $(status_of "$cancelled")" == "RUNNING COMPLETED" ]]
    [[ $(lmlcheck --nodes answer.xml) == *"=j$started"* ]]
    grep -q j900000 cache.xml
    [[ -z $(status_of 900000) ]]
}

@test "a controller that hangs leaves an answer in which a new job is not finished" {
    write_cache
    submitted=$(submit)
    kill -STOP "$(<"$CLUSTER/slurmctld.pid")"
    run --separate-stderr poll --timeout 0.5
    kill -CONT "$(<"$CLUSTER/slurmctld.pid")"
    [[ $status == 0 && $stderr == *"your jobs are shown as the cache has them"*timeout* ]]
    [[ $(status_of "$submitted") == SUBMITTED ]]
}
