#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Hierarchical resources, which Slurm lists as one licence for each layer.
load ../support/common
load ../support/records
load slurm

# can_run SBATCH_OPTION...
can_run() {
    salloc -I5 --no-shell -D / -t 10 "$@"
}

@test "libslurm, text and JSON all give a hierarchical resource as unknown, and the rest whole" {
    need slurmctld
    need_slurm_since 25.05
    MINISLURM_FAST=1 MINISLURM_ODD=0 MINISLURM_NAMES=plain MINISLURM_CONF='Licenses=dft:4' \
        MINISLURM_RESOURCES='
- resource: power
  mode: MODE_1
  layers:
    - { nodes: ["n[000000-000015]"], count: 10 }
    - { nodes: ["n[000016-000031]"], count: 2 }' start_cluster 32 0
    [[ $(scontrol show licenses | grep -c LicenseName=power) == 2 ]]
    can_run -w n000000 -L power:5
    can_run -w n000016 -L power:2
    run -1 can_run -w n000017 -L power:5

    for what in config node job partition reservation licenses; do scontrol -a -d show $what; done >text
    { scontrol show config && for what in node job partition licenses; do scontrol --json -d show $what; done; } >json
    for source in '' --input=text --input=json; do
        echo "from ${source:-libslurm}"
        records 'license total' ${source:+"$source"} | is 'dft|4' 'power|-'
        run -1 grep -i -e licen -e repeated warnings
        for request in 'now dft:4' 'never dft:5' 'unknown power:5'; do
            lml fit --json ${source:+"$source"} -p batch -w n000017 -L "${request#* }" |
                jq -r .fits | is "${request% *}"
        done
    done
}
