#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Requests, limits, reservations and times, from scontrol's text to the snapshot and to diff.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load ../support/records

EVERY_KEY=$DATA/every-key.txt

# waiting KEYS ATTRIBUTES...: these keys of a waiting job.
waiting() {
    printf 'NodeName=n1 CPUTot=8\nJobId=1 JobState=PENDING %s\n' "${*:2}" >in.txt
    records "id $1" -i in.txt | cut -d '|' -f 2-
}

@test "a waiting job has its whole request" {
    records 'max_switches switch_wait min_nodes max_nodes tasks cpus_per_task tasks_per_node mem_per_node' \
        -i "$EVERY_KEY" | is '1|300|2|4|8|2|4|2048'
    records 'gres_per_job gres_per_socket gres_per_task cpus_per_gpu expecteddate' -i "$EVERY_KEY" |
        is 'gpu:8|gpu:1|gpu:1|2|2026-03-10 13:40:00'
    waiting 'mem_per_cpu mem_per_node' MinMemoryCPU=62.50G | is '64000|-'
    waiting 'mem_per_gpu mem_per_node' MinMemoryNode=0 Command=a MemPerTres=gres:gpu:4000 | is '4000|-'
}

@test "Slurm's guess at the number of nodes is not taken for the request" {
    keys='min_nodes max_nodes nodes'
    waiting "$keys" NumNodes=20 TRES=cpu=100,node=1 | is '1|-|20'
    waiting "$keys" NumNodes=20-20 NumTasks=100 ReqTRES=cpu=100,node=1 | is '1|-|20'
    waiting "$keys" NumNodes=3-8 NumTasks=100 ReqTRES=cpu=100,node=2 | is '2|8|3'
    waiting "$keys" NumNodes=2-2 ReqTRES=cpu=2,node=2 | is '2|2|2'
    waiting "$keys options" NumNodes=2,4,8 | is '2|8|2|node-counts'
}

@test "exclusivity is read as each release prints it" {
    waiting options OverSubscribe=OK | is -
    waiting options OverSubscribe=NO | is exclusive
    waiting options OverSubscribe=USER | is exclusive=user
    waiting options OverSubscribe=NO Exclusive=NO | is -
    waiting options OverSubscribe=NO Exclusive=NODE | is exclusive
    waiting options OverSubscribe=YES Contiguous=1 | is oversubscribe,contiguous
}

@test "partitions, reservations and licences have their terms" {
    records 'partition max_nodes default_time oversubscribe default_mem_per_node max_mem_per_node deny_qos' \
        -i "$EVERY_KEY" | is 'p|4|3600|FORCE:2|500|-|-' 'q|-|-|-|-|2000|low' 'p|-|-|-|-|-|-'
    records 'partial_nodes reservation users startdate_epoch' -i "$EVERY_KEY" | is 'n1|r|ann,-bob|1773200000'
    records 'license total used' -i "$EVERY_KEY" | is 'dft|4|2'
    [[ ! -s warnings ]]
}

@test "--anonymize covers the names in all of them, and keeps them matching" {
    lml --anonymize -i "$EVERY_KEY" -o state.xml
    run -1 grep -wE 'ann|bob|staff|ml|dft|fans' state.xml
    records 'users groups accounts licenses' -i state.xml | is 'user1,-user3|group1|account1|license1:1'
    records held_licenses -i state.xml | is license1:2
    records license -i state.xml | is license1
    lml -i state.xml | cmp - state.xml
}

@test "times in seconds since the epoch are read, whatever the zone here" {
    TZ=Asia/Tokyo records 'dispatchdate dispatchdate_epoch' -i "$DATA/epoch-times.txt" |
        is '2026-03-10 10:00:00|1773136800'
    [[ ! -s warnings ]]
    sed -E 's/Time=17[0-9]+/Time=143000/g' "$DATA/epoch-times.txt" >clock.txt
    records 'id dispatchdate' -i clock.txt | is '1|-'
    grep 'times left out' warnings
}

@test "the time of a listing leaves out what its jobs were suspended for" {
    # Job 6 was resumed at ...3700, having run 300 s, and has now run 600 s.
    records time_epoch -i "$EVERY_KEY" | is 1773144000
}

@test "diff reports a GPU type, a job's memory, a limit and a reservation" {
    run -1 lml diff "$DATA/diff-before.txt" "$DATA/diff-after.txt"
    echo "$output" | is 'node g1 gres: gpu:a100:4 -> gpu:v100:4' 'job 9 mem_per_node: 1000 -> 8000' \
        'partition high max_time: 172800 -> 14400' 'partition low max_time: 172800 -> 14400' \
        'reservation repair added: n1'
}

@test "diff reports a dependency and a preemption, and Slurm's expected start only with --all" {
    sed 's/afterok:7/afterok:8/; s/ PreemptTime=[0-9]*/ PreemptTime=None/; s/=1773150000/=1773160000/' \
        "$EVERY_KEY" >old.txt
    run -1 lml diff old.txt "$EVERY_KEY"
    echo "$output" | is 'job 6 preempted: - -> 2026-03-10 11:59:50' \
        'job 9 dependency: afterok:8(unfulfilled) -> afterok:7(unfulfilled)'
    run -1 lml diff --all old.txt "$EVERY_KEY"
    [[ $output == *'job 7 expecteddate: '* ]]
}

@test "a listing that was not saved is unknown, and diff says that it leaves it out" {
    awk -v RS= -v ORS='\n\n' '!/^(JobId|ReservationName|Configuration)/' "$SAMPLE" >fewer.txt
    run --separate-stderr -0 lml diff fewer.txt "$SAMPLE"
    [[ $stderr == *'jobs are not compared, as fewer.txt does not'*'reservations are not compared'* ]]

    echo 'No reservations in the system' >>fewer.txt
    lml -i fewer.txt -o fewer.xml
    run --separate-stderr -1 lml diff fewer.xml "$SAMPLE"
    echo "$output" | is 'reservation bios added: himem8' 'reservation course added: node[29-30]'
}

@test "a golden file of format 1 equals a new snapshot of the same state" {
    lml -i "$ROOT/tests/data/release-1.0.0/cluster.txt" -o new.xml
    gzip -dc "$ROOT/tests/data/release-1.0.0/cluster.xml.gz" >golden.xml
    grep -q 'key="format" value="1"' golden.xml
    run -1 grep 'key="format" value="1"' new.xml
    run -0 lml diff golden.xml new.xml
    [[ -z $output ]]
    lml -i golden.xml -o rewritten.xml
    lml diff rewritten.xml new.xml
}
