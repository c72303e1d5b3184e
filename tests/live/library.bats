#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The libraries of the build tree, inside other programs, against a real controller.
load ../support/common
load slurm

setup_file() {
    MINISLURM_FAST=1 MINISLURM_ODD=0 MINISLURM_NAMES=plain start_cluster 48 0
    mapfile -t nodes < <(sinfo -h -N -o %N | sort -u)
    salloc -I20 -Q --no-shell -D / -w "${nodes[1]},${nodes[2]},${nodes[40]}" -N 3 -n 3
    JOB=$(squeue -h -o %A)
    export JOB
}

clean_up() {
    kill -CONT "$(<"$CLUSTER/slurmctld.pid")"
}

# Standard input is what the samples print for the job, which has two nodes on one leaf, and one
# on another.
places_the_job() {
    cat >placed
    cut -d ' ' -f 1 placed | sort | diff - <(scontrol show hostnames "$(squeue -h -o %N)" | sort)
    [[ $(grep -o 'hops=.*' placed | sort | xargs) =~ ^hops=0\ hops=[13]\ hops=3$ ]]
    while read -r node _ path _; do
        hosts=$(sed -n "s/^SwitchName=${path##*/} Nodes=//p" "$CLUSTER/topology.conf")
        scontrol show hostnames "$hosts" | grep -x "$node"
    done <placed
}

@test "four threads open the cluster at once, and nothing forks" {
    link_with liblml_slurm.so.1 "$ROOT/tests/live/threads.c"
    ./caller 5 >opened
    [[ $(uniq -c opened | xargs) == '20 48 nodes' ]]
}

@test "an error reaches each thread, though the program ignores SIGCHLD" {
    link_with liblml_slurm.so.1 "$ROOT/tests/live/threads.c"
    SLURM_CONF=$PWD/missing ./caller 1 >opened
    [[ $(uniq -c opened) == *' 4 SLURM_CONF names '*' use -i FILE' ]]
}

@test "the shared and the static library find a job" {
    for library in liblml_slurm.so.1 liblml_slurm.a; do
        link_with $library "$ROOT/samples/placement.c"
        ./caller "$JOB" | places_the_job
    done
}

@test "Python finds the job that it runs in" {
    need_no_sanitizer
    LD_LIBRARY_PATH=${BUILD:-$ROOT/build} SLURM_JOB_ID=$JOB "$ROOT/samples/placement.py" |
        places_the_job
}

@test "a controller that hangs costs the caller its timeout" {
    need_no_sanitizer
    kill -STOP "$(<"$CLUSTER/slurmctld.pid")"
    LD_LIBRARY_PATH=${BUILD:-$ROOT/build} PYTHONPATH=$ROOT/samples run -0 python3 -c '
import placement
error = placement.ErrorText()
print(placement.load_library().lml_slurm_open_live(0.25, error), error.text.decode())'
    [[ $output == 'None slurmctld did not answer within the timeout of 0.25 s' ]]
}

@test "the library asks for the one job, whether that runs, waits, has ended or is unknown" {
    link_with liblml_slurm.so.1 "$ROOT/samples/placement.c"
    held=$(sbatch --parsable -H -D / -o /dev/null --wrap true)
    salloc -I20 -Q --no-shell -D / -N 2 -J short
    ended=$(squeue -h -n short -o %A)
    hosts=$(scontrol show hostnames "$(squeue -h -n short -o %N)")
    scancel "$ended"
    before=$(job_list_count)
    SLURM_JOB_ID=$JOB ./caller >own
    ./caller "$ended" | cut -d ' ' -f 1 | diff - <(echo "$hosts")
    run -2 ./caller "$held"
    [[ $output == "placement: job $held is PENDING and has no nodes yet" ]]
    run -2 ./caller 999999
    [[ $output == 'placement: unknown job "999999"' && $(job_list_count) == "$before" ]]
    scancel "$held"
    ./caller "$JOB" | cmp - own
}
