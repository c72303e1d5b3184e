#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# PrivateData on a real controller, whose jobs belong to the users 0 to 3. What squeue shows a user
# is the measure of what that user may see.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load ../support/records
load slurm

setup_file() {
    ((EUID == 0)) || return 0
    MINISLURM_FAST=1 MINISLURM_ODD=0 MINISLURM_CONF=PrivateData=jobs,reservations,cloud \
        start_cluster 32 24
    scontrol create reservation ReservationName=retreat Users=root Nodes=node1 \
        StartTime=now+7days Duration=60 >/dev/null
    mkdir -m 755 "$CLUSTER/bin"
    ln -s ../lml_slurm "$CLUSTER/bin"
    # A job that starts in the second in which a cache is written counts as newer than the cache.
    await is_past "$(date +%s)"
}

is_past() {
    (($(date +%s) > $1))
}

# as UID COMMAND...
as() {
    setpriv --reuid="$1" --regid="$1" --clear-groups "${@:2}"
}

# Sets CACHE, in a folder that the users can enter.
site() {
    need_root
    RUN=$(mktemp -d "$CLUSTER/run.XXXXXX")
    chmod 755 "$RUN"
    CACHE=$RUN/lml_slurm/state.xml
    umask 022
}

# The shipped lines, as cron and systemd would run them.
run_cron_line() {
    sed -n "s|/run/|$RUN/|g; s/^\* .* root //p" "$ROOT/samples/lml_slurm.cron" >job.sh
    PATH=$CLUSTER/bin:$PATH sh job.sh
}

run_service() {
    mkdir -p "$RUN/lml_slurm"
    sed -n 's/^UMask=/umask /p' "$ROOT/samples/lml_slurm.service" >job.sh
    sed -En "s|/run/|$RUN/|g; s/^ExecStart(Pre)?=//p" "$ROOT/samples/lml_slurm.service" >>job.sh
    PATH=$CLUSTER/bin:$PATH sh -e job.sh
}

# poll UID [OPTION...]: the answer is in answer.xml, and what the poll says in log.
poll() {
    as "$1" "$CLUSTER/lml_slurm" driver --verbose --pause 0 "${@:2}" <<<'<layout/>' >answer.xml 2>log
}

# shows_what_squeue_does UID: answer.xml is from the cache, and has just that user's jobs.
shows_what_squeue_does() {
    grep "from $CACHE" log
    as "$1" squeue -h -t all -o %A | sort >expected
    [[ -s expected ]]
    sed -n 's/.*<info oid="j\([0-9]*\)".*/\1/p' answer.xml | sort | diff expected -
    grep "Jobs that you can see: $(as "$1" squeue -h -t RUNNING,CONFIGURING | wc -l) running" answer.xml
}

@test "to an ordinary user, the CPUs and GPUs of others are busy, never idle" {
    need_root
    as_user "$CLUSTER/lml_slurm" >state.xml
    lmlcheck state.xml
    holdings_agree state.xml --only-uid 1
    grep -q 'oid="busy" status="gpu"' state.xml
    run -1 grep 'key="owner" value="root"' state.xml
}

@test "root's new files are closed to the users" {
    site
    lml -o "$RUN/state.xml"
    lml html -o "$RUN/page.html"
    lml tree --jobs --json -i "$RUN/state.xml" -o "$RUN/jobs.json"
    grep -q retreat "$RUN/state.xml"
    for file in state.xml page.html jobs.json; do
        grep -q daemon "$RUN/$file"
        run -1 as 2 cat "$RUN/$file"
    done
}

@test "the shipped cron line and service give a cache that leaks nothing and serves each user" {
    for writer in run_cron_line run_service; do
        site
        for _ in 1 2; do
            run -0 $writer
            [[ $writer == run_service || -z $output ]] # cron would mail it
            as 3 cat "$CACHE" >seen.xml
            run -1 grep -E 'oid="j[0-9]|data key="owner"|retreat' seen.xml
        done
        for user in 1 2; do
            poll $user --cache "$CACHE"
            lmlcheck answer.xml
            shows_what_squeue_does $user
            holdings_agree answer.xml --only-uid $user --counted
        done
    done
}

@test "a job that starts after the public cache was written takes no CPUs from the hidden ones" {
    site
    run_cron_line
    node=$(sinfo -h -t mixed -N -o %N | head -1)
    as_user salloc --no-shell -n 1 -w "$node" -J late
    poll 1 --cache "$CACHE"
    shows_what_squeue_does 1
    holdings_agree answer.xml --only-uid 1 --counted
}

@test "from a cache that has every job, a user gets only their own, and root gets all" {
    site
    mkdir "$RUN/lml_slurm"
    (umask 077 && lml >"$CACHE")
    chmod 644 "$CACHE"
    for user in 1 2; do
        poll $user --cache "$CACHE"
        shows_what_squeue_does $user
        holdings_agree answer.xml --only-uid $user
    done
    poll 0 --cache "$CACHE"
    shows_what_squeue_does 0
    holdings_agree answer.xml
}

@test "a cache without jobs gives no answer while the controller hangs" {
    site
    run_cron_line
    kill -STOP "$(<"$CLUSTER/slurmctld.pid")"
    run poll 1 --cache "$CACHE" --timeout 0.3
    kill -CONT "$(<"$CLUSTER/slurmctld.pid")"
    [[ $status == 2 && ! -s answer.xml ]] # or PTP would take the user's jobs for finished
}

@test "PrivateData=nodes denies an ordinary user, and the cache tells no more" {
    site
    restart_with PrivateData=nodes,cloud
    run --separate-stderr -2 as_user "$CLUSTER/lml_slurm"
    [[ -z $output && $stderr == *"cannot get the nodes"*PrivateData* && $stderr != *$'\n'* ]]
    run_cron_line
    records 'node state' -i "$CACHE" | cut -d '|' -f 2 | sort -u | is UNKNOWN
}

@test "PrivateData=partitions still gives the picture, and the cache has no partitions" {
    site
    restart_with PrivateData=partitions,cloud
    as_user "$CLUSTER/lml_slurm" >state.xml 2>log
    grep 'warning: cannot get the partitions.*PrivateData' log
    holdings_agree state.xml
    run_cron_line
    holdings_agree "$CACHE"
    run -1 grep 'key="partitions\?"' "$CACHE"
}
