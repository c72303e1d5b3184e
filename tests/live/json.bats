#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The JSON of a live controller gives what libslurm gives.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load ../support/records
load slurm

hold() {
    sbatch -Q -H -D / -o /dev/null --wrap true "$@"
}

# It refuses to run as root, or as the SlurmUser.
start_slurmrestd() {
    local plugin=v0.0.38
    ! slurm_since 23.02 || plugin=v0.0.39
    ! slurm_since 23.11 || plugin=slurmctld
    install -d -o 1 -m 700 "${SOCKET%/*}"
    setpriv --reuid=1 --regid=1 --clear-groups slurmrestd -a rest_auth/local -s $plugin "unix:$SOCKET" \
        >"$CLUSTER/slurmrestd.log" 2>&1 3>&- &
    echo $! >"$CLUSTER/slurmrestd.pid"
    await rest openapi/v3 -o "${SOCKET%/*}/openapi.json" || { cat "$CLUSTER/slurmrestd.log" && return 1; }
}

# rest PATH [CURL_OPTION...]
rest() {
    as_user curl -sS --noproxy '*' --unix-socket "$SOCKET" "http://localhost/$1" "${@:2}"
}

# The versions of the interface that slurmrestd offers, from v0.0.38 on.
versions() {
    grep -oE 'slurm\\?/v0\.0\.[0-9]+' "${SOCKET%/*}/openapi.json" | grep -oE 'v0\.0\.(3[89]|[4-9][0-9])' | sort -u
}

# absent_in VERSION: the keys that the manual lists as absent from it, for --ignore.
absent_in() {
    sed -n '/^| Absent from | Keys |$/,/^$/p' "$ROOT/doc/json.md" | awk -F '|' -v version="${1##*.}" '
        match($2, /v0\.0\.[0-9]+/) {
            count = split($2, parts, "v0.0.")
            if (version < parts[2] + 0 || version > parts[count] + 0)
                next
            count = split($3, parts, "`")
            for (i = 2; i < count; i += 2)
                print parts[i]
        }' | paste -sd ,
}

# equals_live VERSION FILE
equals_live() {
    { cat "$2" && scontrol show config && scontrol show topology; } >saved
    lml -i saved -o saved.xml
    grep -q 'type="job"' saved.xml
    lml diff "$STATE" saved.xml --ignore "$(absent_in "$1")"
}

setup_file() {
    need_root
    need slurmrestd
    need curl
    MINISLURM_GRES=mixed MINISLURM_WIDE=40 MINISLURM_CONF='Licenses=dft:4
PartitionName=small Nodes=node[1-8] MaxNodes=4 MaxTime=90 DefaultTime=30 DefMemPerCPU=200 MaxMemPerNode=9000 OverSubscribe=EXCLUSIVE DenyAccounts=x MaxCPUsPerNode=8
PartitionName=mine Nodes=node[1-8] ExclusiveUser=YES OverSubscribe=FORCE:2 DefMemPerGPU=50 MinNodes=2 PreemptMode=OFF PriorityTier=3 RootOnly=YES' \
        start_cluster 64 40
    hold -N 2-4 --ntasks-per-node 3 -c 2 --mem 3G
    hold -n 10 -c 3 --mem-per-cpu 1G -L dft:2 -x node1 -t 30 --time-min 10
    hold --gres gpu:h100:2 --switches 1@2 -C 'gpu&ht' --gres-flags enforce-binding
    hold -n 3 --gpus-per-task a100:2 --mem-per-gpu 1G --contiguous
    hold -G 5 --cpus-per-gpu 2 --exclusive
    hold --exclusive=user --mem 0 --ntasks-per-socket 2 -w node2
    scontrol create reservation ReservationName=cores Users="$(id -un)" StartTime=now+1day Duration=60 \
        Nodes=node3 CoreCnt=2 Licenses=dft:1 Flags=IGNORE_JOBS,WEEKLY
    scontrol create reservation ReservationName=now Users=daemon StartTime=now Duration=600 \
        Nodes=node4 Flags=MAINT,IGNORE_JOBS,PURGE_COMP=100
    await_reserved_cores cores
    await_reserved_node node4
    export STATE=$BATS_FILE_TMPDIR/state.xml SOCKET=$CLUSTER/rest/socket
    start_slurmrestd
    lml -o "$STATE"
}

teardown_file() {
    [[ ! -s $CLUSTER/slurmrestd.pid ]] || kill "$(<"$CLUSTER/slurmrestd.pid")" || true
    [[ ! -d $CLUSTER ]] || minislurm stop
}

@test "every version of slurmrestd's JSON gives the live state" {
    [[ -n $(versions) ]]
    for version in $(versions); do
        echo "$version"
        partitions=partitions
        [[ $version < v0.0.40 ]] || partitions+='?flags=ALL'
        for what in jobs nodes "$partitions" reservations licenses; do
            rest "slurm/$version/$what"
        done >rest.json
        equals_live "$version" rest.json
    done
}

@test "the JSON of Slurm's commands gives the live state" {
    if slurm_since 23.02; then
        for what in node job partition reservation licenses; do
            scontrol --json -a -d show $what
        done >commands.json
    else
        { sinfo --json && squeue --json; } >commands.json
    fi
    equals_live "$(versions | tail -n 1)" commands.json
}

@test "squeue's JSON, before the nodes, places every CPU as scontrol does" {
    squeue -a --json >jobs.json
    rest "slurm/$(versions | tail -n 1)/nodes" | lml -i jobs.json -i - -o state.xml
    holdings_agree state.xml
}

@test "listings that are empty indeed are read as such" {
    version=$(versions | tail -n 1)
    rest "slurm/$version/nodes" >nodes.json
    minislurm halt
    rm -r "$CLUSTER"/state/{job,resv}_state*
    sed -i '/^Licenses=/d' "$SLURM_CONF"
    minislurm resume
    for what in jobs reservations licenses; do
        rest "slurm/$version/$what"
    done >rest.json
    records listings -i nodes.json -i rest.json | is jobs,reservations,licenses
    squeue --json | records listings -i nodes.json -i - | is jobs
    if slurm_since 23.02; then
        for what in job reservation licenses; do
            scontrol --json show $what
        done | records listings -i nodes.json -i - | is jobs,reservations,licenses
    fi
}

@test "when the controller is down, no reply looks like an idle cluster" {
    version=$(versions | tail -n 1)
    rest "slurm/$version/nodes" >nodes.json
    minislurm halt
    echo MessageTimeout=1 >>"$SLURM_CONF"
    rest "slurm/$version/jobs" >rest.json &
    squeue --json >squeue.json || true
    scontrol --json show job >scontrol.json || true
    wait $!
    refuses 'rest.json:1: Slurm answered with an error' tree -i nodes.json -i rest.json
    for file in squeue.json scontrol.json; do
        [[ ! -s $file ]] || refuses "$file:1: .*(an error|failed to load)" tree -i nodes.json -i $file
    done
}
