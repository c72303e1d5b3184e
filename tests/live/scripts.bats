#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Scripts and whole commands, against the jobs that the real sbatch makes of them.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load ../support/records
load slurm

setup_file() {
    need jq
    start_cluster_with_dbd
    cp -r "$ROOT/tests/data/scripts" "$CLUSTER"
    chmod -R a+rX "$CLUSTER/scripts"
}

clean_up() {
    scancel -u daemon
}

as_daemon() {
    minidbd as daemon env "${VARIABLES[@]}" "$@"
}

fit() {
    watched 2 as_daemon "$CLUSTER/lml_slurm" fit "$@"
}

# The request of the job that sbatch makes of these words, a line for each of Slurm's keys.
made_of() {
    local id keys='Partition|Account|QOS|TimeLimit|Num[A-Za-z]*|CPUs/Task|ReqB:S:C:T|(Req)?TRES|Socks/Node'
    keys+='|Ntasks[^=]*|Min[A-Za-z]*|Features|OverSubscribe|Exclusive|Contiguous|Licenses|Switches'
    keys+='|(Req|Exc)NodeList|TresPer[A-Za-z]*|[A-Za-z]*PerTres|GresEnforceBind|SpreadJob|Overcommit'

    id=$(as_daemon sbatch --parsable --hold -D / "$@" 2>sbatch.log)
    scontrol show job "$id" | tr ' ' '\n' | grep -E "^($keys)=" | sed 's/gres[:/]//g'
    scancel "$id"
}

# agrees SBATCH_WORD...: what fit prints as the request makes the same job as the words do.
agrees() {
    local request

    request=$(fit --no-test --json sbatch "$@" | jq -r .request)
    echo "$*: $request"
    made_of "$@" >theirs
    grep -q ^NumCPUs= theirs
    local VARIABLES=()
    eval "made_of $request --wrap=true" | diff theirs -
}

@test "for each script, fit reads the request that sbatch makes" {
    scripts=("$CLUSTER"/scripts/*.sbatch)
    ((${#scripts[@]} >= 30))
    for script in "${scripts[@]}"; do
        agrees "$script"
    done
}

@test "the command line wins over the variables, and those over the script" {
    VARIABLES=(SBATCH_PARTITION=short SBATCH_TIMELIMIT=7 SBATCH_MEM_PER_NODE=3G SBATCH_EXCLUSIVE=user)
    agrees "$CLUSTER/scripts/serial.sbatch"
    agrees -t 9 -pbatch "$CLUSTER/scripts/serial.sbatch" -N 5
    agrees "$CLUSTER/scripts/openmp.sbatch"
    VARIABLES=(SBATCH_GRES=gpu:1 SBATCH_PARTITION=gpu SBATCH_CONSTRAINT=a100 SBATCH_QOS=debug SBATCH_TIMELIMIT=5)
    agrees "$CLUSTER/scripts/defaults.sbatch"
    VARIABLES=()
    agrees -t 30 -n 2 : -N 2 -c 4 "$CLUSTER/scripts/defaults.sbatch"
    agrees -c 2 "$CLUSTER/scripts/hetjob.sbatch"
}

@test "fit refuses the scripts that sbatch refuses" {
    for text in '#!/bin/sh\r\n#SBATCH -n 1\r\n' '\xef\xbb\xbf#!/bin/sh\n' '#SBATCH -n 1\n' '' '#!/bin/sh\n\0' \
        '#!/bin/sh\n#SBATCH -n 1 two\n' '#!/bin/sh\n#SBATCH -J "open\n' '#!/bin/sh\n#SBATCH --mem = 4G\n' \
        '#!/bin/sh\n#SBATCH --ntaks=2\n' '#!/bin/sh\n#SBATCH --node=2\n' '#!/bin/sh\n#SBATCH -N\n' \
        '#!/bin/sh\n#SBATCH --mem=1G --mem-per-cpu=1G\n' '#!/bin/sh\n#SBATCH \xe2\x80\x93n 2\n'; do
        printf %b "$text" >"$CLUSTER/bad.sbatch"
        echo "$text"
        run ! as_daemon sbatch --test-only "$CLUSTER/bad.sbatch"
        refuses 'bad.sbatch|only one of' fit "$CLUSTER/bad.sbatch"
    done
}

@test "without sbatch's test, a job starts just if sbatch takes it" {
    for option in --qos=NORMAL --account=PHYSICS; do
        as_daemon sbatch --test-only -t 10 $option --wrap=true
        fit --no-test --json sbatch -t 10 $option --wrap=true | jq -r .starts | is now
    done
    twice=(sbatch -t 10 -p gpu --gres=gpu:1 --gpus-per-node=1 --wrap=true)
    if as_daemon "${twice[@]}" --test-only; then
        fit --no-test "${twice[@]}"
    else
        run -2 fit --no-test "${twice[@]}"
    fi
    for option in --account= --qos= --partition= --nodelist=; do # on which releases differ
        run -2 fit --no-test sbatch -t 10 $option --wrap=true
    done
    for option in --exclude=gone --time-min=20 --pty; do
        run ! as_daemon sbatch --test-only -t 10 "$option" --wrap=true
        run ! fit --no-test sbatch -t 10 "$option" --wrap=true
        [[ $output != *'It starts'* ]]
    done
    VARIABLES=(SBATCH_DEBUG=3)
    fit --json -A nosuch | jq -r '.blockers[0].text' | grep '^sbatch refuses the job: Invalid account'
}

@test "no form submits a job, or runs anything" {
    printf '%s\n' '#!/bin/sh' '#SBATCH -W --parsable' '#SBATCH hetjob' '#SBATCH -n 2' "touch $CLUSTER/ran" >"$CLUSTER/run.sh"
    chmod 755 "$CLUSTER/run.sh"
    for words in "$CLUSTER/run.sh" "sbatch $CLUSTER/run.sh" "srun -n 2 $CLUSTER/run.sh : -n 1 $CLUSTER/run.sh" \
        "salloc -t 5 --no-bell $CLUSTER/run.sh" "srun --pty -u -W 5 $CLUSTER/run.sh" "sbatch --wrap=$CLUSTER/run.sh"; do
        # shellcheck disable=SC2086 # a list of words
        fit --json $words | jq -c '[.starts, .caveats]' | is '["now",[]]'
    done
    [[ -z $(squeue -h) && ! -e $CLUSTER/ran ]]
}

@test "every option of sbatch, salloc and srun is known" {
    for tool in sbatch salloc srun; do
        $tool --help | grep -oE -- '^ {2,6}(-., )?--[a-z_-]+' | grep -oE -- '--.*' >options
        (($(wc -l <options) > 60))
        grep -ohE '\{ "[a-z0-9_-]+",' "$ROOT/src/cli/job/sbatch_options.c" | tr -d '{ ",' | sed 's/^/--/' >known
        while read -r option; do
            grep -q -- "^$option" known || { echo "$tool $option is unknown" && false; }
        done <options
    done
}

@test "holds, begin times and dependencies delay a new job just as they delay the real one" {
    running=$(as_daemon sbatch --parsable -J chain -t 60 -D / -o /dev/null --wrap 'sleep 600')
    await shown job "$running" JobState=RUNNING
    while read -r expected options; do
        read -ra options <<<"$options"
        fit --json sbatch "${options[@]}" --wrap=true >new.json || (($? == 1))
        jq -r '.blockers[0].kind // .starts' new.json | is "$expected"
        id=$(as_daemon sbatch --parsable -D / -o /dev/null "${options[@]}" --wrap='sleep 600')
        if [[ $expected == now ]]; then
            await shown job "$id" JobState=RUNNING
        else
            fit --json -j "$id" >real.json || (($? == 1))
            jq -es '.[0].blockers[0].kind == .[1].blockers[0].kind and
                ((.[0].start_in_seconds // 0) - (.[1].start_in_seconds // 0) | fabs < 600)' new.json real.json
        fi
    done <<END
hold --hold
hold --begin=now+3hours
hold --begin=$(date -d '2 days' +%FT10:30)
hold --begin=$(date -d '5 hours' +%H:%M)
dependency -d afterok:$running
dependency -d $running
dependency -d singleton -J chain
now -d singleton -J other
now -d after:$running
now -d after:$running?afterok:$running
now --begin=now
END
}

@test "each task of an array counts against the limit on submitted jobs" {
    for tasks in 1-2:now 1-3:never; do
        fit --json --no-test --qos=debug --time=5 --array="${tasks%:*}" | jq -r .starts | is "${tasks#*:}"
        fit --json --qos=debug --time=5 --array="${tasks%:*}" | jq -r .starts | is "${tasks#*:}"
    done
}
