#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# scontrol's listings: old and new, in both layouts, and with what users can put into them.

load ../support/common
load ../support/records

# job ID NAME [COMMENT]: a running job of ann's, as "scontrol -d show job" prints it.
job() {
    printf '%s\n' "JobId=$1 JobName=$2" "   UserId=ann(1001) GroupId=lab(100) MCS_label=N/A" \
        "   Priority=9 Nice=0 Account=(null) QOS=(null)" \
        "   JobState=RUNNING Reason=None Dependency=(null)" \
        "   Requeue=1 Restarts=0 BatchFlag=1 Reboot=0 ExitCode=0:0" \
        "   RunTime=00:10:00 TimeLimit=01:00:00 TimeMin=N/A" \
        "   SubmitTime=2026-01-05T09:00:00 EligibleTime=2026-01-05T09:00:00" \
        "   StartTime=2026-01-05T10:00:00 EndTime=2026-01-05T11:00:00 Deadline=N/A" \
        "   SuspendTime=None SecsPreSuspend=0 Scheduler=Main" \
        "   Partition=batch AllocNode:Sid=login:1" "   ReqNodeList=(null) ExcNodeList=(null)" \
        "   NodeList=n$1" "   NumNodes=1 NumCPUs=2 NumTasks=2 CPUs/Task=1" \
        "     Nodes=n$1 CPU_IDs=2-3 Mem=100 GRES=" "   MinCPUsNode=1 MinMemoryCPU=50M" \
        "   Features=(null) DelayBoot=00:00:00" "   OverSubscribe=OK Contiguous=0 Licenses=(null)" \
        "   Command=/home/ann/run" "   WorkDir=/home/ann" ${3:+"   Comment=$3 "} \
        "   StdErr=/home/ann/out" "   StdIn=/dev/null" "   StdOut=/home/ann/out" "   Power=" ""
}

# The same as "scontrol -o" prints it. The line ends in the name and the comment stay.
job_line() {
    local text
    text=$(job "$1" @name@ ${3:+@comment@} | tr -s ' \n' ' ')
    text=${text/@name@/"$2"}
    printf '%s\n' "${text/@comment@/"${3:-}"}"
}

# The same two from Slurm 24.05 on, where no key follows a job's last path.
new_job() {
    job "$@" | grep -vx '   Power='
}

# From 25.11 on, the name is there a second time.
submitted_job() {
    local text
    text=$(new_job "$@")
    printf '%s\n\n' "${text/"   WorkDir=/home/ann"/"   SubmitLine=sbatch -J $2 run"$'\n'"   WorkDir=/home/ann"}"
}

new_job_line() {
    job_line "$@" | sed 's/ Power= $//'
}

# node NAME [LINE...]: a drained node as scontrol prints it, with these lines at its end.
node() {
    printf '%s\n' "NodeName=$1 CoresPerSocket=4" "   CPUAlloc=0 CPUTot=4 CPULoad=0.00" \
        "   State=IDLE+DRAIN ThreadsPerCore=1"
    printf '   %s\n' "${@:2}"
    echo
}

node_line() {
    echo "NodeName=$1 CoresPerSocket=4 CPUAlloc=0 CPUTot=4 CPULoad=0.00 State=IDLE+DRAIN" \
        "ThreadsPerCore=1" "${@:2}"
}

one_line() {
    awk -v RS= '/^Configuration|^SwitchName/ { print; next } { gsub(/\n */, " "); print }' "$@"
}

# Texts that imitate keys and records, and that leave no doubt what is what.
CLEAR=(
    'a b=c  d' 'x JobId=9' 'x UserId=root(0)' 'x JobState=FAILED' 'x Comment=y'
    'x UserId=root(0) GroupId=root(0) JobState=FAILED Partition=p NodeList=n9 NumNodes=1'
    'x ArrayJobId=9 ArrayTaskId=1' 'x Nodes=n9 CPU_IDs=0-9 Mem=1 GRES=' $'x\ny' $'x\n\ny'
    $'x\n   UserId=root(0) GroupId=root(0)\n   JobState=FAILED Reason=None' $'x\n# y'
)

# The keys that we read of a job, without the others of their lines.
MOST=$(printf '\n   %s' 'UserId=mal(9) GroupId=lab(100)' Priority=1 JobState=RUNNING Requeue=1 RunTime=0 \
    SubmitTime=0 StartTime=0 'SuspendTime=None SecsPreSuspend=0' Partition=batch NodeList=n9 \
    'NumNodes=1 NumCPUs=1' MinCPUsNode=1 Features=x Contiguous=0)

# These imitate the start of a record, or of something else that a listing can hold.
SLY=(
    $'x\nJobId=9 JobName=y' $'x\n\nJobId=9 JobName=y' $'x JobState=FAILED\n\nJobId=9 JobName=y'
    $'x UserId=root(0) JobState=FAILED Partition=p NumNodes=1\n\nJobId=9 JobName=y'
    $'x\n   Power=\n\nJobId=9 UserId=root(0) JobState=FAILED Partition=p NumNodes=1\n'
    $'x UserId=root(0) JobState=FAILED Partition=p NumNodes=1\nNodeName=n2 CPUTot=4\n'
    $'x UserId=root(0) JobState=FAILED Partition=p NumNodes=1\n#'
    $'x UserId=root(0) JobState=FAILED\nStepId=1.0\n' $'x JobState=FAILED\nscontrol show'
    "x$MOST" "x$MOST"$'\n\nJobId=777 JobName=y' $'x\n\nJobId=777 JobName=y'"$MOST"
    $'x\n\nNodeName=n1 CPUTot=1' $'x\n\n'"$(node evil)" $'x\n\nSwitchName=evil Nodes=n1 \\'
    $'x\n\nInclude other.conf\n' $'x\n\n{"nodes": []}' $'x\n\nNo reservations in the system'
)

# unmoved LAYOUT NAME COMMENT: the second of three jobs, and the others, are what they are.
unmoved() {
    { $1 1 first && $1 2 "$2" "$3" && $1 3 last; } >jobs.txt
    records 'id step owner state alloc' -i jobs.txt >found || return 2
    is '1|1|ann|RUNNING|n1/2-3/' '2|2|ann|RUNNING|n2/2-3/' '3|3|ann|RUNNING|n3/2-3/' <found
    grep -o '<object id="[^"]*"' records.xml | cut -d '"' -f 2 | grep -vx 'sys\|empty\|busy\|unavailable\|unknown' | sort | xargs |
        is 'j1 j2 j3 n-n1 n-n2 n-n3'
    grep -q 'key="listings" value="jobs"' records.xml
}

@test "a listing of 2015 is read with its old keys and state marks" {
    records 'node state cpus gpus features reason reason_user' -i "$DATA/slurm-2015.txt" | is \
        'old1|MIXED|8|2|ib,fast|-|-' \
        'old2|DOWN+NOT_RESPONDING+DRAIN|8|-|-|bad DIMM, State=IDLE when slot=3 is swapped|root'
    records 'id step name owner group wall alloc' -i "$DATA/slurm-2015.txt" |
        is '31|30_1|two words|ann|domain users|7200|old1/0-3,6-7/1'
    records 'partition nodelist tier grace' -i "$DATA/slurm-2015.txt" | is 'main|old[1-2]|7|30'
}

@test "the layout of -o gives the same snapshot" {
    for file in "$SAMPLE" "$DATA/slurm-2015.txt"; do
        one_line "$file" >lines.txt
        [[ $(grep -c '^ ' lines.txt) == 0 ]]
        lml -i "$file" >expected.xml
        grep -q 'type="job"' expected.xml
        lml -i lines.txt | cmp - expected.xml
    done
}

@test "a listing reads the same however it was saved" {
    reads_like "$DATA/slurm-2015.txt"
    reads_like "$SAMPLE"
    one_line "$DATA/slurm-2015.txt" >lines.txt
    reads_like lines.txt
}

@test "listings may come in any order, in one file or several" {
    awk -v RS= -v ORS='\n\n' '{ print >("part" substr($0, 1, 1)) }' "$DATA/slurm-2015.txt"
    lml -i "$DATA/slurm-2015.txt" >expected.xml
    grep -q 'type="job"' expected.xml
    lml -i partJ -i - -i partN <partP | cmp - expected.xml
    for part in J P N; do echo "\$ scontrol show $part" && cat "part$part"; done >session.txt
    lml -i session.txt 2>warnings | cmp - expected.xml
    [[ ! -s warnings ]]
}

@test "without -d, a job has a count of CPUs on each node" {
    grep -v CPU_IDs "$DATA/slurm-2015.txt" >plain.txt
    records 'id alloc' -i plain.txt | is '31|old1/x6/x1'
    printf '%s\n' 'NodeName=a CPUAlloc=1 CPUTot=8 State=MIXED' \
        'NodeName=b CPUAlloc=7 CPUTot=8 State=MIXED' \
        'JobId=1 JobState=RUNNING NodeList=a,b NumNodes=2 NumCPUs=8' >uneven.txt
    records 'id alloc' -i uneven.txt | is '1|a/x1/ b/x7/'
}

@test "a name or comment that imitates keys changes nothing else" {
    slow
    for layout in job job_line; do
        for text in "${CLEAR[@]}"; do
            echo "$layout: $text"
            unmoved $layout "$text" ''
            unmoved $layout x "$text"
        done
    done
}

@test "a name keeps its blanks and equals signs" {
    for layout in job job_line; do
        $layout 1 'a b=c UserId=root(0) d' >job.txt
        records 'id name' -i job.txt | is '1|a b=c UserId=root(0) d'
    done
}

@test "a name or comment that imitates a record is text" {
    slow
    for layout in job job_line new_job new_job_line submitted_job; do
        for text in "${SLY[@]}"; do
            echo "$layout: $text"
            unmoved $layout "$text" ''
            unmoved $layout x "$text"
            $layout 2 "$text" >alone.txt
            records 'id owner state' -i alone.txt | is '2|ann|RUNNING'
        done
    done
}

@test "a record inside a name or comment gets a warning that names the job" {
    unmoved job $'x\n\nJobId=9 JobName=y' ''
    is 'lml_slurm: warning: jobs.txt:27: what looks like a record is taken as text of job 2' <warnings
    records 'id name' -i jobs.txt | is '1|first' '2|x  JobId=9 JobName=y' '3|last'
    unmoved job x $'first paragraph\n\nsecond paragraph'
    [[ ! -s warnings ]]
}

@test "a comment that ends its job's record is text too" {
    allocation() {
        job "$@" | sed '/^   Std[A-Za-z]*=/d; /^   Power=/d; s/BatchFlag=1/BatchFlag=0/'
    }
    for text in $'x\n\nNodeName=n1 CPUTot=1' $'x\n\nSwitchName=evil Nodes=n1' $'x\n\nJobId=1 JobName=y'"$MOST"; do
        unmoved allocation x "$text"
    done
    { node n1 && allocation 1 x $'y\n\nNodeName=n1 CPUTot=1'; } >last.txt
    records 'node cpus' -i last.txt | is 'n1|4'
}

@test "a whole record in a comment is text if it is too far from the name to be part of that" {
    whole=$(job 777 y | sed '/Command=/q')
    unmoved new_job x "$(printf %0500d 0)"$'\n\n'"$whole"
}

@test "where the text of a job leaves a doubt, the refusal names the job" {
    body=$(job 9 y | sed '1d; /Contiguous=/q; s/=ann(/=mal(/')
    { job 1 first && job 2 $'x\n'"$body"$'\n\nJobId=777 JobName=y'; } >jobs.txt
    refuses 'jobs.txt:25: .*job 2, .*imitates' -i jobs.txt
    # This is also what job 777 prints behind a job 1 with such a StdOut.
    { new_job 1 first && new_job 2 $'x\n\nJobId=777 JobName=y'; } >jobs.txt
    refuses 'jobs.txt:1: job 1 is followed by job 2 or job 777: ' -i jobs.txt
    job 1 x | sed 's/MCS_label=N.A/MCS_label=x\n   UserId=root(0) GroupId=root(0) MCS_label=y/' >jobs.txt
    refuses 'jobs.txt:1: job 1: its name or MCS label imitates its UserId' -i jobs.txt
}

@test "a waiting job's MCS label is read whole" {
    for layout in job job_line; do
        $layout 1 x y | sed 's/=RUNNING/=PENDING/; s/MCS_label=N.A/MCS_label=lab 2 Account=a/' >jobs.txt
        records 'id mcs_label account' -i jobs.txt -i <(node n1) | is '1|lab 2 Account=a|-'
    done
}

@test "keys within a job's other texts are not the job's" {
    keys='Nice=1 Priority=1 Account=other Reservation=r TresPerNode=gres:gpu:8 Switches=1@00:01:00 JobState=FAILED'
    for layout in job job_line; do
        $layout 1 x y | sed 's/=RUNNING/=PENDING/' >plain.txt
        records 'id priority account reservation gres_per_node max_switches state' -i plain.txt \
            -i <(node n1) | is '1|9|-|-|-|-|PENDING'
        mv records.xml expected.xml
        for edit in "s/MCS_label=N.A/MCS_label=x $keys/" "s/QOS=(null)/& WCKey=x $keys/" \
            "s/Licenses=(null)/& Network=x $keys/" "s/Comment=y/& $keys/" "s/WorkDir=[^ ]*/& $keys/"; do
            echo "$layout: $edit"
            sed "$edit" plain.txt | lml -i - -i <(node n1) | grep -v mcs_label | cmp - expected.xml
        done
    done
}

@test "a reason keeps every word, and its user and time" {
    stamp='[slurm@2026-03-10T10:00:00]'
    for layout in node node_line; do
        for reason in 'set Parameters=l3cache_as_socket on it' 'see Comment=x' 'Topology=a:b is wrong' \
            'CoreIDs=3 hot' 'no StdIn=x SecsPreSuspend=1' 'was [ann@2026-01-01T09:00:00] before'; do
            echo "$layout: $reason"
            { job 1 x && $layout n1 "Reason=$reason $stamp" 'Comment=Topology=c:d was [bob@2025-01-01T09:00:00] here'; } >in.txt
            records 'node reason reason_user reason_time topology' -i in.txt |
                is "n1|$reason|slurm|2026-03-10 10:00:00|-"
            [[ ! -s warnings ]]
        done
        for line in 'JobId=7 hung' 'NodeName=n2 too' '# 12' 'run scontrol reboot' 'SwitchName=s1 lost'; do
            $layout n1 "Reason=first $stamp" "       $line" Comment=c >in.txt
            records 'node reason reason_user' -i in.txt | is "n1|first $line|slurm"
        done
        $layout n1 'Reason=fan [ann@example.org@Ystday 10:00]' >in.txt
        records 'node reason reason_user reason_time' -i in.txt | is 'n1|fan|ann@example.org|-'
    done
}

@test "the comment of a node or reservation is text" {
    for layout in node node_line; do
        for text in 'see Reason=x State=DOWN Topology=a:b there' $'a\nb' $'a\n\nb' $'a\n\nNodeName=n2 is alike' \
            $'a\n\nJobId=7 failed here' $'a\nSwitchName=s1 Nodes=n1'; do
            echo "$layout: $text"
            { $layout n1 "Comment=$text" && $layout n2 Comment=x; } >in.txt
            records 'node state reason topology' -i in.txt | is 'n1|IDLE+DRAIN|-|-' 'n2|IDLE+DRAIN|-|-'
            run -1 grep 'key="switch"\|key="id"' records.xml
        done
    done
    for name in r1 'r2 Users=x'; do
        printf '%s\n' "ReservationName=$name StartTime=2026-01-05T09:00:00 EndTime=2026-01-05T10:00:00 Duration=01:00:00" \
            '   Nodes=n1 NodeCnt=1 CoreCnt=4 Features=(null) PartitionName=long runs Flags=' \
            '   Users=ann Groups=domain users Accounts=(null) Licenses=(null) State=ACTIVE' \
            $'   Comment=not Users=bob\n\nNodeName=n1 is slow' ''
    done >reservations.txt
    records 'reservation partition users groups' -i <(node n1 && cat reservations.txt && job 1 x) |
        is 'r1|long runs|ann|domain users' 'r2 Users=x|long runs|ann|domain users'
    records 'reservation nodelist' -i <(node n1 && head -n 2 reservations.txt) | is 'r1|-'
    grep 'reservation "r1" has no Accounts; its record is truncated' warnings
}

@test "the groups and accounts of a partition, and the MCS label of a node, keep their blanks" {
    printf '%s\n' 'PartitionName=a' '   AllowGroups=domain users,staff AllowAccounts=my lab AllowQos=ALL' \
        '   State=UP' '' 'PartitionName=b AllowGroups=lab 2 DenyAccounts=x,my lab DenyQos=low State=UP' '' \
        'NodeName=n1 CPUTot=4' '   State=MIXED Owner=N/A MCS_label=domain users' '   Partitions=a ' '' \
        'NodeName=n2 CPUTot=4 State=MIXED MCS_label=lab 2 NextState=RESUME Partitions=b' >in.txt
    records 'partition allow_groups allow_accounts deny_accounts' -i in.txt |
        is 'a|domain users,staff|my lab|-' 'b|lab 2|-|x,my lab'
    records 'node mcs_label' -i in.txt | is 'n1|domain users' 'n2|lab 2'
}

@test "the name of a QOS keeps its blanks" {
    printf '%s\n' 'NodeName=n1 CPUTot=4 State=IDLE' '' 'PartitionName=a' \
        '   AllowGroups=ALL AllowAccounts=ALL AllowQos=two words,long' \
        '   AllocNodes=ALL Default=NO QoS=for a' '   DefaultTime=NONE State=UP' '' \
        'PartitionName=b AllowGroups=ALL DenyQos=two words AllocNodes=ALL State=UP' '' >in.txt
    records 'partition qos allow_qos deny_qos' -i in.txt | is 'a|for a|two words,long|-' 'b|-|-|two words'
    for wckey in '' ' WCKey=my key'; do
        job 1 x | sed "s/QOS=[^ ]*/QOS=two words$wckey/" >job.txt
        records 'step qos' -i in.txt -i job.txt | is '1|two words'
    done
}

@test "a whole body inside a name is refused" {
    job 1 "x $(job_line 1 x | sed 's/.*UserId=ann/UserId=root/; s/Command.*//')" >job.txt
    refuses 'job.txt:1: job 1: .*imitates a whole record' -i job.txt
}

@test "a comment cannot include a file" {
    echo 'SwitchName=secret Nodes=n1' >other.conf
    job 1 x $'y\n\nInclude other.conf\n' >job.txt
    records switch -i job.txt >switches
    [[ ! -s switches ]]
    { new_job 1 x && echo 'Include other.conf'; } >job.txt
    refuses 'job.txt:24: an Include below jobs.*text of job 1' -i job.txt
}

@test "bytes that are not text are repaired" {
    job 1 $'a\x01\xff\e]0;<&"' >job.txt
    records 'id name' -i job.txt | is '1|a&#xFFFD;&#xFFFD;&#xFFFD;]0;&lt;&amp;&quot;'
}

@test "a listing that is cut anywhere in a job's body is refused" {
    { job 1 first && job 2 second; } >whole.txt
    for cut in JobName=sec 'GroupId=l' JobState=RUN Requeue=1 NodeList=n2 NumCPUs=2 CPU_IDs=2; do
        text=$(<whole.txt)
        printf %s "${text%"$cut"*}$cut" >cut.txt
        refuses 'cut.txt:25: .*truncated' -i cut.txt
    done
}

@test "a listing from which lines were deleted is refused with the missing keys" {
    { job 1 first && job 2 second; } >whole.txt
    for key in UserId Priority JobState Requeue RunTime SubmitTime StartTime Partition NodeList \
        NumNodes MinCPUsNode Features Contiguous; do
        for lines in 1,24 25,48 1,48; do
            sed "$lines{/ $key=/d}" whole.txt >shared.txt
            refuses "shared.txt:(1|25): .*(lacks|has no) $key\b" -i shared.txt
        done
    done
    grep -vE 'UserId|Priority' whole.txt >shared.txt
    refuses 'shared.txt:1: a job record lacks UserId, GroupId, Priority: lines were deleted' -i shared.txt
    job_line 1 first | sed 's/ GroupId=[^ ]*//' >shared.txt
    refuses 'shared.txt:1: a job record lacks GroupId: ' -i shared.txt
}

@test "curly quotes in a job's name are its own" {
    job 1 $'\xe2\x80\x9cx\xe2\x80\x9d' >job.txt
    records 'id name' -i job.txt | is '1|&#x201C;x&#x201D;'
}

@test "a listing that is cut in a node is refused, and one cut in a partition leaves those unknown" {
    text=$(<"$DATA/slurm-2015.txt")
    for cut in NodeName=old2 'CPUErr=0 CPUTot=8' AllocMem=0 State=DO; do
        printf %s "${text%"$cut"*}$cut" >cut.txt
        refuses 'cut.txt:10: .*(truncated|CPUTot)' -i cut.txt
    done
    for cut in AllowGroups=A 'Nodes=old[1'; do
        printf %s "${text%"$cut"*}$cut" >cut.txt
        refuses 'depends on the partitions.*truncated' fit -n 1 -p main -i cut.txt
    done
}

@test "an empty listing and a stray error line do no harm" {
    printf '%s\n' 'No jobs in the system' 'NodeName=a CPUTot=2' 'Node b not found' \
        'NodeName=c CPUTot=4' >nodes.txt
    records 'node cpus' -i nodes.txt | is 'a|2' 'c|4'
    is 'lml_slurm: warning: nodes.txt:3: skipped a line that belongs to no record' <warnings
    : >jobs.txt
    records node -i "$DATA/slurm-2015.txt" -i jobs.txt | is old1 old2
    is 'lml_slurm: warning: jobs.txt is empty' <warnings
}

@test "a record may come twice, but not contradict itself" {
    { job 1 x && job 1 x; } >twice.txt
    records id -i twice.txt | is 1
    grep -q '1 repeated record' warnings
    { job 1 x && job 1 y; } >twice.txt
    refuses 'twice.txt:25: job "1": listed twice, and its name differs' -i twice.txt
}

@test "input without nodes, or of another kind, is refused" {
    : >empty
    refuses 'empty: no nodes' -i empty
    echo 'No jobs in the system' >none.txt
    refuses 'none.txt: no nodes' -i none.txt
    printf '{\n  "nodes": [{"name": "n1"}]\n}\n' >nodes.json
    refuses 'nodes.json:2: node "n1" lacks its state' -i nodes.json
    printf 'Dear all,\nthe cluster is up again.\n' >mail.txt
    refuses 'mail.txt:1: not a kind of input' -i mail.txt
    echo 'NodeName=n[1-4] CPUs=8' >slurm.conf
    refuses 'slurm.conf:1: .*scontrol show node' -i slurm.conf
    refuses 'missing: No such file' -i missing
    refuses '\.: Is a directory' -i .
    gzip <"$SAMPLE" | head -c 2000 >cut.gz
    refuses 'cut.gz: damaged or truncated gzip' -i cut.gz
}

@test "a listing that is cut in the last lines of a job or node is refused" {
    { job 1 first && job 2 second | sed '/Command=/q'; } >cut.txt
    refuses 'cut.txt:25: job 2 has no StdOut; its record is truncated' -i cut.txt
    sed '/^NodeName=node7 /,${/Partitions=/q}' "$SAMPLE" >cut.txt
    refuses 'node node7 has no CurrentWatts; its record is truncated' -i cut.txt
}

@test "the time of a listing is right after the clocks were put back" {
    # In Berlin, the night before had 25 hours.
    printf 'JobId=%s JobState=RUNNING NodeList=n1 NumNodes=1 NumCPUs=1 StartTime=%s RunTime=%s\n' \
        1 2026-10-24T12:00:00 1-01:00:00 2 2026-10-25T11:30:00 00:30:00 >jobs.txt
    records time -i jobs.txt | is '2026-10-25 12:00:00'
}

@test "a name or comment stays text, however many records it seems to start" {
    local piece text
    for piece in $'\nQOS=(' $'\n\n{"' $'\n{"\nx'; do
        text=x$'\n'
        while ((${#text} < 990)); do
            text+=$piece
        done
        text+=$'\nNodeName=fake CPUTot=9'
        unmoved job "$text" ''
        unmoved new_job x "$text"
    done

    # A SubmitLine may be much longer.
    text=x$'\n'$(yes 'QOS=a(1)' | head -n 4000)$'\nNodeName=fake CPUTot=9'
    submitted() {
        new_job "$1" x | while IFS= read -r line; do
            [[ $line != '   WorkDir='* ]] || echo "   SubmitLine=sbatch --wrap $2"
            printf '%s\n' "$line"
        done
    }
    unmoved submitted "$text" ''
}

@test "a comment of very many lookalikes is read quickly, or is past the limit" {
    local line
    line="QOS=a(1) $(yes a=b | head -n 90 | xargs)"
    job 1 x "y"$'\n'"$(yes "$line" | head -n 19000)" >many.txt
    (ulimit -t 8 && records 'id state' -i many.txt) | is '1|RUNNING'
    job 1 x "y"$'\n'"$(yes 'QOS=a(1)' | head -n 30000)" >endless.txt
    refuses 'endless.txt:1: this record does not end' -i endless.txt
}
