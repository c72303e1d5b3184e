#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The script behind "make setup", on a PATH where the package managers only take notes.

load ../support/common

fake() {
    printf '#!/bin/sh\n%s\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
}

# machine apt|dnf UID MISSING...: those packages are missing until they are installed.
# shellcheck disable=SC2016 # for the fakes' shell
machine() {
    local install='echo "${0##*/} $*" >>log; for p; do sed -i "/^$p\$/d" missing; done'

    mkdir bin
    for tool in cat grep head readlink sed env; do
        ln -s "$(command -v "$tool")" bin
    done
    printf '%s\n' "${@:3}" >missing
    touch log unoffered
    fake id "echo $2"
    fake cc true # it finds slurm.h
    fake sudo 'echo sudo >>log; exec "$@"'
    for tool in install rm update-rc.d; do
        fake "$tool" "echo $tool \"\$*\" >>log"
    done
    if [[ $1 == dnf ]]; then
        fake dnf "$install"
        fake rpm '! grep -qx "$3" missing'
        return
    fi
    fake apt-get "$install"
    fake apt-cache 'grep -qx "$2" unoffered || echo "  Candidate: 1.0"'
    fake dpkg-query 'case $1:$2 in
        -S:/usr/*) echo "libslurm-dev: $2" ;;
        -W:*) grep -qx "$4" missing || echo installed ;;
        esac'
}

# run_setup [VARIABLE=VALUE] ARG...
run_setup() {
    local setting=WITH_IB=1

    [[ $1 != *=* ]] || { setting=$1 && shift; }
    env -i PATH="$PWD/bin" "$setting" "${SETUP:-$ROOT/samples/packaging/setup}" "$@"
}

@test "with nothing missing, nothing is run" {
    machine apt 1000
    run -0 run_setup 'build check lint'
    [[ $output == *'nothing is missing'* && ! -s log ]]
}

@test "it says and installs just what the groups lack, as root without sudo" {
    machine apt 0 libyaml-dev bats shellcheck
    run -0 run_setup 'build check'
    [[ $output == *'to install with apt: libyaml-dev bats' && $(<missing) == shellcheck ]]
    grep -qE '^apt-get .*install( -[-a-z]+)* libyaml-dev bats$' log
    run -1 grep sudo log
}

@test "anyone else goes through sudo, or is told that there is none" {
    machine apt 1000 jq bats
    mv bin/sudo .
    run -2 run_setup check
    [[ $output == *'bats jq'*'no sudo'* && ! -s log ]]
    mv sudo bin
    run -0 run_setup check
    [[ $(grep -B 1 '^apt-get .*install' log | head -n 1) == sudo && ! -s missing ]]
}

@test "a dry run only says" {
    machine apt 0 gcc
    run -0 run_setup --dry-run build
    [[ $output == *': gcc' && ! -s log ]]
}

@test "Slurm's packages are installed where there is no Slurm, and its daemons are disabled" {
    machine apt 0 libslurm-dev slurmctld slurm-client
    run -0 run_setup 'build check'
    [[ ! -s missing && $(grep update-rc.d log) == 'update-rc.d slurmctld disable' ]]
}

@test "a site's own Slurm is kept, whether it is named or on the PATH" {
    machine apt 0 libslurm-dev slurmctld slurm-client munge
    run -0 run_setup SLURM_PREFIX=/opt/slurm 'build check'
    [[ $output == *"keeping this site's Slurm (/opt/slurm)"* && ! -s log ]]
    fake scontrol true
    run -0 run_setup 'build check'
    [[ $output == *"keeping this site's Slurm ("*"/bin/scontrol)"* && ! -s log ]]
}

@test "WITH_IB=0 leaves out InfiniBand" {
    machine apt 0 libibnetdisc-dev ibsim-utils jq
    run -0 run_setup WITH_IB=0 'build check'
    [[ $output == *'with apt: jq' ]]
}

@test "a package that is not on offer fails only the build" {
    machine apt 0 chromium jq libyaml-dev
    printf '%s\n' chromium libyaml-dev >unoffered
    run -0 run_setup check
    [[ $output == *'no repository offers, for check: chromium' ]]
    run -2 run_setup build
    [[ $output == *'no repository offers: libyaml-dev'* ]]
}

@test "dnf gets RHEL's names" {
    machine dnf 0 libyaml-devel libyaml-dev check-devel
    run -0 run_setup 'build check'
    grep -qE '^dnf install .* libyaml-devel check-devel$' log
    [[ $(<missing) == libyaml-dev ]]
}

# Go on with a copy of the script that does not see this machine's slurm.h.
without_slurm_header() {
    export SETUP=$PWD/setup
    sed "s,/usr/\(local/\)\?include/,$PWD/nowhere/,g" "$ROOT/samples/packaging/setup" |
        install /dev/stdin "$SETUP"
    fake cc false
}

@test "on RHEL without slurm-devel, it stops and says where to get it" {
    machine dnf 0 slurm-devel
    without_slurm_header
    fake dnf 'echo "Error: Unable to find a match: slurm-devel" >&2; exit 1'
    run -2 run_setup build
    [[ $output == *'no repository offers: slurm-devel; enable EPEL'*'set SLURM_PREFIX' ]]
}

@test "a site's Slurm without its header is not called complete" {
    machine dnf 0 slurm-devel libyaml-devel
    without_slurm_header
    fake scontrol true
    for _ in with_other_packages_missing and_without; do
        run -2 run_setup build
        [[ $output == *'no slurm.h here; install the slurm-devel package that was built with it'* ]]
        [[ $output != *'nothing is missing'* && $(<missing) == slurm-devel ]]
    done
    run -2 run_setup SLURM_PREFIX=/opt/slurm build
    [[ $output == *'there is no /opt/slurm/include/slurm/slurm.h'* ]]
    install -D /dev/null include/slurm/slurm.h
    run -2 run_setup build
    [[ $output == *"run make with SLURM_PREFIX=$(pwd -P)" ]]
}

# make_with_fakes GOAL
make_with_fakes() {
    PATH=$PWD/bin:$PATH MAKEFLAGS='' make -s -C "$ROOT" BUILD="$PWD/build" "$1"
}

@test "make refuses a jansson before 2.13, and the tests a Python before 3.9" {
    mkdir bin
    for version in 2.9 2.12 2.13; do
        printf '%s\n' 'Name: jansson' 'Description: a stand-in' "Version: $version" >jansson.pc
        PKG_CONFIG_PATH=$PWD${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH} run make_with_fakes "$PWD/build/flags"
        [[ $version == 2.13 || ($status == 2 && $output == "jansson $version is too old"*' 2.13 '*) ]]
    done
    ((status == 0))

    python=$(command -v python3)
    fake python3 "exec $python -c \"import sys; sys.version_info = (3, \$MINOR, 0); \$2\""
    MINOR=8 run -2 make_with_fakes python-version
    [[ $output == 'The tests need Python 3.9 or later'* ]]
    MINOR=9 make_with_fakes python-version
    MINOR=10 make_with_fakes python-version
}

@test "the manual lists every package of the build" {
    awk '/^build / { print $3; print $4 }' "$ROOT/samples/packaging/setup" |
        grep '^[a-zA-Z]' >packages
    grep -qx slurm-devel packages
    run -1 grep -vxFf <(grep -oE '[-a-zA-Z0-9]+' "$ROOT/doc/install.md") packages
}

@test "make tidy fails if clang-tidy is missing, dies or finds an error" {
    tidy_with() {
        printf '#!/bin/sh\n%s\n' "$1" >fake/clang-tidy
        chmod +x fake/clang-tidy
        PATH=$PWD/fake:$PATH MAKEFLAGS='' make -s -C "$ROOT" BUILD="$PWD/build" tidy TIDY=src/util/vec.c
    }
    mkdir fake
    tidy_with 'echo "1 warning generated." >&2'
    run -2 tidy_with 'exit 127'
    run -2 tidy_with "kill -KILL \$\$"
    run -2 tidy_with 'echo "vec.c:1:1: error: bad"'
}
