#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# diff, on the sample and edited copies of it. tests/unit/diff.c makes random changes.
load ../support/common

# edit RECORD SCRIPT: apply a sed script to the records of standard input that start so.
edit() {
    sed "/^$1 /,/^\$/{$2}"
}

# Job 4101 has himem[1-2] to itself.
end_a_job() {
    edit JobId=4101 d | edit 'NodeName=himem[12]' 's/CPUAlloc=64/CPUAlloc=0/; s/AllocMem=[0-9]*/AllocMem=0/; s/=ALLOCATED/=IDLE/; s/AllocTRES=.*/AllocTRES=/'
}

drain_nodes() {
    edit 'NodeName=node3[67]' 's/State=IDLE /State=IDLE+DRAIN /; /ExtSensors/a\   Reason=new fans [root@2026-03-10T14:00:00]
'
}

recable_a_node() {
    sed '/^SwitchName=leaf3 /s/node\[1-10\]/node[2-10]/; /^SwitchName=leaf6 /s/$/,node1/'
}

let_time_pass() {
    sed '1s/T14:30/T14:31/; s/\(RunTime=[0-9-]*:[0-9]*\):00/\1:30/; s/FreeMem=[0-9]*/FreeMem=1/; s/CPULoad=29.81/CPULoad=1.00/; s/ Priority=[0-9]*/ Priority=7/'
}

@test "a listing, its snapshot and their gzipped copies are equal" {
    lml -i "$SAMPLE" -o state.xml
    gzip -k state.xml
    run -0 lml diff "$SAMPLE" state.xml
    [[ -z $output ]]
    run -0 lml diff - state.xml.gz --all <"$SAMPLE"
    [[ -z $output ]]
    [[ $(lml diff --json state.xml state.xml | jq -c .) == '{"changes":[]}' ]]
}

@test "each change is one line, in a fixed order, with like nodes folded" {
    end_a_job <"$SAMPLE" | drain_nodes | recable_a_node | edit JobId=4126 's/=4126/=4200/' >new.txt
    run -1 lml diff "$SAMPLE" new.txt
    diff - <(echo "$output") <<'END'
node himem[1-2] state: ALLOCATED -> IDLE
node node1 moved: leaf3 -> leaf6
node node[36-37] state: IDLE -> IDLE+DRAIN (new fans)
job 4101 ended
job 4126 ended
job 4200 submitted
END
    run -1 lml diff new.txt "$SAMPLE"
    [[ $output == *$'\njob 4101 started: himem[1-2]\n'* ]]
}

@test "one recabled node is one line, though the display indices shift" {
    recable_a_node <"$SAMPLE" >new.txt
    run -1 lml diff "$SAMPLE" new.txt
    [[ $output == 'node node1 moved: leaf3 -> leaf6' ]]
}

@test "nodes and switches come and go" {
    printf 'SwitchName=%s\n' 'a Nodes=n[1-4]' 'b Nodes=n[5-8]' 'top Switches=a,b' >old.conf
    printf 'SwitchName=%s\n' 'a Nodes=n[1-4]' 'c Nodes=n[7-12]' 'top Switches=a,c' >new.conf
    run -1 lml diff old.conf new.conf
    diff - <(echo "$output") <<'END'
node n[5-6] removed
node n[7-8] moved: b -> c
node n[9-12] added: c
switch b removed
switch c added
END
}

@test "what changes with the clock alone needs --all" {
    let_time_pass <"$SAMPLE" >new.txt
    run -0 lml diff "$SAMPLE" new.txt
    [[ -z $output ]]
    run -1 lml diff --all "$SAMPLE" new.txt
    [[ ${lines[0]} == 'cluster time: 2026-03-10 14:30:00 -> '* ]]
    [[ $output == *'node gpu-a100-01 load: 29.81 -> 1.00'* && $output == *'free_memory: '*'priority: '* ]]
    run -0 lml diff --all --ignore time --ignore load --ignore free_memory --ignore priority "$SAMPLE" new.txt
}

@test "--ignore drops a key, a key of one kind, or a kind" {
    end_a_job <"$SAMPLE" | recable_a_node >new.txt
    run -1 lml diff --ignore nodes "$SAMPLE" new.txt
    [[ $output == 'job 4101 ended' ]]
    run -1 lml diff --ignore jobs --ignore node.state "$SAMPLE" new.txt
    [[ $output == 'node node1 moved: leaf3 -> leaf6' ]]
    run -0 lml diff --ignore jobs --ignore state --ignore switch "$SAMPLE" new.txt
    refuses 'unknown key "colour"' diff --ignore colour "$SAMPLE" new.txt
}

@test "--json and -q are for scripts" {
    drain_nodes <"$SAMPLE" >new.txt
    run -1 lml diff --json "$SAMPLE" new.txt
    jq -e '.changes == [{kind: "node", names: ["node36", "node37"], change: "changed", key: "state",
        old: "IDLE", new: "IDLE+DRAIN", reason: "new fans"}]' <<<"$output"
    run -1 lml diff -q "$SAMPLE" new.txt
    [[ -z $output ]]
    run -1 lml diff -o report "$SAMPLE" new.txt
    [[ -z $output && $(<report) == 'node node[36-37] state: '* ]]
}

@test "a job's name cannot break the line or reach the terminal as a control" {
    edit JobId=4102 $'s/JobName=.*/JobName=a\e[2Jb\xff/' <"$SAMPLE" >new.txt
    run -1 lml diff "$SAMPLE" new.txt
    [[ $output == 'job 4102 name: '*$' -> a\xef\xbf\xbd[2Jb\xef\xbf\xbd' ]]
}

@test "trouble is exit 2, never a difference" {
    lml -i "$SAMPLE" -o state.xml
    head -n -1 state.xml >cut.xml
    : >empty
    refuses cut.xml diff state.xml cut.xml
    refuses cut.xml diff -q cut.xml state.xml
    refuses empty diff state.xml empty
    refuses 'missing.*No such file' diff missing state.xml
    refuses 'standard input' diff - -
    refuses 'OLD' diff
    refuses 'no-slurm.conf' diff state.xml
}

@test "in plain diff, one ended job changes only its own lines" {
    lml -i "$SAMPLE" -o old.xml
    end_a_job <"$SAMPLE" | lml -i - -o new.xml
    sed -e '/<info oid="j4101"/,/<\/info>/d; /<row oid="j4101"/,/<\/row>/d; /"j4101"/d' \
        -e '/<info oid="n-himem[12]"/,/<\/info>/s/ALLOCATED/IDLE/' old.xml | diff - new.xml
    run -1 cmp -s old.xml new.xml
}

@test "the recipe for golden tests in doc/diff.md runs" {
    ln -s "$LML_SLURM" lml_slurm
    ln -s "$ROOT/samples" samples
    mkdir build
    # shellcheck disable=SC2016 # the backquotes are Markdown's
    sed -n '/^## Golden/,$p' "$ROOT/doc/diff.md" | sed -n '/^```sh/,/^```/{/^```/!p}' >recipe
    bash -e recipe
    [[ -s build/golden.xml ]]
}
