#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What users' scripts rely on: whatever release 1.0.0 did still works, and doc/format.md is true.
#
# tests/data/release-1.0.0 holds that release's sample and answers. Never generate them anew. Where
# 1.0.0 was wrong, edit just those lines, and end their command with a "# comment" that says why.

load ../support/common

RELEASE=$ROOT/tests/data/release-1.0.0

lml_slurm() {
    lml "$@"
}

# The files that the commands of the transcripts read.
make_inputs() {
    cp "$RELEASE/cluster.txt" "$ROOT/tests/data/format-1.xml" .
    sed -f "$RELEASE/changes.sed" cluster.txt >changed.txt
    grep '^SwitchName=leaf' cluster.txt >islands.conf
}

# replay TRANSCRIPT FILTER: print each "$ COMMAND" line of it, then the command's output through
# FILTER, and its exit status unless that is 0.
replay() {
    local command status
    sed -n 's/^\$ //p' "$1" | while IFS= read -r command; do
        echo "\$ $command"
        status=0
        (set -o pipefail && eval "$command" </dev/null | "$2") || status=$?
        ((status == 0)) || echo "[exit $status]"
    done
}

# Print "PATH TYPE" once for all the values of a JSON document that have that path and type.
json_paths() {
    jq -r 'paths as $path
        | ($path | map(if type == "number" then "[]" else "." + . end) | join(""))
            + " " + (getpath($path) | type)' | LC_ALL=C sort -u
}

# Copy a transcript of json_paths, less the paths that the same command does not have in $1.
without_new_paths() {
    awk '/^\$ / { command = $0 }
        NR == FNR { released[command, $1]; next }
        (command, $1) in released || /^\[exit/' "$1" -
}

# takes WORD...: the command line passes all checks, and gets as far as its input "missing".
takes() {
    local said
    said=$("$LML_SLURM" "$@" 2>&1 </dev/null) && return
    [[ $said == 'lml_slurm: missing: No such file or directory' ]] && return
    echo "lml_slurm $*: $said"
    return 1
}

# Print "ID KEY" for the table of doc/format.md. An id loses its upper-case placeholder, and what
# stands in parentheses is no key.
documented_keys() {
    sed -n '/^| Id | Keys |$/,/^$/p' "$ROOT/doc/format.md" | sed 's/([^)]*)//g' |
        awk -F '|' '{
            id = $2
            sub(/,.*/, "", id)
            gsub(/[^a-z-]/, "", id)
            count = split($3, parts, "`")
            for (i = 2; i < count; i += 2)
                print id, parts[i]
        }'
}

# Print "ID KEY" for the snapshots on standard input. An id loses the name of its object.
written_keys() {
    awk -F '"' '/<info / { id = $2 } /<data key=/ { print id, $2 }' |
        sed -E 's/^([a-z]+-?)[^ ]*/\1/'
}

@test "in a pipe, the reports of release 1.0.0 are the same bytes" {
    need jq
    make_inputs
    LC_ALL=C.UTF-8 replay "$RELEASE/reports.txt" cat >today.txt
    grep -q '^SWITCH' today.txt
    diff -u -F '^\$ ' "$RELEASE/reports.txt" today.txt
}

@test "the JSON of release 1.0.0 has lost no key, and no key has changed its type" {
    need jq
    make_inputs
    replay "$RELEASE/json-keys.txt" json_paths >all.txt
    without_new_paths "$RELEASE/json-keys.txt" <all.txt >today.txt
    grep -qx '.switches array' today.txt
    diff -u -F '^\$ ' "$RELEASE/json-keys.txt" today.txt
}

@test "each command takes all the options that it took in release 1.0.0" {
    slow
    export HOME=$PWD
    tried=0
    while read -r kind list; do
        IFS=, read -ra items <<<"$list"
        if [[ $kind == commands: ]]; then
            commands=("${items[@]}")
        elif [[ $kind == options: ]]; then
            for command in "${commands[@]}"; do
                for option in "${items[@]}"; do
                    # shellcheck disable=SC2086 # lists of words
                    takes $command $option
                    ((++tried))
                done
            done
        fi
    done <"$RELEASE/options.txt"
    ((tried > 0))
    run -1 takes tree --no-such-option
}

# A new key needs an input here that makes it appear.
@test "doc/format.md lists exactly the keys that are written, for each kind of object" {
    {
        lml -q -i "$ROOT/tests/data/format-1.xml" --switch-order name --group-by name
        lml -q -i "$ROOT/tests/data/fabric/plain.full.txt"
        lml -q -i "$ROOT/tests/data/input/topology.yaml"
        lml -q -i "$ROOT/tests/data/fabric/b2b.net"
        sed 's/^PrivateData .*/PrivateData = jobs,nodes/' "$SAMPLE" | lml -q -i -
        lml -q -i "$ROOT/tests/data/json/v0.0.42.json"
        lml -q -i "$ROOT/tests/data/input/every-key.txt"
        lml -q -i "$ROOT/tests/data/format-3.limits.xml"
        sed '/<info oid="ql-/a <data key="unmodelled" value="Flags=Relative"/>' \
            "$ROOT/tests/data/format-3.limits.xml" | lml -q -i -
        lml -q --limits -i "$SAMPLE" -i "$ROOT/tests/data/input/assoc_mgr.txt"
        sed 's/^DefMemPerCPU/DefMemPerNode/; s/^MaxMemPerNode/MaxMemPerCPU/' \
            "$ROOT/tests/data/input/every-key.txt" | lml -q -i -
    } >snapshots.xml
    written_keys <snapshots.xml | sort -u >written
    documented_keys | sort >documented
    grep -qx 'n- state' written
    diff -u documented written
}
