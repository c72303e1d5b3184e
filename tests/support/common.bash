# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# What every bats file loads.
# shellcheck disable=SC2154 # bats' "run" sets status, output and stderr

bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
export ROOT
export SAMPLE=$ROOT/samples/cluster.txt
export SHARED=$ROOT/../shared
export LML_SLURM=${LML_SLURM:-$ROOT/lml_slurm}
export PYTHONDONTWRITEBYTECODE=1
PATH=$PATH:/usr/sbin:/sbin

# No test may find a controller that it did not start, or a job that the tests run in.
setup() {
    cd "$BATS_TEST_TMPDIR" || return
    unset SOURCE_DATE_EPOCH SLURM_JOB_ID SLURM_JOB_NODELIST SLURM_CONF_SERVER SLURM_CLUSTERS SLURM_CLUSTER_NAME
    [[ ${SLURM_CONF:-} == "$BATS_FILE_TMPDIR"/* ]] || export SLURM_CONF=$PWD/no-slurm.conf
}

lml() {
    "$LML_SLURM" "$@"
}

# refuses PATTERN ARG...: exit 2, nothing on standard output, and one line that matches.
refuses() {
    local pattern=$1
    shift
    run --separate-stderr "$LML_SLURM" "$@"
    echo "exit $status; stderr: $stderr"
    [[ $status == 2 && -z $output && $stderr != *$'\n'* && $stderr =~ $pattern ]]
}

lmlcheck() {
    python3 "$ROOT/tests/support/lmlcheck.py" "$@"
}

need() {
    command -v "$1" >/dev/null && return
    [[ ${CI:-} != true ]] || { echo "$1 is not installed"; return 1; }
    skip "$1 is not installed"
}

need_shared() {
    [[ -d $SHARED ]] || skip "the reference folder ../shared is not here"
}

need_no_sanitizer() {
    [[ ${SANITIZE:-} != 1 ]] || skip "not on a sanitizer build"
}

need_ib() {
    [[ ${WITH_IB:-1} == 1 ]] || skip "built with WITH_IB=0"
}

# link_with LIBRARY SOURCE: build ./caller with a library of the build tree.
link_with() {
    local libraries=${BUILD:-$ROOT/build} flags

    read -ra flags < <(pkg-config --libs libxml-2.0 yaml-0.1 zlib jansson)
    [[ ${WITH_IB:-1} == 0 ]] || flags+=(-libnetdisc -libmad)
    [[ ${SANITIZE:-} != 1 ]] || flags+=('-fsanitize=address,undefined')
    [[ -z ${SLURM_PREFIX:-} ]] || flags+=({-L,'-Wl,-rpath,'}"$SLURM_PREFIX"/lib{64,})
    cc -pthread -I"$ROOT/include" -o caller "$2" "$libraries/$1" -Wl,-rpath,"$libraries" \
        "${flags[@]}" -lslurm -ldl
}
