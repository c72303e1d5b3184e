#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The forms in which fit and preempt take jobs: scripts, whole commands, partitions and lists.
# tests/live/scripts.bats compares the first two with the real sbatch.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load ../support/records
load ../support/site

# asked FILTER ARG...: a part of fit's JSON for bob, on the sample.
asked() {
    lml fit --json -i "$SAMPLE" -u bob "${@:2}" </dev/null | jq -r "$1"
}

# listed FILTER ARG...: the same for each job of a list.
listed() {
    lml fit --json -i "$SAMPLE" "${@:2}" | jq -r ".jobs[] | $1"
}

script() {
    printf '%s\n' '#!/bin/sh' "$@" >job.sh
}

@test "a script is read and never run, and options beside it override it" {
    script '#SBATCH -p gpu -t 60 -o log --gres=gpu:1' 'touch ran' '#SBATCH -N 99'
    asked '.request, .caveats[0]' job.sh | is '-p gpu --gres=gpu:1 --time=01:00:00' \
        'sbatch ignores the #SBATCH lines from line 4 on, as a command comes before them.'
    asked .request --time=5 job.sh -c 2 | is '-p gpu -c 2 --gres=gpu:1 --time=00:05:00'
    lml fit --json -i "$SAMPLE" sbatch -c 3 <job.sh | jq -e '.request | test("gpu -c 3")'
    [[ ! -e ran && ! -e log ]]
    refuses "would be the job's log" fit -i "$SAMPLE" -o log job.sh
}

@test "what is wrong with a script is named with its line" {
    printf '#!/bin/sh\r\n' >job.sh
    refuses 'job.sh:1: .*DOS line ends' fit -i "$SAMPLE" job.sh
    script '' '#SBATCH --mem=lots'
    refuses 'job.sh:3: --mem: "lots"' preempt -i "$SAMPLE" job.sh
    script '#SBATCH --partiton=gpu'
    refuses 'job.sh:2: unknown option --partiton; did you mean --partition' fit -i "$SAMPLE" job.sh
    script '#SBATCH -o my\ log -n 2'
    refuses 'job.sh:2: before Slurm 24.05' fit -i "$SAMPLE" job.sh
    sed 's/= 22.05.8/= 24.05.1/' "$SAMPLE" | lml fit -i - --json job.sh | jq -e '.request == "-p batch -n 2"'
    script '#SBATCH --no=2'
    refuses 'job.sh:2: --no could be' fit -i "$SAMPLE" job.sh
    refuses 'missing.sh: No such file' fit -i "$SAMPLE" missing.sh
    refuses 'name a job with -j' fit -i "$SAMPLE" 4129
    refuses 'put sbatch before' fit -i "$SAMPLE" job.sh input.dat
}

@test "in a whole command, -t, -q, -o and -i are Slurm's" {
    echo results >old.out
    for tool in sbatch /usr/bin/srun; do
        asked .request $tool -t 10 -qnormal -o old.out -i old.out -n2 | is '-p batch -n 2 --qos=normal --time=00:10:00'
    done
    asked .request salloc -t 10 -qnormal | is '-p batch --qos=normal --time=00:10:00'
    refuses 'salloc: unknown option -o' fit -i "$SAMPLE" salloc -o old.out
    is results <old.out
    asked .request srun -n 2 ./a -n 5 : -p gpu -G 1 ./b | is '-p batch -n 2 : -p gpu --gpus=1'
    SLURM_JOB_ID=7 refuses 'starts a step' fit -i "$SAMPLE" srun -n 1 ./a
    refuses 'but the state is that of' fit -i "$SAMPLE" sbatch -M elsewhere --wrap=true
}

@test "a command is not taken with another's options, nor with ours" {
    script '#SBATCH --pty'
    refuses 'job.sh:2: unknown option --pty; that is an option of srun' fit -i "$SAMPLE" job.sh
    refuses 'that is an option of sbatch' fit -i "$SAMPLE" srun --array=1-3 ./a
    refuses 'that is an option of sbatch' fit -i "$SAMPLE" salloc --wrap=true
    refuses 'put it before "sbatch"' fit -i "$SAMPLE" sbatch --wrap=true --json
    refuses 'put it before "srun"' preempt -i "$SAMPLE" srun --anonymize ./a : ./b
    refuses 'put it before "srun"' preempt -i "$SAMPLE" srun --budget=5 ./a
}

@test "what sbatch refuses does not start" {
    for option in account partition qos nodelist; do
        script "#SBATCH --$option="
        refuses "job.sh:2: --$option: the name is empty" fit -i "$SAMPLE" job.sh
    done
    asked .starts -p himem --time=10 -w himem8 job.sh | grep -E 'now|later'
    script '#SBATCH -p all'
    refuses 'unknown partition "all"' fit -i "$SAMPLE" job.sh
    SBATCH_PARTITION=all refuses 'unknown partition "all"' fit -i "$SAMPLE" -n 1
    asked '.partitions | length' -p all job.sh | is 3
    refuses 'longer than --time' fit -i "$SAMPLE" --time=10 --time-min=20
    refuses 'one QOS at a time' fit -i "$SAMPLE" --qos=normal,high
    asked .starts -p himem --time=10 -x node1 | is now
    asked '.starts, (.unknowns[0] | test("excludes old1"))' -p himem --time=10 -x node1,old1 | is unknown true
}

@test "a QOS is taken in any case, and before Slurm 26.05 GPUs may be named twice" {
    asked '.starts, .request' -p himem --time=10 --qos=NORMAL | is now '-p himem --qos=normal --time=00:10:00'
    asked .request -p gpu --gres=gpu:2 --gpus-per-node=2 | is '-p gpu --gres=gpu:2'
    sed '/^SLURM_VERSION/s/22.05.8/26.05.1/' "$SAMPLE" >newer.txt
    refuses 'exclude each other' fit -i newer.txt -p gpu --gres=gpu:2 --gpus-per-node=2
}

@test "each tool's variables count, and the answer names them" {
    export SBATCH_PARTITION=gpu SBATCH_TIMELIMIT=5 SALLOC_PARTITION=himem SLURM_NTASKS=3
    asked '.request, .caveats[0]' -n 1 | is '-p gpu -n 1 --time=00:05:00' \
        'Taken from the environment: SBATCH_PARTITION, SBATCH_TIMELIMIT.'
    asked .caveats[0] sbatch -t 6 | is 'Taken from the environment: SBATCH_PARTITION.'
    asked .request salloc | is '-p himem'
    asked .request srun ./a | is '-p batch -n 3'
    lml fit -i "$SAMPLE" -n 1 | grep -F SBATCH_PARTITION
    lml preempt -i "$SAMPLE" -n 1 | grep -F SBATCH_PARTITION
    SALLOC_IMMEDIATE=5 asked .starts salloc -t 10 | is unknown
    SLURM_HOSTFILE=hosts asked .starts -p himem | is unknown
    SLURM_HOSTFILE=hosts asked .request -p himem -w himem1 | is '-p himem -w himem1 --time=00:05:00'
    SBATCH_TIMELIMIT=soon refuses 'SBATCH_TIMELIMIT: --time' fit -i "$SAMPLE" -n 1
}

@test "an option has no effect, is modelled, or gives unknown by name" {
    base=(sbatch -p himem -n 1 -t 10 --wrap=true)
    for option in -Jname --mail-type=END --signal=USR1@60 -mcyclic --array=1-9 --nice --hint=nomultithread \
        --time-min=5 --begin=now; do
        asked .starts "${base[@]}" "$option" | is now
    done
    for option in --deadline=noon --bb=x --reboot --signal=R:10 --distribution=arbitrary --array=5000 \
        --nice=-5 --begin=teatime --dependency=afterok:99 --nodelist=./hosts --site-plugin=1; do
        asked '.starts, (.unknowns[0] | split(" ")[3] | sub("[=,].*"; ""))' "${base[@]}" "$option" | is unknown "${option%=*}"
    done
    script '#PBS -l nodes=4'
    asked .starts -p himem --time=10 job.sh | is unknown
    asked .starts -p himem --time=10 --ignore-pbs job.sh | is now
}

@test "a begin time and a dependency are the job's start" {
    # The sample was saved at 14:30, and job 4114 ends at 17:52.
    for case in 16:00=5400 14:00=84600 now+90=90 now+2days=172800 tomorrow=34200 2026-03-10T15:00=1800; do
        asked .start_in_seconds -p himem --time=10 --begin="${case%=*}" | is "${case#*=}"
    done
    asked '.start_time, .blockers[0].kind' -p himem --time=10 -d afterany:4114 | is '2026-03-10 17:52:00' dependency
}

@test "preempt takes a script at its word, and only a bare -N for whole nodes" {
    script '#SBATCH -p urgent -N 8 --exclusive'
    lml preempt -i "$SAMPLE" -p urgent -N 8 >bare
    lml preempt -i "$SAMPLE" job.sh | cmp - bare
    lml preempt -i "$SAMPLE" --json sbatch -p urgent -N 8 --wrap=true | jq -e '.action | test("^sbatch .*-N 8") and (test("exclusive") | not)'
}

@test "an array's id stays text in the command that preempt prints" {
    # shellcheck disable=SC2016 # the dollar is text
    id='$(id)'
    sed "s/^JobId=4128/& ArrayJobId=$id ArrayTaskId=2-3/" "$SAMPLE" >array.txt
    lml preempt -i array.txt -j 4128 --json | jq -r .action | cut -d ' ' -f 3 | is "JobId='$id'_2"
}

@test "-p all has a line for each partition that the user may use, as if asked alone, the soonest first" {
    request=(-N 3 -c 32 --time=2:00:00)
    asked '.partitions[] | "\(.partition) \(.starts) \(.start_in_seconds)"' -p all "${request[@]}" >lines
    for partition in batch gpu himem; do
        asked "\"$partition \(.starts) \(.start_in_seconds)\"" -p $partition "${request[@]}"
    done | diff <(sort lines) -
    asked '.blockers[0].kind' -p urgent "${request[@]}" | is access
    asked '[.partitions[].start_in_seconds | values] | length > 1 and . == sort' -p all "${request[@]}" | is true
    lml fit -i "$SAMPLE" -u bob -p gpu,urgent "${request[@]}" | grep -E '^urgent +NEVER'
}

@test "a list has each waiting job in the scheduler's order, with the answer of -j" {
    listed .job --queue | is 4128 4125 4127 4129 '4115_[7-20%6]' 4126
    for id in 4125 4126 4127 4128 4129; do
        lml fit --json -i "$SAMPLE" -j $id | jq -c 'del(.smaller, .in_line)'
    done >alone
    listed tojson -j 4125,4126,4127 -j 4128,4129 | jq -cs 'sort_by(.job)[] | del(.smaller)' | diff alone -
    listed .job -u carol,frank | is 4125 4127 4129
    listed .job --queue -p gpu -u carol,frank | is 4127 4129
}

@test "a list exits with 0 only if all its jobs start now" {
    run -0 lml fit -i "$SAMPLE" -u grace
    run -1 lml fit -i "$SAMPLE" -u grace,carol
    run -0 --separate-stderr lml fit -i "$SAMPLE" -j 4128,4101
    [[ $stderr == *'job 4101 is RUNNING'* ]]
    lml fit -i "$SAMPLE" | is "No job of $(id -un) is waiting."
    refuses 'did you mean "carol"' fit -i "$SAMPLE" -u carl
    refuses 'unknown job "99"' fit -i "$SAMPLE" -j 4128,99
    refuses '--nodes is for one job' fit -i "$SAMPLE" --queue -N 2
    refuses '--user is given an empty list' fit -i "$SAMPLE" -u ''
    refuses '--job is given an empty list' fit -i "$SAMPLE" -j ,
    refuses 'one user beside a job' fit -i "$SAMPLE" -u bob,carol -N 2
}

@test "the queue ends with counts by cause, and names the jobs that never start" {
    sed '/^JobId=4126/,/^$/s/Features=(null)/Features=quantum/' "$SAMPLE" >in.txt
    run -1 lml fit -i in.txt --queue
    grep -E '^4126 +alice NEVER .*feature' <<<"$output"
    tail -n 4 <<<"$output" | is '      1 now' '      4 later: 1 hold, 3 resources' \
        '      1 never: 1 resources' 'No waiting helps job 4126.'
}

@test "beyond the front of a long queue, a verdict is that of -j, or unknown" {
    slow
    "$ROOT/tests/support/genhard.py" 1000 long_queue accounts maintenance >in.txt
    lml --limits -q -i in.txt -o state.xml
    run -1 lml fit -i state.xml --queue --json
    jq -r '[.jobs[] | select(has("options") | not) | select(.starts != "unknown")] |
        group_by([.starts, .blockers[0].kind])[] | .[0, -1, (length / 2 | floor)] |
        "\(.job) \(.starts) \(.blockers[0].kind)"' <<<"$output" >brief
    (($(cut -d ' ' -f 2- brief | sort -u | wc -l) >= 5))
    while read -r id verdict kind; do
        lml fit -i state.xml -j "$id" --json | jq -r "[.starts, any(.blockers[]; .kind == \"$kind\")] | join(\" \")" |
            is "$verdict true"
    done <brief
}

# Job 1 fills n1 until 13:00. Partition p also has n2, and partition small has only n3.
two_partitions() {
    echo 'PartitionName=small PriorityTier=1 State=UP'
    nodes 2 && node n3 Partitions=small && running 1 n1 8 13:00
}

# As slurmctld 22.05 lists a job of "-p p,small -N 2", on an input without limits.
@test "the reason of one partition does not make a job of several hopeless" {
    for reason in PartitionConfig PartitionNodeLimit; do
        job=("Reason=$reason" 'Partition=p,small' NumNodes=2-2 NumCPUs=2 NumTasks=2)
        { two_partitions && planned 2 'n[1-2]' 13:30 "${job[@]}"; } | site
        answer '.starts, .start_in_seconds' -j 2 | is later 5400
        answer '.blockers[0].kind' --time=120 | is queue
        { two_partitions && waiting 2 "${job[@]}"; } | site
        answer .starts -j 2 | is unknown
        { two_partitions && waiting 2 "Reason=$reason" "${job[@]:2}"; } | site
        answer .starts -j 2 | is never
    done
}

@test "a heterogeneous job waits for each of its components" {
    first=('2 HetJobId=2 HetJobOffset=0' 'n[1-2]' 15:00 NumNodes=2-2 NumCPUs=2 NumTasks=2)
    second='3 HetJobId=2 HetJobOffset=1'
    { two_partitions && planned "${first[@]}" && planned "$second" n3 13:00 Partition=small; } | site
    answer .start_in_seconds -j 2+1 | is 10800
    { two_partitions && planned "${first[@]}" && waiting "$second" Priority=0 Reason=JobHeldAdmin Partition=small; } | site
    answer '.jobs[] | .blockers[0].kind, .start_in_seconds' -u ann | is hold null
}

@test "a list does not deny the jobs that PrivateData hides" {
    { two_partitions && waiting 2; } | site
    lml fit -i in.txt --queue -p small | is 'No job is waiting.'
    sed -i '1a PrivateData = jobs' in.txt
    lml fit -q -i in.txt --queue -p small | is 'No job is shown as waiting.'
}

@test "a waiting job is told its place in line" {
    lml fit -i "$SAMPLE" -j 4129 --json | jq -c '.in_line | [.partition, .position, .length]' | is '["gpu",2,2]'
    lml fit -i "$SAMPLE" -j 4126 --json | jq -e 'has("in_line") | not'
}
