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
    env -i PATH="$PWD/bin" "$setting" "$ROOT/samples/packaging/setup" "$@"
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

@test "the manual lists every package" {
    sed -n '/^build /,/^END/p' "$ROOT/samples/packaging/setup" | awk '{ print $3; print $4 }' |
        grep '^[a-zA-Z]' >packages
    grep -qx slurm-devel packages
    run -1 grep -vxFf <(grep -oE '[-a-zA-Z0-9]+' "$ROOT/doc/install.md") packages
}
