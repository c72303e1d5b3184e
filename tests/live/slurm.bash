# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# For the bats files that share one private slurmctld among their tests.

export CLUSTER=$BATS_FILE_TMPDIR/c

minislurm() {
    "$ROOT/tests/support/minislurm" "$1" "$CLUSTER" "${@:2}"
}

# start_cluster NODES JOBS, with minislurm's environment.
start_cluster() {
    need slurmctld
    need munged
    chmod o+x "$BATS_RUN_TMPDIR" "$BATS_FILE_TMPDIR" "${BATS_FILE_TMPDIR%/*}" # for as_user
    minislurm start "$@"
    export SLURM_CONF=$CLUSTER/slurm.conf
    install -m 755 "$LML_SLURM" "$CLUSTER/lml_slurm"
    cp "$SLURM_CONF" "$CLUSTER/slurm.conf.first"
}

minidbd() {
    "$ROOT/tests/support/minidbd" "$1" "$CLUSTER" "${@:2}"
}

# The same with slurmdbd and real nodes, with minidbd's environment.
start_cluster_with_dbd() {
    need_root
    for program in slurmctld slurmd slurmdbd mariadbd mariadb munged; do
        need $program
    done
    chmod o+x "$BATS_RUN_TMPDIR" "$BATS_FILE_TMPDIR" "${BATS_FILE_TMPDIR%/*}"
    minidbd start
    export SLURM_CONF=$CLUSTER/slurm.conf
    install -m 755 "$LML_SLURM" "$CLUSTER/lml_slurm"
}

# Stop every cluster of the file.
teardown_file() {
    local mark
    for mark in "$BATS_FILE_TMPDIR"/*/.{minislurm,minidbd,minicloud}; do
        [[ ! -e $mark ]] || "$ROOT/tests/support/${mark##*/.}" stop "${mark%/*}"
    done
}

# Restart the controller with the slurm.conf that it started with, and these lines.
restart_with() {
    minislurm halt
    printf '%s\n' "$(<"$CLUSTER/slurm.conf.first")" "$@" >"$CLUSTER/slurm.conf"
    minislurm resume
}

# slurm_since 23.11
slurm_since() {
    [[ $(slurmctld -V) =~ ([0-9]+)\.([0-9]+) ]] &&
        ((${BASH_REMATCH[1]}${BASH_REMATCH[2]} >= ${1/./}))
}

need_slurm_since() {
    slurm_since "$1" || skip "needs Slurm $1 or later"
}

need_root() {
    ((EUID == 0)) || skip "needs root, to act as other users"
}

# Run a command as uid 1, who has no privileges and owns a quarter of the plain jobs.
as_user() {
    setpriv --reuid=1 --regid=1 --clear-groups "$@"
}

# holdings_agree LML [OPTION...]: see holdings.py.
holdings_agree() {
    PYTHONPATH=$ROOT/tests/support python3 "$ROOT/tests/live/holdings.py" "$@"
}

# shown KIND NAME WORD: "scontrol show KIND NAME" prints WORD.
shown() {
    [[ $(scontrol show "$1" "$2") == *"$3"* ]]
}

# Slurm 22.05 tells which cores a reservation has only once it has saved its state.
await_reserved_cores() {
    await shown reservation "$1" CoreIDs=
}

# slurmctld flags the nodes of a reservation some seconds after it has begun.
await_reserved_node() {
    await shown node "$1" +RESERVED
}

# Print PATH/NODE for each node of an LML file.
places() {
    lmlcheck --nodes "$1" | awk -F '  ' '{ print $2 }'
}

# Print what a user would save for -i, by the manual's recipe.
listings() (
    cd "$BATS_TEST_TMPDIR" || return
    # shellcheck disable=SC2016 # the backquotes are Markdown's
    sed -n '/^## scontrol listings/,/^```$/p' "$ROOT/doc/inputs.md" | sed '1,/^```sh/d; $d' | sh -e
    cat cluster.txt
)

# Print how many requests the controller has served, leaving out those of sdiag itself.
rpc_count() {
    sdiag | awk -F 'count:' '/^[ \t]*REQUEST_.*ave_time/ && !/STATS_INFO/ { n += $2 } END { print n }'
}

# Print how often the controller has been asked for all jobs.
job_list_count() {
    sdiag | awk -F 'count:' '/^[ \t]*REQUEST_JOB_INFO / { n += $2 } END { print n + 0 }'
}

# same_as_whole_state ARG...: the command says live just what it says of a snapshot.
same_as_whole_state() {
    local live saved

    echo "$*"
    live=$(lml "$@" 2>&1 || echo "exit $?")
    saved=$(lml "$@" -i "$BATS_TEST_TMPDIR/whole.xml" 2>&1 || echo "exit $?")
    diff <(echo "$saved") <(echo "$live")
}

# Make $LML_SLURM a program with fault_inject.c preloaded.
inject_faults() {
    cc -shared -fPIC -D_GNU_SOURCE ${SLURM_PREFIX:+"-I$SLURM_PREFIX/include"} -o fault_inject.so \
        "$ROOT/tests/live/fault_inject.c" -ldl
    cat >with_faults <<END
#!/bin/sh
ASAN_OPTIONS=$ASAN_OPTIONS:handle_segv=0 LD_PRELOAD='$PWD/fault_inject.so' exec '$LML_SLURM' "\$@"
END
    chmod +x with_faults
    LML_SLURM=$PWD/with_faults
}
