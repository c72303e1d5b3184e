#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Whether a job starts: access, limits, holds and the queue. The right answers follow from Slurm's
# rules; tests/live/start.bats has Slurm itself judge.
load ../support/common
load ../support/records
load ../support/site

# said ARG...: the verdict, the seconds until the start, and each blocker's kind or limit.
said() {
    answer '[.starts, .start_in_seconds // "-", (.blockers[] | .name // .kind)] | join(" ")' "$@"
}

@test "the first line and the exit status give the verdict, and --room keeps the old ones" {
    while read -r status room user cpus first; do
        run "-$status" lml fit -i "$SAMPLE" -p himem -u "$user" -n "$cpus" --time=60
        [[ ${lines[0]} == "$first"* ]]
        run "-$room" lml fit --room -i "$SAMPLE" -p himem -u "$user" -n "$cpus" --time=60
    done <<'END'
0 0 erin   48  It starts now.
1 0 erin   49  It starts later: about 16:23
1 0 nobody 1   It never starts.
1 1 erin   513 It never starts.
END
    run -1 lml fit -i "$SAMPLE" -p himem -n 1
    [[ ${lines[0]} == 'Whether it starts is unknown.' && ${lines[1]} == *'Name one with -u.' ]]
}

@test "a limit that running jobs have used up has its figures, and lifts when enough have ended" {
    {
        nodes 4 && running 1 n1 8 13:00 && running 2 n2 8 14:00 && running 3 n3 8 12:30 Account=other
        accounts 'GrpTRES=cpu=20(16)'
    } | site
    said -u ann -n 4 | is 'now 0'
    said -u ann -n 5 | is 'later 3600 GrpTRES'
    said -u ann -n 13 | is 'later 7200 GrpTRES resources'
    said -u ann -n 21 | is 'never - GrpTRES'
    answer '.blockers[] | .kind, .limit, .used, .asked, .jobs[], .text' -u ann -n 5 | is limit 20 16 5 1 \
        'Account lab may use 20 CPUs (GrpTRES). Running jobs have 16, and this job asks for 5. Job 1 frees enough at 13:00.'
    answer '.fits, .smaller[].request' -u ann -n 5 | is now '-p p -n 4'
}

@test "each kind of limit counts its own quantity" {
    while IFS='|' read -r limit within beyond expected; do
        echo "$limit"
        { nodes 4 Gres=gpu:a100:4 GresUsed=gpu:0 && running 1 n1 8 14:00 && accounts '' "$limit"; } |
            site 'TRESBillingWeights=CPU=1.5,Mem=2G'
        # shellcheck disable=SC2086 # lists of words
        [[ $within == - ]] || said -u ann $within | is 'now 0'
        # shellcheck disable=SC2086
        said -u ann $beyond | is "$expected"
    done <<'END'
GrpJobs=1(1)|-|-n 1|later 7200 GrpJobs
GrpJobs=N(1) MaxJobs=1(1)|-|-n 1|later 7200 MaxJobs
GrpSubmitJobs=1(1)|-|-n 1|never - GrpSubmitJobs
MaxWallPJ=90|--time=90|--time=91|never - MaxWall
GrpWall=100(40.00)|--time=60|--time=61|later - GrpWall
MaxTRESPJ=mem=3000|-N 2 --mem=1500|-N 2 --mem=1501|never - MaxTRESPerJob
MaxTRESPJ=node=2|-n 16|-n 17|never - MaxTRESPerJob
MaxTRESPJ=cpu=7|-n 7|-n 1 --exclusive|never - MaxTRESPerJob
MaxTRESPJ=gres/gpu:a100=1|--gres=gpu:2|--gres=gpu:a100:2|never - MaxTRESPerJob
MaxTRESPJ=billing=10|-n 4 --mem=2G|-n 4 --mem=3G|never - MaxTRESPerJob
MaxTRESPN=cpu=4|-N 2 -n 8|-N 2 -n 10|never - MaxTRESPerNode
MaxTRESMinsPJ=cpu=600|-n 6 --time=100|-n 6 --time=101|never - MaxTRESMinsPerJob
GrpTRES=node=2(1)|-N 1|-N 2|later 7200 GrpTRES
GrpTRESRunMins=cpu=1000(960)|-n 1 --time=40|-n 1 --time=120|later 600 GrpTRESRunMins
GrpTRESMins=cpu=2000(1000) GrpTRESRunMins=cpu=N(960)|-n 1 --time=40|-n 1 --time=41|later - GrpTRESMins
GrpTRESRunMins=cpu=9000000(0)|--time=30-0|-n 1|never - GrpTRESRunMins
GrpTRESMins=cpu=2000(0)|-n 2 --time=1000|-n 2 --time=1001|never - GrpTRESMins
END
}

@test "a job that Slurm may spread over more nodes than a limit leaves is unknown" {
    {
        nodes 3 && running 1 n1 6 14:00 Account=other && running 2 n2 6 14:00 Account=other
        accounts '' MaxTRESMinsPJ=node=100
    } | site
    said -u ann -n 2 --time=100 | is 'now 0'
    answer .starts -u ann -n 4 --time=100 | is unknown
    said -u ann -n 4 --time=50 | is 'now 0'
    said -u ann -n 4 -N 1 --time=100 | is 'now 0'
}

@test "without safe, a job starts while any of a budget is left" {
    for spent in 99:now 100:later; do
        { nodes 1 && accounts "GrpTRESMins=cpu=100(${spent%:*})"; } | site
        sed -i 's/,safe//' in.txt
        answer .starts -u ann -n 8 --time=600 | is "${spent#*:}"
    done
}

@test "the partition's QOS hides the job's, and both hide the association's, unless OverPartQOS" {
    {
        nodes 8 && accounts '' 'MaxWallPJ=10 MaxTRESPJ=cpu=1,node=3'
        qos part MaxTRESPJ=cpu=40 && qos own 'MaxWallPJ=60 MaxTRESPJ=cpu=2'
    } | site QoS=part
    said -u ann --qos=own -n 24 --time=60 | is 'now 0'
    said -u ann --qos=own -n 25 --time=60 | is 'never - MaxTRESPerJob'
    said -u ann --qos=own -n 1 --time=61 | is 'never - MaxWall'
    said -u ann -n 1 --time=11 | is 'never - MaxWall'
    with_flags own OverPartQOS
    said -u ann --qos=own -n 3 --time=60 | is 'never - MaxTRESPerJob'
}

@test "a QOS's flag lifts the partition's limit" {
    { nodes 2 && accounts && qos long; } | site MaxTime=01:00:00 MaxNodes=1
    answer '.starts, .caveats[]' -u ann --qos=long --time=61 | grep -c 'unknown\|may have lifted' | is 2
    answer '.starts, .caveats[]' -u ann --time=61 | grep -c 'never\|none lifts MaxTime' | is 2
    answer '.blockers[] | .limit, .asked' -u ann --qos=long --time=61 | is 60 61
    with_flags long PartitionTimeLimit
    said -u ann --qos=long --time=61 | is 'now 0'
    said -u ann --qos=long --time=61 -N 2 | is 'never - MaxNodes'
}

@test "a job without a time limit gets that of its QOS" {
    { nodes 1 && reserved 14:01 18:00 n1 && accounts && qos short MaxWallPJ=120; } | site
    said -u ann --qos=short | is 'now 0'
    said -u ann -n 1 | is 'later 21600 reservation'
}

@test "access goes by the user's associations, and by the lists of partitions and reservations" {
    while IFS='|' read -r attributes options expected; do
        echo "$attributes $options"
        if [[ $options == *--reservation* ]]; then
            { nodes 2 && reserved 11:00 18:00 n2 "$attributes" && accounts; } | site
        else
            { nodes 2 && accounts; } | site "$attributes"
        fi
        # shellcheck disable=SC2086 # a list of words
        said -n 1 $options | is "$expected"
    done <<'END'
|-u ann -A LAB|now 0
|-u ann -A other|never - access
|-u eve|never - access
|-u ann --qos=none|never - access
AllowAccounts=lab|-u ann|now 0
AllowAccounts=science|-u ann|now 0
AllowAccounts=other|-u ann|never - access
DenyAccounts=science|-u ann|never - access
AllowGroups=staff|-u ann|unknown -
DenyQos=normal|-u ann|never - access
RootOnly=YES|-u ann|never - access
State=DRAIN|-u ann|never - refused
Users=ann|-u ann --reservation=r|now 0
Users=-ann|-u ann --reservation=r|never - access
Users=ann Accounts=other|-u ann --reservation=r|never - access
Accounts=science|-u ann --reservation=r|now 0
Accounts=-lab|-u ann --reservation=r|never - access
END
}

@test "before 23.02, a partition's accounts do not stand for those below them" {
    { nodes 1 && accounts; } | site AllowAccounts=science
    sed -i 's/24.11.5/22.05.8/' in.txt
    said -u ann -n 1 | is 'never - access'
}

@test "under EnforcePartLimits=ALL, each partition must take the job" {
    { nodes 1 Partitions=p,q && echo 'PartitionName=q AllowAccounts=other State=UP' && accounts; } | site
    said -u ann -p p,q | is 'now 0'
    sed -i '1a EnforcePartLimits = ALL' in.txt
    said -u ann -p p,q | is 'never - access'
}

@test "under EnforcePartLimits=ALL, each partition must be large enough for the job" {
    { nodes 2 Partitions=p,q && echo 'PartitionName=q MaxCPUsPerNode=2 State=UP' && accounts; } | site
    answer .starts -u ann -p p,q -n 5 | is now
    sed -i '1a EnforcePartLimits = ALL' in.txt
    answer .starts -u ann -p p,q -n 4 | is now
    answer .starts -u ann -p p,q -n 5 | is never
}

@test "a job that can never start gets no date, no hosts and no victims" {
    run -1 lml preempt -i "$SAMPLE" -j 4125 -p urgent
    [[ $output == *'never starts'*'(AllowAccounts)'* && $output != *node* ]]
    { nodes 1 && waiting 9 Reason=DependencyNeverSatisfied 'Dependency=afterok:7(failed)' && accounts; } | site
    answer '.starts, .fits, .start_time, .latest_start, (.options, .smaller | length)' -j 9 |
        is never now null null 0 0
    run -1 lml preempt -i in.txt -j 9
    { nodes 1 && accounts '' MaxTRESPJ=cpu=4; } | site
    run -1 lml preempt -i in.txt -u ann -n 5
    run -0 lml preempt -i in.txt -u ann -n 4
}

@test "the reason of one partition does not keep a job of several from preempting" {
    for row in '0 p,q PartitionNodeLimit' '1 p PartitionNodeLimit' '1 p,q InvalidAccount'; do
        read -r expected partitions reason <<<"$row"
        {
            echo 'PartitionName=q State=UP' && nodes 1 Partitions=p,q
            waiting 9 "Partition=$partitions" "Reason=$reason" && accounts
        } | site
        run "-$expected" lml preempt -i in.txt -j 9
    done
}

# Job 1 is ann's, and keeps only bob from the node. Jobs 100 to 1599 use up the budget of the front.
@test "beyond the front of a long queue, one user's lack of room is not another's" {
    for row in 'OverSubscribe=USER ExclusiveUser=NO' 'OverSubscribe=OK ExclusiveUser=YES'; do
        read -r of_jobs of_partition <<<"$row"
        {
            nodes 1 && running 1 n1 4 14:00
            planned 8 n1 14:00 Reason=Priority "$of_jobs" | sed 's/ann(1)/bob(2)/; s/=lab/=other/'
            waiting 9 Reason=Priority "$of_jobs" Priority=10
            seq 100 1599 | sed "s/.*/$(waiting '&' Reason=Dependency Priority=9000)/"
            accounts
        } | site "$of_partition"
        answer '.jobs[] | select(.job == "8" or .job == "9") | .starts, has("options")' --queue |
            is later false unknown false
    done
}

@test "a job starts now only if it ends before the plans of jobs ahead, and gets no planned host" {
    { nodes 3 && running 1 n1 8 14:00 && planned 5 'n[1-2]' 14:00 && accounts; } | site
    said -u ann -N 2 --time=119 | is 'now 0'
    said -u ann -N 2 --time=120 | is 'later 10800 queue'
    answer '.fits, .blockers[].jobs[], .smaller[].request' -u ann -N 2 --time=600 |
        is now 5 '-p p -N 2 --time=01:49:00' '-p p -N 1 --time=10:00:00'
    answer '.options[].nodes' -u ann -N 1 --time=600 | is n3
    said -u ann -w n2 --time=600 | is 'later 10800 queue'
}

@test "a job ahead without a plan may take just the node that a job needs" {
    { nodes 3 && running 1 n1 7 14:00 && waiting 5 Reason=None && accounts; } | site
    said -u ann -n 9 | is 'now 0'
    said -u ann -n 10 | is 'unknown - queue'
    said -u ann -w n2 | is 'unknown - queue'
}

@test "--nice puts a job behind, and the factor that puts others ahead is named" {
    {
        nodes 2 && running 1 n1 8 14:00 && planned 5 'n[1-2]' 14:00 Priority=4000 &&
            waiting 6 Priority=1050 Account=other && accounts
    } | sed '/UserName=bob/s/0\.50/0.10/; /^JobId=6/s/ann(1)/bob(2)/' | site
    sed -i '1a PriorityWeightFairShare = 10000' in.txt
    said -u ann --time=600 | is 'now 0'
    said -u ann --time=600 --nice=1500 | is 'later 10800 queue'
    # The shares are 0.5 and 0.1.
    answer '.in_line | .position, .length, .factor, .points' -j 6 | is 2 2 'fair share' 4000
}

@test "the rank comes from tier, reservation and priority, and is unknown only where it matters" {
    while IFS='|' read -r settings job expected; do
        echo "$settings $job"
        {
            nodes 2 Partitions=p,high,low && running 1 n1 8 14:00 && planned 5 'n[1-2]' 14:00 "$job"
            printf 'PartitionName=%s State=UP\n' 'high PriorityTier=9' 'low PriorityTier=0'
            accounts && qos fast Priority=10
        } | site
        sed -i "1a ${settings//;/\\n}" in.txt
        answer .starts -u ann -n 1 --time=600 | is "$expected"
        answer .starts -u ann -n 1 --time=60 | is now
    done <<'END'
PriorityType = priority/basic|Priority=1|later
PriorityWeightFairShare = 1000|Priority=506|later
PriorityWeightFairShare = 1000|Priority=494|now
PriorityWeightFairShare = 1000|Priority=500|unknown
PriorityWeightFairShare = 1000|Priority=1 Partition=high|later
PriorityWeightFairShare = 1000|Priority=999 Partition=low|now
PriorityWeightJobSize = 3200|Priority=900|later
PriorityWeightJobSize = 3200|Priority=899|now
PriorityWeightJobSize = 3200;PriorityFavorSmall = Yes|Priority=2299|now
PriorityWeightTRES = CPU=1600|Priority=100|later
PriorityWeightTRES = CPU=1600|Priority=99|now
PriorityWeightQOS = 1000|Priority=1|later
PriorityWeightFairShare = 1000|Priority=0|now
END
}

@test "under sched/builtin nothing overtakes, but a job held by a limit closes nothing" {
    for case in Resources:later AssocGrpCpuLimit:now; do
        { nodes 2 && running 1 n1 8 14:00 && waiting 5 "Reason=${case%:*}" NumNodes=2-2 && accounts; } | site
        sed -i '1a SchedulerType = sched/builtin' in.txt
        answer .starts -u ann -n 1 --time=1 | is "${case#*:}"
    done
}

@test "a job ahead that backfill has not seen yet matters only if it could take the room" {
    { nodes 3 && waiting 5 Reason=None NumNodes=2-2 && accounts; } | site
    said -u ann -N 1 | is 'now 0'
    run -0 lml fit -i in.txt -u ann -N 1
    [[ $output == *'No hosts are certain'* && $output != *Where* ]]
    said -u ann -N 2 | is 'unknown - queue'
}

@test "the plans of an array that Slurm does not show may be on any node that is flagged PLANNED" {
    {
        node n1 && node n2 State=IDLE+PLANNED && node n3 && running 1 n1 8 14:00
        planned '5 ArrayJobId=5 ArrayTaskId=1-2' n1 14:00 && accounts
    } | site
    said -u ann -N 2 --time=60 | is 'now 0'
    said -u ann -N 2 --time=600 | is 'unknown - queue'
    said -u ann -N 1 --time=600 | is 'now 0'
    answer '.options[].nodes' -u ann -N 1 --time=600 | is n3
}

@test "behind more jobs than backfill looks at, the start is unknown" {
    { nodes 2 && running 1 n1 8 14:00 && planned 5 n1 14:00 && planned 6 n1 15:00 && accounts; } | site
    said -u ann -n 1 | is 'now 0'
    sed -i '1a SchedulerParameters = bf_max_job_test=2' in.txt
    answer '.starts, .unknowns[]' -u ann -n 1 | grep -c '^unknown\|bf_max_job_test' | is 2
}

@test "a job that preempts starts now, or after the grace time" {
    for case in 0:'now 0' 120:'later 120 resources'; do
        {
            nodes 1 Partitions=p,low && running 1 n1 8 14:00 Partition=low && accounts
            echo "PartitionName=low PriorityTier=0 PreemptMode=CANCEL GraceTime=${case%:*} State=UP"
        } | site
        said -u ann -n 1 | is "${case#*:}"
        answer '.preempts, .fits' -u ann -n 1 | is true later
    done
    run -1 lml fit -i in.txt -u ann -n 1
    [[ $output == *'by preempting'*'lml_slurm preempt'* ]]
}

@test "Slurm waits for --switches only so long" {
    { nodes 2 && printf 'SwitchName=%s\n' 'a Nodes=n1' 'b Nodes=n2' 'c Switches=a,b' && accounts; } | site
    answer '.fits, .starts, .start_in_seconds' -u ann -N 2 --switches=1 | is never later 300
    said -u ann -N 2 --switches=1@0 | is 'now 0'
}

@test "holds, begin times, dependencies and throttles tell when they lift" {
    while IFS='|' read -r job expected array; do
        echo "$job"
        {
            nodes 4 && running 1 n1 8 13:00 && running '2 ArrayJobId=9 ArrayTaskId=1' n2 8 14:00
            planned 5 n4 15:00 && waiting "9 $array" "$job" && accounts
        } | site
        said -j 9 | is "$expected"
        said -j 9 --time=5 | is "$expected"
    done <<'END'
Reason=JobHeldUser Priority=0|later - hold
Reason=None Priority=0|later - hold
Reason=BeginTime StartTime=2026-03-10T12:30:00|later 1800 hold
Reason=Dependency Dependency=afterok:1(unfulfilled)|later 3600 dependency
Reason=Dependency Dependency=afterok:1(unfulfilled),afterany:2(unfulfilled)|later 7200 dependency
Reason=Dependency Dependency=afterok:1(unfulfilled)?afterany:2(unfulfilled)|later 3600 dependency
Reason=Dependency Dependency=afterok:7(failed)?afterany:2(unfulfilled)|later 7200 dependency
Reason=Dependency Dependency=afterok:5(unfulfilled)|later 14400 dependency
Reason=Dependency Dependency=after:5+10(unfulfilled)|later 11400 dependency
Reason=Dependency Dependency=afterok:77(unfulfilled)|later - dependency
Reason=Dependency Dependency=singleton(unfulfilled)|later 14400 dependency
Reason=JobArrayTaskLimit|later 7200 hold|ArrayJobId=9 ArrayTaskId=2-5%1
END
}

@test "a waiting job does not start now against its reason, unless that is out of date or changed" {
    while IFS='|' read -r job expected; do
        echo "$job"
        { nodes 1 && waiting 9 "$job" && accounts; } | site
        said -j 9 | is "$expected"
        said -j 9 --time=5 | is 'now 0'
    done <<'END'
Reason=None|now 0
Reason=Priority SubmitTime=2026-03-10T11:59:50|now 0
Reason=Priority|unknown - queue
Reason=Resources|unknown - resources
Reason=AssocGrpCpuLimit|unknown - limit
Reason=SomethingNew|unknown - resources
END
    for case in AssocGrpCpuLimit:later QOSMaxWallDurationPerJobLimit:never; do
        { nodes 1 && waiting 9 "Reason=${case%:*}"; } | site
        said -j 9 | is "${case#*:} - limit"
    done
}

@test "a limit that only Slurm's reason shows leaves the job without a date" {
    { nodes 1 && running 1 n1 8 13:00 && waiting 9 Reason=AssocGrpCPURunMinutesLimit && accounts; } | site
    said -j 9 | is 'later - resources limit'
}

@test "Slurm's reason settles whether a job that could share a node waits for a limit on nodes" {
    { nodes 2 && running 1 n1 4 13:00 && waiting 9 Reason=AssocGrpNodeLimit &&
        accounts 'GrpTRES=node=1(1)'; } | site
    said -u ann -n 1 --time=5 | is 'unknown - GrpTRES'
    said -j 9 | is 'later - GrpTRES'
}

@test "a waiting job's start is backfill's own, even beyond a limit that an administrator has raised" {
    { nodes 1 && running 1 n1 8 13:00 && planned 9 n1 13:30 && accounts; } | site MaxTime=00:30:00
    answer '.starts, .start_time' -j 9 | is later '2026-03-10 13:30:00'
}

@test "what PrivateData hides makes the verdict unknown where it could matter" {
    { nodes 1 && accounts | grep -v 'Account=[a-z]* UserName= '; } | site
    answer '.starts, .unknowns[]' -u ann -n 1 | grep -c '^unknown\|limits of account lab' | is 2

    { nodes 1 && accounts; } | site
    sed -i '1a PrivateData = reservations' in.txt
    answer '.starts, .unknowns[]' -u ann -n 1 | grep -c '^unknown\|Reservations are hidden' | is 2

    {
        node n1 State=IDLE+PLANNED && node n2 && node n3 State=MIXED CPUAlloc=1
        node n4 State=MIXED CPUAlloc=1 'Owner=bob(2)' && accounts
    } | site
    sed -i '1a PrivateData = jobs' in.txt
    for case in n1:unknown n2:now n3:now n4:later; do
        answer .starts -u ann -w "${case%:*}" | is "${case#*:}"
    done
    sed -i 's/24.11.5/22.05.8/' in.txt # which shows PLANNED only on idle nodes
    answer .starts -u ann -w n3 | is unknown
}

@test "an input without the limits gives unknown only if the cluster may have some" {
    { nodes 1 && running 1 n1 1 13:00; } | site
    answer '.starts, .unknowns[]' -u ann -n 1 | grep -c '^unknown\|lml_slurm --limits' | is 2
    sed -i 's/= associations.*/= none/' in.txt
    said -n 1 | is 'now 0'
    lml fit --json -q -i "$ROOT/tests/data/format-2.xml" -p gpu -n 1 --time=1 | jq -r .starts | is unknown
}

@test "-u names one user, and not beside -j" {
    refuses '-j and -u exclude each other' fit -i "$SAMPLE" -j 4125 -u frank
    lml fit --json -i "$SAMPLE" -j '4115_[7-20%6]' | jq -r .user | is dave
}

@test "a job that must preempt may not get to share a node under a limit on nodes" {
    for limit in 'node=2(1)|now' 'node=1(1)|unknown'; do
        { echo 'PartitionName=high PriorityTier=5 State=UP' && nodes 1 Partitions=p,high &&
            running 1 n1 8 13:00 && accounts "GrpTRES=${limit%|*}"; } | site PreemptMode=CANCEL
        sed -i '1a PreemptType = preempt/partition_prio' in.txt
        answer .starts -u ann -p high -n 1 | is "${limit#*|}"
    done
}
