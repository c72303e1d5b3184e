#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# tree --backfill, on clusters that are small enough to work out by hand. It is noon.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load ../support/records
load ../support/site

# shown ARG...: the report on in.txt, with single blanks.
shown() {
    SOURCE_DATE_EPOCH=$NOON lml tree --backfill -q -i in.txt "$@" | tr -s ' '
}

# rows ARG...: the table without its heading.
rows() {
    shown "$@" | sed '1d; /^$/,$d'
}

set_in_config() {
    sed -i "1a $1" in.txt
}

@test "a window ends where a plan or a reservation takes a node, and at MaxTime" {
    {
        nodes 3 && node n4 CPUAlloc=6 AllocMem=1000 State=MIXED && node n5 State=IDLE+DRAIN
        running 1 n4 6 13:00
        planned 2 n1 14:00 && planned 3 n1,n4 16:00
        reserved 15:00 18:00 n2
    } | site MaxTime=08:00:00
    # Backfill keeps a job from a node if the job ends in the minute in which a plan begins.
    shown | is 'PARTITION TIME NODES WHOLE CPUS' \
        'p 01:59:00 4 3 26' 'p 03:00:00 3 2 18' 'p 03:59:00 2 1 10' 'p 08:00:00 1 1 8'
    rows -w 'n[2,4-5]' | is 'p 03:00:00 2 1 10' 'p 03:59:00 1 0 2'
    rows --state mixed | is 'p 03:59:00 1 0 2'
    rows -w n5 | is 'p - 0 0 0'
    need jq
    shown --json | jq -c '.partitions[] | .windows |= .[:1]' | is \
        '{"partition":"p","windows":[{"starts":"now","seconds":7140,"nodes":4,"whole_nodes":3,"cpus":26,"gpus":0,"most_on_one_leaf":null,"switch":null}],"may_not_start":[],"may_have_more":[]}'
}

@test "reservations that are active, that float and that recur" {
    {
        nodes 4
        reserved 11:00 13:00 n1
        reserved 12:30 13:00 n2 Flags=TIME_FLOAT | sed s/=r/=floating/
        reserved 08:00 09:00 n3 Flags=DAILY | sed s/=r/=daily/
    } | site
    rows | is 'p 00:30:00 3 3 24' 'p 20:00:00 2 2 16' 'p UNLIMITED 1 1 8'
}

@test "a partition of a higher tier passes the plans of a lower one, and a closed one has no window" {
    {
        nodes 2 Partitions=p,high,off,two
        printf 'PartitionName=%s\n' 'high PriorityTier=2 State=UP MaxTime=05:00:00' 'off State=DRAIN' \
            'two PriorityTier=2 State=UP MinNodes=3'
        planned 1 'n[1-2]' 13:00
    } | site
    shown | sed 1d | is 'high 05:00:00 2 2 16' 'off - 0 0 0' 'p 00:59:00 2 2 16' 'two - 0 0 0' '' \
        'Partition off is in the state DRAIN.'
    rows -p p,high | is 'high 05:00:00 2 2 16' 'p 00:59:00 2 2 16'
    set_in_config 'SchedulerType = sched/builtin'
    sed -i '/sched.backfill/d' in.txt
    rows -p p | is 'p - 0 0 0'
}

@test "the default memory and the partition's limits hold, and stranded GPUs do not count" {
    {
        node n1 Gres=gpu:4 GresUsed=gpu:0 && node n2 Gres=gpu:2 GresUsed=gpu:0 CPUAlloc=1 AllocMem=1000 RealMemory=1300 State=MIXED
        node n3 Gres=gpu:4 GresUsed=gpu:0 CPUAlloc=8 AllocMem=1000 State=ALLOCATED
        running 1 n2 1 13:00 && running 2 n3 8 13:00
    } >cluster
    site <cluster
    shown | is 'PARTITION TIME NODES WHOLE CPUS GPUS' 'p UNLIMITED 2 1 11 6'
    site MaxNodes=1 QoS=small <cluster
    shown | tail -n 1 | is 'Partition p has the limits of QOS small, which may allow less.'
    rows | is 'p UNLIMITED 1 1 8 4'
    set_in_config 'SelectType = select/cons_res'
    rows | is 'p UNLIMITED 1 1 8 -'
}

@test "a job stays within one tree, and within as few blocks as could hold it" {
    nodes 12 | sed -E '/=n(4|8|9|12) /s/State=IDLE/State=DOWN/' >cluster
    printf 'SwitchName=%s\n' 'a Nodes=n[1-4]' 'b Nodes=n[5-8]' 'c Nodes=n[9-12]' 'top Switches=b,c' |
        cat cluster - | site
    shown | is 'PARTITION TIME NODES WHOLE CPUS ONE-LEAF SWITCH' 'p UNLIMITED 5 5 40 3 a'
    rows --switch c | is 'p UNLIMITED 2 2 16 2 c'
    # The blocks have 3, 3 and 2 nodes. 4 nodes must be in one, up to 8 in two, and only 9 in three.
    printf 'BlockName=%s BlockSize=4\n' 'a BlockIndex=0 Nodes=n[1-4]' 'b BlockIndex=1 Nodes=n[5-8]' \
        'c BlockIndex=2 Nodes=n[9-12]' | cat cluster - | site
    shown | sed '/^$/,$d' | is 'PARTITION TIME NODES WHOLE CPUS ONE-BLOCK BLOCK' 'p UNLIMITED 6 6 48 3 a'
}

@test "what hidden plans, or jobs without a plan, may take is left out, and that is said" {
    { nodes 2 && node n3 State=IDLE+PLANNED; } | site
    set_in_config 'PrivateData = jobs'
    shown | sed 1d | cut -c 1-57 | is 'p UNLIMITED 2 2 16' '' 'There may be more in p. Backfill may have planned nodes f'
    shown -w n3 | head -n 2 | is 'PARTITION STARTS TIME NODES WHOLE CPUS' 'p unknown - 0 0 0'

    {
        nodes 3 && waiting 1 Reason=None
        printf 'SwitchName=%s\n' 'a Nodes=n[1-2]' 'b Nodes=n3' 'top Switches=a,b'
    } | site
    rows | is 'p UNLIMITED 2 2 16 1 a'
    shown | grep '^There may be more in p. Backfill has not yet planned'
    # Backfill shows one plan of an array. The others begin no sooner, on nodes that are flagged.
    { nodes 2 State=IDLE+PLANNED && node n3 && planned '1 ArrayJobId=1 ArrayTaskId=1-5' n1 13:00; } | site
    rows | is 'p 00:59:00 3 3 24' 'p UNLIMITED 1 1 8'
}

@test "a window is unknown where a hidden reservation or a setting could keep a job from it" {
    nodes 2 | site
    set_in_config 'PrivateData = reservations'
    shown | cut -c 1-50 | is 'PARTITION STARTS TIME NODES WHOLE CPUS' 'p unknown UNLIMITED 2 2 16' '' \
        'A job may not start in p. Reservations are hidden '
    nodes 2 | site AllocNodes=login1
    rows | is 'p unknown UNLIMITED 2 2 16'
    need jq
    shown --json | jq -e '.partitions[0] | .windows[0].starts == "unknown" and (.may_not_start[0] | contains("AllocNodes"))'
}

@test "a window is unknown if Slurm may try a tree that has too few CPUs" {
    {
        node n1 && node n2 CPUAlloc=7 AllocMem=1000 State=MIXED && running 2 n2 7 13:00
        node n3 CPUAlloc=4 AllocMem=1000 State=MIXED && running 3 n3 4 13:00
        node n4 CPUAlloc=4 AllocMem=1000 State=MIXED && running 4 n4 4 13:00
    } | site
    printf 'SwitchName=%s Level=0 Nodes=%s\n' a 'n[1-2]' b 'n[3-4]' >>in.txt
    rows | is 'p UNLIMITED 2 1 9 2 a'
    # Slurm 22.05 tries b for -N 2 -n 9, and keeps the job waiting.
    sed -i 's/^SLURM_VERSION .*/SLURM_VERSION = 22.05.8/' in.txt
    rows | is 'p unknown UNLIMITED 2 1 9 2 a'
    shown | grep -F "A job may not start in p. No switch joins the partition's nodes"
}

@test "the report needs partitions, and keeps what is private out of a public file" {
    nodes 2 >in.txt
    refuses 'the input has no partitions; add the output of "scontrol show partition"' tree --backfill -i in.txt
    refuses '--backfill and --long exclude each other' tree --backfill --long -i in.txt
    umask 022
    for kind in jobs partitions reservations; do
        sed "s/^PrivateData .*/PrivateData = $kind/" "$SAMPLE" >in.txt
        lml tree --backfill -i in.txt -o "$kind"
        [[ $(stat -c %a "$kind") == 600 && $(<"$kind") == *himem* ]]
        chmod 644 "$kind"
        refuses "needs the whole state; everybody can read $kind" tree --backfill -i in.txt -o "$kind"
    done
}

@test "too many partitions, or windows, are refused" {
    { node n1 && printf 'PartitionName=p%s Nodes=n1\n' {1..1001}; } >in.txt
    refuses 'partitions are over the limit of 1000; name some with -p' tree --backfill -i in.txt
    rows -p p7 | cut -d ' ' -f 1 | is p7
    {
        printf 'NodeName=n%s CPUTot=1 CPUAlloc=0 RealMemory=1000 State=IDLE Partitions=p\n' {1..10000}
        seq 5001 | awk '{ printf "ReservationName=r%d StartTime=2026-04-%02dT%02d:%02d:00", $1, 1 + $1 / 1440, $1 / 60 % 24, $1 % 60
            print " EndTime=2026-05-01T00:00:00 Nodes=n" $1 }'
    } | site
    SOURCE_DATE_EPOCH=$NOON refuses 'windows, times their nodes, are over the limit' tree --backfill -i in.txt
}

@test "the sample's windows are those of fit, and fit 80 columns" {
    need jq
    width=$(lml tree --backfill -i "$SAMPLE" | sed '/^$/,$d' | wc -L)
    ((width > 40 && width <= 80))
    lml tree --backfill -i "$SAMPLE" -p batch,gpu,himem --json | jq -r '.partitions[] | .partition as $p | .windows[] |
        "-p \($p) -N \(.nodes) -n \(.cpus) --time=\(.seconds / 60)"' >requests
    (($(wc -l <requests) >= 4))
    while read -ra request; do
        lml fit -i "$SAMPLE" -u bob "${request[@]}" >answer || { cat answer && false; }
    done <requests
}

@test "on random clusters, fit starts a job of each window's size, and none that is larger or longer" {
    slow
    run -0 --separate-stderr "$ROOT/tests/support/random_backfill.py" "$LML_SLURM" 12 16 34 56
    ((output >= 15))
}
