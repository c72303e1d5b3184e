# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# What minislurm and minidbd share. All files of a cluster lie in $dir, which the caller sets.
# shellcheck disable=SC2154

here=$(dirname -- "$(realpath -- "${BASH_SOURCE[0]}")")
prefix=${SLURM_PREFIX:-}
PATH=${prefix:+$prefix/bin:$prefix/sbin:}$PATH:/usr/sbin:/sbin

die() {
    echo "${0##*/}: $*" >&2
    exit 1
}

is_ours() {
    grep -qaF -- "$dir/" "/proc/$1/cmdline" 2>/dev/null
}

# Ends the processes in these pid files, provided that they are still ours.
end_daemons() {
    local file pid i pids=()
    for file; do
        pid=$(cat "$file" 2>/dev/null) || continue
        # A test may have stopped the process.
        if is_ours "$pid" && kill "$pid" 2>/dev/null && kill -CONT "$pid" 2>/dev/null; then
            pids+=("$pid")
        fi
    done
    for pid in "${pids[@]}"; do
        for ((i = 0; i < 1200; i++)); do
            is_ours "$pid" || continue 2
            sleep 0.1
        done
        kill -9 "$pid" 2>/dev/null || true
    done
}

# Makes the folder, with the file .NAME as its mark, and stops the cluster if the caller fails.
make_folder() {
    [[ $dir =~ ^[A-Za-z0-9_./-]{1,90}$ ]] || die "DIR must be a short, plain path"
    mkdir -m 755 "$dir"
    touch "$dir/.${0##*/}"
    trap 'tail -n 5 "$dir"/*.log >&2 || true; stop' EXIT
    trap 'exit 1' INT TERM
    mkdir "$dir/state"
    cc -o "$dir/ports" "$here/minislurm-ports.c"
    cc -shared -fPIC -o "$dir/localhost.so" "$here/minislurm-hostname.c"
}

check_folder() {
    [ -e "$dir/.${0##*/}" ] || die "$dir was not made by ${0##*/}"
}

# Sets ports[] to so many ports. They stay ours until the process in ports.pid ends, even while a
# daemon is down.
reserve_ports() {
    "$dir/ports" "$1" </dev/null >"$dir/ports.log" 2>&1 3>&-
    read -ra ports <"$dir/ports.log"
    echo "${ports[$1]}" >"$dir/ports.pid"
}

enter() {
    cd / || return
    unset "${!SLURM_@}" "${!SALLOC_@}" "${!SBATCH_@}"
    export SLURM_CONF=$dir/slurm.conf LD_PRELOAD=$dir/localhost.so
}

listening() {
    grep -q ":$(printf %04X "$1") 00000000:0000 0A" /proc/net/tcp
}

# wait_for WHAT COMMAND...
wait_for() {
    local deadline=$((SECONDS + 180 + ${nodes:-0} / 100))
    until "${@:2}"; do
        ((SECONDS < deadline)) || die "gave up waiting for $1"
        ! grep -qa fatal: "$dir"/*.log || die "a daemon died"
        sleep 0.2
    done
}

# Every daemon starts without descriptor 3, since bats waits for whoever holds that.
start_munge() {
    (umask 077 && head -c 128 /dev/urandom >"$dir/munge.key")
    munged --force --origin=127.0.0.1 --socket="$dir/munge.sock" \
        --key-file="$dir/munge.key" --pid-file="$dir/munged.pid" \
        --log-file="$dir/munged.log" --seed-file="$dir/munged.seed" 3>&-
}

start_controller() {
    slurmctld "$@" -f "$SLURM_CONF" </dev/null >"$dir/start.log" 2>&1 3>&-
    wait_for slurmctld listening "$(sed -n 's/^SlurmctldPort=//p' "$SLURM_CONF")"
    scontrol ping >/dev/null
}
