#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# diff, on the sample and edited copies of it. tests/unit/diff.c makes random changes.
# shellcheck disable=SC2154 # "run" sets stderr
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
    sed '1s/T14:30/T14:31/; s/\(RunTime=[0-9-]*:[0-9]*\):00/\1:30/; s/FreeMem=[0-9]*/FreeMem=1/; s/CPULoad=29.81/CPULoad=1.00/; s/ Priority=[0-9]* Nice/ Priority=7 Nice/'
}

# keep CONDITION [FILE]: the records, of the sample or a file, that meet an awk condition. "id" is
# that of a job, and 0 for any other record.
keep() {
    awk -v RS= -v ORS='\n\n' '{ id = /^JobId=/ ? substr($1, 7) + 0 : 0 }'" $1" "${2:-$SAMPLE}"
}

# says_unlisted FILE COUNT: against the sample, FILE and its snapshot lack so many jobs, and no line
# says that a job has ended or begun.
says_unlisted() {
    local file
    lml -q -i "$1" -o lacking.xml
    for file in "$1" lacking.xml; do
        run -1 --separate-stderr lml diff "$SAMPLE" "$file"
        echo "$output"
        [[ $(grep -c '^job .* unlisted (' <<<"$output") == "$2" && ${#lines[@]} == "$2" ]]
        run -1 --separate-stderr lml diff "$file" "$SAMPLE"
        echo "$output"
        [[ $(grep -c '^job .* listed (' <<<"$output") == "$2" && ${#lines[@]} == "$2" ]]
    done
}

unfinished_jobs() {
    keep "($1) && id && /JobState=(RUNNING|PENDING|SUSPENDED|CONFIGURING)/" | grep -c ^JobId=
}

without_ended_jobs() {
    keep '!id || /JobState=(RUNNING|PENDING|SUSPENDED|CONFIGURING)/' >whole.txt
    SAMPLE=$PWD/whole.txt
}

@test "a listing, its snapshot and their gzipped copies are equal" {
    lml -i "$SAMPLE" -o state.xml
    lml --limits -i "$SAMPLE" | gzip >state.xml.gz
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

@test "--ignore jobs drops what follows from jobs, and keeps every other change of state" {
    # nodes STATE...
    nodes() {
        local i
        for ((i = 1; i <= $#; i++)); do echo "NodeName=n$i CPUTot=4 CPUAlloc=0 State=${!i}"; done
    }
    nodes IDLE IDLE+PLANNED MIXED+COMPLETING MIXED+DRAIN IDLE+BLOCKED MIXED IDLE IDLE+CLOUD IDLE >old.txt
    nodes MIXED IDLE ALLOCATED IDLE+DRAIN IDLE IDLE+DRAIN DOWN MIXED UNKNOWN >new.txt
    sed -i '/=n1 /s/CPUAlloc=0/CPUAlloc=2 Owner=ann(1)/; /=n4 /s/$/ Reason=fan/' new.txt
    run -1 lml diff old.txt new.txt
    [[ $output == *'n1 state: IDLE -> MIXED'*'n1 hidden_cpus: '* ]]
    run -1 lml diff old.txt new.txt --ignore jobs --all
    diff - <(echo "$output") <<'END'
node n4 reason: - -> fan
node n6 state: MIXED -> IDLE+DRAIN
node n7 state: IDLE -> DOWN
node n8 state: IDLE+CLOUD -> MIXED
node n9 state: IDLE -> UNKNOWN
END
    end_a_job <"$SAMPLE" | sed 's/Total=4 Used=2 Free=2/Total=4 Used=1 Free=3/; s/GrpJobs=N([0-9]*)/GrpJobs=N(99)/' >new.txt
    run -1 lml diff "$SAMPLE" new.txt --all
    [[ $output == *'license dft used: 2 -> 1'*'used_jobs: '* ]]
    lml diff "$SAMPLE" new.txt --all --ignore jobs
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

@test "jobs that a cut or filtered listing lacks have not ended" {
    without_ended_jobs
    for lacked in 'id > 4103' 'id < 4112' 'id != 4104' 'id % 2' 'id'; do
        echo "without $lacked"
        keep "!id || !($lacked)" >cut.txt
        [[ $lacked != id ]] || echo 'No jobs in the system' >>cut.txt
        says_unlisted cut.txt "$(unfinished_jobs "$lacked")"
    done
    run -1 lml diff -q "$SAMPLE" cut.txt
    lml diff --json "$SAMPLE" cut.txt | jq -e '.changes[0] | .change == "unlisted" and .names == ["4101"]'
}

@test "waiting jobs that are cut off with the rest of the file have not ended" {
    keep 'id == 4126 { exit } !/^(Partition|Reservation|Switch|License)Name/' >cut.txt
    run -1 --separate-stderr lml diff "$SAMPLE" cut.txt
    [[ $output == *'job 4127 unlisted (the listing may be incomplete)'* && $output != *ended* ]]
    [[ $output != *moved* && $stderr == *'switches are not compared, as cut.txt does not'* ]]
}

@test "memory that no job explains is a sign of a cut, as a suspended job leaves no other" {
    without_ended_jobs
    sed -i '/^NodeName=node36 /,/^$/{s/AllocMem=0/AllocMem=1000/}' "$SAMPLE"
    keep 'id < 4129' >cut.txt
    says_unlisted cut.txt "$(unfinished_jobs 'id >= 4129')"
}

@test "a job that starts between two calls of scontrol hides no job's end" {
    end_a_job <"$SAMPLE" | edit JobId=4126 d |
        edit NodeName=node36 's/CPUAlloc=0/CPUAlloc=2/; s/State=IDLE/State=MIXED/' >new.txt
    run -1 lml diff "$SAMPLE" new.txt --ignore nodes
    [[ $output == $'job 4101 ended\njob 4126 ended' ]]
}

@test "under PrivateData, only the jobs that the reader can see have ended" {
    without_ended_jobs
    sed -i '/^PrivateData/d; /^ClusterName /a PrivateData = jobs' "$SAMPLE"
    keep '!id || /UserId=alice/' >alice.txt
    says_unlisted alice.txt "$(unfinished_jobs '!/UserId=alice/')"
    own=$(keep 'id && /JobState=RUNNING/ { print id; exit }' alice.txt)
    keep "id != $own" alice.txt >later.txt
    run -1 lml diff alice.txt later.txt --ignore nodes
    [[ $output == "job $own ended" ]]
    end_a_job <"$SAMPLE" | edit JobId=4126 d >operator.txt
    run -1 lml diff "$SAMPLE" operator.txt --ignore nodes
    [[ $output == $'job 4101 ended\njob 4126 ended' ]]
}

@test "nodes and partitions that other records name have not been removed" {
    keep '!/^NodeName=node(2[4-9]|[34][0-9]) /' >cut.txt
    lml -q -i cut.txt -o cut.xml
    for file in cut.txt cut.xml; do
        run -1 --separate-stderr lml diff "$SAMPLE" $file
        [[ $output == 'node node[24-40] unlisted (other records name it)' ]]
    done
    keep '/^(Node|Switch)Name/' >nodes.txt
    keep '!/^NodeName=node9 /' nodes.txt >cut.txt
    run -1 --separate-stderr lml diff cut.txt nodes.txt
    [[ $output == 'node node9 listed (other records name it)' ]]
    keep '!/^PartitionName=urgent/' >cut.txt
    run -1 lml diff "$SAMPLE" cut.txt
    [[ $output == 'partition urgent unlisted (other records name it)' ]]
}

@test "what a side was saved without is no change" {
    grep -v 'CPU_IDs=\|GresUsed=' "$SAMPLE" >without-d.txt
    lml diff "$SAMPLE" without-d.txt
    keep id >jobs.txt
    run -0 --separate-stderr lml diff "$SAMPLE" jobs.txt
    [[ $stderr == *'nodes are not compared, as jobs.txt does not list them'* ]]
    for tasks in 1,3,5,7,9 1,3,...; do
        echo "NodeName=n1 CPUTot=2 State=IDLE" >"$tasks"
        echo "JobId=7 ArrayJobId=7 ArrayTaskId=$tasks JobName=x JobState=PENDING" >>"$tasks"
    done
    lml diff 1,3,5,7,9 1,3,...
}

@test "a key that a snapshot remembers its JSON to lack is no change" {
    lml -i "$SAMPLE" -o whole.xml
    sed '/<info oid="p-/,/<\/info>/{/key="flags"/d}' whole.xml >changed.xml
    run -1 lml diff whole.xml changed.xml
    sed '/key="listings"/a\   <data key="gaps" value="partition_modes"/>' changed.xml >json.xml
    lml diff whole.xml json.xml
}
