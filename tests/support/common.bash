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

# A pipe or a substitution loses the exit status of its command. So crashes, sanitizers' reports and
# unexpected errors are left as files in this folder, where teardown finds them and fails the test.
MISHAPS=$BATS_FILE_TMPDIR/mishaps
[[ -d $MISHAPS ]] || mkdir -m 1777 "$MISHAPS"
# A sanitizer would exit with 1, which is also an answer. gcc's UBSan ignores log_path, but ASan
# logs the abort. Some tests preload a library before ASan's.
export ASAN_OPTIONS=log_path=$MISHAPS/sanitizer:abort_on_error=1:handle_abort=1:verify_asan_link_order=0
export UBSAN_OPTIONS=log_path=$MISHAPS/sanitizer:abort_on_error=1

# No test may find a controller that it did not start, or a job that the tests run in.
setup() {
    cd "$BATS_TEST_TMPDIR" || return
    unset SOURCE_DATE_EPOCH SLURM_JOB_ID SLURM_JOB_NODELIST SLURM_CONF_SERVER SLURM_CLUSTERS SLURM_CLUSTER_NAME
    unset SLURM_HINT "${!SBATCH_@}" "${!SALLOC_@}"
    [[ ${SLURM_CONF:-} == "$BATS_FILE_TMPDIR"/* ]] || export SLURM_CONF=$PWD/no-slurm.conf
}

# A file that must clean up after each test defines clean_up, in place of a teardown of its own.
teardown() {
    local mishaps status=0

    ! declare -F clean_up >/dev/null || clean_up || status=$?
    mishaps=("$MISHAPS"/*)
    [[ -e ${mishaps[0]} ]] || return $status
    cat "${mishaps[@]}"
    rm "${mishaps[@]}"
    return 1
}
readonly -f setup teardown

# watched TROUBLE COMMAND...: an exit status of TROUBLE or more fails the test, wherever the command
# stands. Only "run" may expect TROUBLE itself. 141 is for a pipe whose reader has had enough.
watched() {
    local trouble=$1 status=0
    shift
    "$@" || status=$?
    if ((status >= trouble && status != 141)); then
        [[ $status == "$trouble" && " ${FUNCNAME[*]} " == *' run '* ]] ||
            echo "exit $status from: $*" >>"$MISHAPS/exits"
    fi
    return $status
}

lml() {
    watched 2 "$LML_SLURM" "$@"
}

# With -e, jq 1.6 takes an empty input for true.
jq() {
    local printed

    if [[ $1 == -e ]]; then
        printed=$(watched 2 command jq "$@") && [[ -n $printed ]]
    else
        watched 2 command jq "$@"
    fi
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
    watched 1 python3 "$ROOT/tests/support/lmlcheck.py" "$@"
}

# await COMMAND...: try until COMMAND succeeds. The deadline is for a hang, not for a slow machine.
await() {
    local deadline=$((SECONDS + 180))

    until "$@"; do
        ((SECONDS < deadline)) || { echo "gave up waiting for: $*" && return 1; }
        sleep 0.1
    done
}

need() {
    type -P "$1" >/dev/null && return
    [[ ${CI:-} != true ]] || { echo "$1 is not installed"; return 1; }
    skip "$1 is not installed"
}

# For a test that takes more than a second or so.
slow() {
    [[ ${QUICK:-} != 1 ]] || skip "too slow for check-quick"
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
