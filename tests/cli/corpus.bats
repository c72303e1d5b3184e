#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Files of real sites and of other tools, which are kept outside the project.

load ../support/common
load ../support/records

CORPUS=$SHARED/corpus

# The rows of EXPECTED.tsv that match, with "|" between the columns so that empty ones count.
expected() {
    grep -E "$1" "$CORPUS/EXPECTED.tsv" | tr '\t' '|'
}

census() {
    python3 "$ROOT/tests/support/census.py" "$@"
}

# Switches, those with hosts, hosts, and connected groups of switches.
measure() {
    records 'switch nodelist switches' -i "$1" | census switches
}

@test "every topology has its expected counts, or is refused" {
    need_shared
    count=0
    while IFS='|' read -r file switches leaves hosts components _ kind _ note; do
        echo "$file"
        count=$((count + 1))
        if [[ $note == *'not a tree'* ]]; then
            refuses "$file:[0-9]+: .*cycle" -i "$CORPUS/$file"
        elif [[ $note == 'must be refused' ]]; then
            refuses "$file:[0-9]+: " -i "$CORPUS/$file"
        elif [[ $kind == empty ]]; then
            refuses "$file: no nodes" -i "$CORPUS/$file"
        else
            measure "$CORPUS/$file" | is "$switches $leaves $hosts $components"
            [[ $(grep -c '<object id="n-' records.xml) == "$hosts" && ! -s warnings ]]
            lml -i records.xml | cmp - records.xml
        fi
    done < <(expected '^(topology/|scontrol/topology)')
    ((count >= 26))
}

@test "every listing has its expected records" {
    need_shared
    echo 'NodeName=spare CPUTot=1' >spare.txt # waiting jobs name no node
    count=0
    while IFS='|' read -r file _ _ _ _ number kind _; do
        echo "$file"
        count=$((count + 1))
        if [[ $kind == node ]]; then
            records 'node cpus' -i "$CORPUS/$file" >found
            grep -oE '(NodeName|CPUTot)=[^ ]+' "$CORPUS/$file" | cut -d= -f2 | paste -d'|' - - >listed
        else
            records 'id state' -i "$CORPUS/$file" -i spare.txt >found
            grep -oE '\<(JobId|JobState)=[^ ]+' "$CORPUS/$file" | cut -d= -f2 | paste -d'|' - - >listed
        fi
        [[ $(wc -l <listed) == "$number" ]]
        diff <(sort -u listed) <(sort found)
    done < <(expected '^scontrol/(node|job)')
    ((count >= 10))
}

@test "the odd spellings of topology.conf are read or refused, and never misread" {
    need_shared
    declare -A faults=([badbr]='bad host list' [badchild]=undefined [casechild]=undefined
        [cycle]=cycle [ib2slurm]=cycle [dup]=duplicate [empty]='no nodes' [includeglob]='No such file'
        [nextline]='names no switch' [twoonline]='two switches')
    # Where slurmctld is stricter, or takes "LinkSpeed=3" for a host.
    declare -A ours=([cont-indent]='n01 n02' [emptyv]='n01 n02' [emptyv2]='n01 n02' [bare]='n01 n02'
        [commaspace]='n01 n02' [both]='n01 n02 n03' [level]=n01 [order]=n01 [speed]=n01
        [block]='n01 n02 n03' [suffix]='n01 n02')
    count=0
    while IFS='|' read -r file _ _ report; do
        echo "$file"
        name=${file%.conf} path=$CORPUS/made/grammar/$file count=$((count + 1))
        if [[ -n ${faults[$name]:-} ]]; then
            refuses "$file:([0-9]+:)? .*${faults[$name]}" -i "$path"
        elif [[ -n ${ours[$name]:-} ]]; then
            records node -i "$path" | xargs | is "${ours[$name]}"
        else
            echo "${report// \/ /$'\n'}" >report.txt
            lml -i report.txt -o report.xml
            lml -i "$path" | cmp - report.xml
        fi
    done < <(tail -n +2 "$CORPUS/made/grammar/VERDICTS.tsv" | tr '\t' '|')
    ((count >= 41))
}

@test "the captures of three releases give every running core to the right job" {
    need_shared
    for release in 22.05.8 24.11.5 26.05.5; do
        at=$CORPUS/captures/$release
        lml -i "$at/show_node.txt" -i "$at/show_job_detail.txt" -i "$at/show_partition.txt" \
            -i "$at/show_topology_tree.txt" -o state.xml
        lmlcheck state.xml
        census listed <"$at/show_job_detail.txt" >listed.txt
        (($(wc -l <listed.txt) > 100))
        lmlcheck --nodes state.xml | census shown >shown.txt
        diff listed.txt shown.txt
    done
}

@test "the raw LML of PTP's Slurm adapter is read, plain and gzipped" {
    need_shared
    raw=$SHARED/ptp/perl-raw.xml
    records node -i "$raw" | wc -l | is "$(grep -c 'type="node"' "$raw")"
    records id -i "$raw" | wc -l | is "$(grep -c 'type="job"' "$raw")"
    records 'id owner alloc' -i "$raw" | grep -qx '1|root|ht00016/0-1/'
    lmlcheck records.xml
    gzip <"$raw" | lml -i - | cmp - records.xml
    refuses 'an answer for PTP' -i "$SHARED/ptp/perl-output.xml"
}
