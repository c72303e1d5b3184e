# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Small clusters with accounts and a queue, as scontrol lists them. It is noon. Each function takes
# further attributes, and of two equal keys the first counts. The keys of an array go into the ID.

DAY=2026-03-10T NOON=1773144000

# node NAME: 8 CPUs and 8,000 MiB.
node() {
    echo "NodeName=$* CPUAlloc=0 CPUTot=8 CoresPerSocket=8 Sockets=1 RealMemory=8000 AllocMem=0" \
        "Partitions=p State=IDLE ThreadsPerCore=1"
}

# nodes COUNT: n1 and so on.
nodes() {
    local i
    for ((i = 1; i <= $1; i++)); do node "n$i" "${@:2}"; done
}

# running ID NODE CPUS END
running() {
    echo "JobId=$1 JobName=job${1%% *} UserId=ann(1) JobState=RUNNING ${*:5} Account=lab QOS=normal" \
        "RunTime=12:00:00 TimeLimit=$4:00 StartTime=${DAY}00:00:00 Partition=p NodeList=$2" \
        "NumNodes=1 NumCPUs=$3 Nodes=$2 CPU_IDs=0-$(($3 - 1)) Mem=1000 GRES="
}

# waiting ID: for one CPU and an hour.
waiting() {
    echo "JobId=$1 JobName=job1 UserId=ann(1) JobState=PENDING ${*:2}" \
        "Account=lab QOS=normal Reason=Resources" \
        "Priority=5000 TimeLimit=01:00:00 SubmitTime=${DAY}09:00:00 Partition=p NumNodes=1-1" \
        "NumCPUs=1 NumTasks=1"
}

# planned ID NODES START
planned() {
    waiting "$1" "${@:4}" "SchedNodeList=$2 StartTime=$DAY$3:00"
}

# reserved START END NODES: reservation r.
reserved() {
    echo "ReservationName=r StartTime=$DAY$1:00 EndTime=$DAY$2:00 Nodes=$3 ${*:4}"
}

# association ACCOUNT USER PARENT LIMITS
association() {
    echo "ClusterName=c Account=$1 UserName=$2 Partition= Priority=0 ID=1" \
        "SharesRaw/Norm/Level/Factor=1/1.00/1/0.50 ParentAccount=$3 DefAssoc=${2:+Yes} ${4:-}" \
        "GrpJobs=N(0) GrpTRES=cpu=N(0) MinPrioThresh="
}

# qos NAME [LIMITS]: this goes behind "accounts".
qos() {
    printf '%s\n' "QOS=$1(1)" "    UsageRaw=0 ${2:-} GrpJobs=N(0) GrpTRES=cpu=N(0) MinPrioThresh= MinTRESPJ=" \
        '    PreemptMode=OFF Priority=0' '    Account Limits' '      lab' '        MaxJobsPA=N(0) MaxTRESPA=cpu=N(0)' \
        '    User Limits' '      1' '        MaxJobsPU=N(0) MaxTRESPU=cpu=N(0)'
}

# accounts [LIMITS OF LAB [LIMITS OF ANN]]: ann is in lab, which is in science; bob is in other.
accounts() {
    printf '%s\n' '' 'Current Association Manager state' '' 'Association Records' ''
    association root '' ''
    association science '' 'root(1)'
    association other '' 'root(1)'
    association lab '' 'science(2)' "${1:-}"
    association lab 'ann(1)' '' "${2:-}"
    association other 'bob(2)' ''
    printf '%s\n' '' 'QOS Records' ''
    qos normal
}

# site [PARTITION_ATTRIBUTES]: standard input becomes in.txt. Settings can be put behind its first line.
site() {
    {
        printf '%s\n' "Configuration data as of ${DAY}12:00:00" 'DefMemPerCPU = 100' \
            'AccountingStorageEnforce = associations,limits,qos,safe' \
            'PriorityType = priority/multifactor' 'SchedulerType = sched/backfill' \
            'SelectTypeParameters = CR_CORE_MEMORY' 'SLURM_VERSION = 24.11.5' '' \
            "PartitionName=p $* Default=YES PriorityTier=1 State=UP" 'No reservations in the system'
        cat
    } >in.txt
}

# with_flags QOS FLAGS: no listing has a QOS's flags, so in.txt becomes a snapshot that has them.
with_flags() {
    lml --limits -i in.txt -o flagged.xml
    sed "/<info oid=\"ql-$1\"/,/<\/info>/s/key=\"unknown\" value=\"flags\"/key=\"flags\" value=\"$2\"/" \
        flagged.xml >in.txt
    grep -qF "$2" in.txt
}

# answer FILTER ARG...
answer() {
    need jq
    SOURCE_DATE_EPOCH=$NOON lml fit -q --json -i in.txt "${@:2}" | jq -r "$1"
}
