#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# tree --problems, metrics, and the history of diff.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load ../support/records

# node NAME STATE [REASON HOUR]
node() {
    echo "NodeName=$1 CPUTot=2 CPUAlloc=0 State=$2${3:+ Reason=$3 [root@2026-03-10T$4:00:00]}"
}

# sum SERIES_PATTERN: of the metrics in m.prom.
sum() {
    grep -E "^lml_slurm_$1" m.prom | awk '{ total += $NF } END { printf "%.0f\n", total }'
}

# state HOUR NODE_STATE [JOB_STATE]: write HOUR.xml.
state() {
    {
        node n1 "$2" && node n2 IDLE && node n3 "$2"
        echo 'JobId=1 JobState=PENDING'
        [[ -z ${3:-} ]] || echo "JobId=7 JobState=$3 NodeList=n2 NumNodes=1 NumCPUs=1 SubmitTime=2026-03-10T0${4:-1}:00:00"
    } | SOURCE_DATE_EPOCH=$(date -ud "2026-03-10 $1:00" +%s) lml -i - -o "$1.xml"
}

@test "problems are listed by leaf and reason, with a leaf that is mostly down and nodes on none" {
    {
        node n1 DOWN 'Not responding' 11 && node n2 DOWN 'Not responding' 10 && node n3 IDLE
        node n4 IDLE+POWERED_DOWN
        node n5 IDLE+DRAIN fan 09 && node n6 DOWN fan 09 && node n7 IDLE && node n8 IDLE
        printf 'SwitchName=%s\n' 'a Nodes=n[1-4]' 'b Nodes=n[5-7]'
    } >in.txt
    run -1 --separate-stderr lml tree --problems -i in.txt
    tr -s ' ' <<<"$output" | is 'SWITCH NODES STATE SINCE BY REASON' \
        'a n[1-2] down 2026-03-10 10:00:00 root Not responding' \
        'b n5 drained 2026-03-10 09:00:00 root fan' 'b n6 down 2026-03-10 09:00:00 root fan' '' \
        'a has 2 of its 3 nodes down: check the switch, its power and its uplinks.' \
        '1 node is on no switch: n8'
    need jq
    lml tree --problems --json -i in.txt --switch a | jq -c '[.problems[] | [.kind, .switch, .nodes]]' |
        is '[["out_of_service","a","n[1-2]"],["leaf","a","n[1-4]"]]'
}

@test "nodes that are powered down or reserved, and a cluster without switches, are no problem" {
    { node n1 IDLE+POWERED_DOWN && node n2 IDLE+MAINTENANCE+RESERVED && node n3 IDLE; } >in.txt
    run -0 lml tree --problems -i in.txt
    [[ -z $output ]]
    node n4 DOWN >>in.txt
    run -1 lml tree --problems -i in.txt
    [[ ${#lines[@]} == 2 && ${lines[1]} == *n4* ]]
}

@test "faulty cables are problems, and are counted in the metrics" {
    dump=$ROOT/tests/fuzz/cases/fabric/degraded.txt
    run -1 lml links -q -i "$dump"
    links=("${lines[@]}")
    run -1 lml tree --problems -q -i "$dump"
    printf '%s\n' "${lines[@]}" | sed 's/ cable:/:/' | is "${links[@]}"
    lml metrics -q -i "$dump" -o m.prom
    sum faulty_cables | is "${#links[@]}"
    lml metrics -i "$SAMPLE" -o m.prom
    run -1 grep faulty_cables m.prom
}

@test "the metrics add up to the cluster" {
    lml metrics -i "$SAMPLE" -o m.prom
    total() { grep -oE "\b$1=[0-9]+" "$SAMPLE" | awk -F = -v unit="${2:-1}" '{ n += $2 } END { printf "%.0f\n", n * unit }'; }
    sum 'cpus\{' | is "$(total CPUTot)"
    sum 'cpus\{.*"used"' | is "$(total CPUAlloc)"
    sum memory_bytes | is "$(total RealMemory 1048576)"
    sum nodes | is 60
    sum 'gpus.*type="a100",state="stranded"' | is 1
    sum running_jobs | is "$(grep -c JobState=RUNNING "$SAMPLE")"
    grep -Fx 'lml_slurm_nodes{cluster="demo",switch="leaf3",path="spine/leaf3",state="down"} 1' m.prom
    grep -Fx 'lml_slurm_running_jobs{cluster="demo",leaves="4"} 1' m.prom
    run -1 grep 'switch="spine"' m.prom
}

@test "waiting jobs are counted by partition and reason, and no label names a host or a user" {
    # waiting ID PARTITION REASON HOUR
    waiting() {
        echo "JobId=$1 UserId=u${1%% *}(1) JobState=PENDING Reason=$3 Partition=$2${4:+ SubmitTime=2026-03-10T$4:00:00}"
    }
    {
        printf '%s\n' 'Configuration data as of 2026-03-10T12:00:00' 'PrivateData = none' ''
        node n1 IDLE
        waiting 1 p Priority 11 && waiting '2 ArrayJobId=2 ArrayTaskId=1,4-12:2%3' p Priority 09
        waiting 3 p ReqNodeNotAvail,_UnavailableNodes:n1 10 && waiting 4 p ReqNodeNotAvail 11
        waiting 5 p,q None 12 && waiting 6 q uid_6_not_in_group_permitted 08 && waiting 7 q bob
        waiting 8 q Nodes_required_for_job_are_DOWN,_DRAINED_or_reserved 11
        echo 'JobId=9 UserId=u9(1) JobState=CANCELLED Reason=Priority Partition=p'
    } >in.txt
    series() { sed -n "s/^lml_slurm_$1{cluster=\"cluster\",partition=//p" m.prom | tr -d '"}'; }
    for option in -q --anonymize; do
        SOURCE_DATE_EPOCH=$(date -ud "2026-03-10 12:00" +%s) lml metrics $option -i in.txt >m.prom
        series waiting_jobs | is 'p,reason=Priority 7' 'p,reason=ReqNodeNotAvail 2' 'p,q,reason=None 1' \
            'q,reason=other 2' 'q,reason=Resources 1'
        series oldest_waiting_job_age_seconds | is 'p,reason=Priority 10800' \
            'p,reason=ReqNodeNotAvail 7200' 'p,q,reason=None 0' 'q,reason=Resources 3600'
    done

    sed 's/= none/= partitions/' in.txt | lml metrics -i - >m.prom
    series waiting_jobs | cut -d , -f 1 | uniq | is ''
    sum waiting_jobs | is 13
    sed 's/= none/= jobs/' in.txt | lml metrics -i - >m.prom
    sum waiting_jobs | is 13
    sed 's/= none/= jobs/; s/UserId=u[0-9]/UserId=ann/' in.txt | lml metrics -i - >m.prom
    run -1 grep waiting m.prom
    node n1 IDLE | lml metrics -i - >m.prom
    run -1 grep waiting m.prom
}

@test "promtool accepts the metrics, whatever the names, and the alerts" {
    need promtool
    echo 'NodeName=n1 CPUTot=1 State=IDLE AvailableFeatures=a"b\c' >odd.txt
    SOURCE_DATE_EPOCH=1000 lml metrics -i odd.txt --group-by 'feature:*' -o m.prom
    grep -F 'switch="a\"b\\c"' m.prom
    sum snapshot_timestamp_seconds | is 1000
    promtool check metrics <m.prom
    for input in "$SAMPLE" odd.txt; do
        lml metrics -i "$input" -o other.prom
        promtool check metrics <other.prom
    done
    promtool check rules "$ROOT/samples/lml_slurm.rules.yml"
    lml metrics -q -i "$ROOT/tests/fuzz/cases/fabric/degraded.txt" >>m.prom
    grep -oE 'lml_slurm_[a-z_]+' "$ROOT/samples/lml_slurm.rules.yml" >alerted
    while read -r series; do
        grep -q "^# TYPE $series " m.prom
    done <alerted
}

@test "the alert for a leaf fires only where most of it is down" {
    need promtool
    cat >test.yml <<END
rule_files: [$ROOT/samples/lml_slurm.rules.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'lml_slurm_nodes{cluster="c",switch="a",state="down"}', values: 3+0x10 }
      - { series: 'lml_slurm_nodes{cluster="c",switch="a",state="idle"}', values: 2+0x10 }
      - { series: 'lml_slurm_nodes{cluster="c",switch="b",state="down"}', values: 2+0x10 }
      - { series: 'lml_slurm_nodes{cluster="c",switch="b",state="busy"}', values: 2+0x10 }
    alert_rule_test:
      - eval_time: 6m
        alertname: SlurmLeafMostlyDown
        exp_alerts:
          - exp_labels: { cluster: c, switch: a }
            exp_annotations: { summary: Most nodes of a are down. Check the switch. }
END
    promtool test rules test.yml
}

@test "three files are a history, and -w and -j make it one story" {
    state 10 IDLE && state 11 DOWN RUNNING && state 12 DOWN RUNNING && state 13 IDLE
    run -1 lml diff 1?.xml
    printf '%s\n' "${lines[@]}" | is \
        '2026-03-10 11:00:00 node n[1,3] state: IDLE -> DOWN' '2026-03-10 11:00:00 job 7 started: n2' \
        '2026-03-10 13:00:00 node n[1,3] state: DOWN -> IDLE' '2026-03-10 13:00:00 job 7 ended'
    lml diff 1?.xml -w n3 | cut -d ' ' -f 2-4 | is '11:00:00 node n3' '13:00:00 node n3'
    lml diff 1?.xml -w n2 | cut -d ' ' -f 2-4 | is '11:00:00 job 7' '13:00:00 job 7'
    lml diff 1?.xml -j 7 | cut -d ' ' -f 2-4 | is '11:00:00 job 7' '13:00:00 job 7'
    lml diff 1?.xml -j 1
    lml diff 10.xml 11.xml -j 7 | is 'job 7 started: n2'
    need jq
    lml diff 1?.xml -j 7 --json | jq -c '.changes[0] | [.time, .file]' | is '["2026-03-10 11:00:00","11.xml"]'
}

@test "a history refuses what it cannot tell, and warns of files out of order" {
    state 10 IDLE && state 11 DOWN
    refuses 'missing.xml: No such file' diff 10.xml 11.xml missing.xml
    refuses 'unknown host "n9"' diff 10.xml 11.xml -w n9
    refuses 'unknown job "9"' diff 10.xml 11.xml -j 9
    run -1 --separate-stderr lml diff 10.xml 11.xml 10.xml
    [[ $stderr == *'10.xml is older than 11.xml'* ]]
}

@test "--ignore takes lists, and times for all dates" {
    state 10 IDLE RUNNING 1 && state 11 DOWN RUNNING 2
    lml diff 10.xml 11.xml --ignore node.state | is 'job 7 queuedate: 2026-03-10 01:00:00 -> 2026-03-10 02:00:00'
    lml diff 10.xml 11.xml --ignore node.state,times --all
    refuses 'unknown key "time_s"' diff 10.xml 11.xml --ignore jobs,time_s
}

@test "no series is there twice, whatever types, switches and groups are called" {
    printf 'NodeName=%s CPUTot=4 CPUAlloc=0 State=IDLE Gres=%s AvailableFeatures=%s\n' \
        n1 gpu:untyped:1 '(other)' n2 gpu:2 x n3 gpu:1 x >in.txt
    echo 'SwitchName="(no switch)" Nodes=n1' >topology.conf
    for options in '' '-t topology.conf' '--group-by feature:(*'; do
        set -f
        # shellcheck disable=SC2086 # the words are meant to split
        lml metrics -q -i in.txt $options >m.prom
        grep -v '^#' m.prom | sed 's/ [0-9]*$//' | sort | uniq -d >twice
        [[ ! -s twice && $(sum 'gpus.*"free"') == 4 && $(sum 'nodes.*"idle"') == 3 ]]
    done
}

@test "what the input does not tell is not reported as busy, healthy or absent" {
    echo 'SwitchName=a Nodes=n[1-3]' >topology.conf
    lml metrics -i topology.conf >m.prom
    [[ $(sum 'nodes.*"busy"') == 0 && $(sum 'nodes.*"unknown"') == 3 ]]
    refuses 'neither the states of nodes nor a fabric' tree --problems -i topology.conf
    refuses 'does not list the jobs' tree --jobs -i topology.conf

    printf '%s\n' 'Configuration data as of now' 'PrivateData = jobs' \
        'NodeName=n1 CPUTot=2 CPUAlloc=2 State=ALLOCATED' \
        'JobId=7 JobState=RUNNING NodeList=n1 NumNodes=1 NumCPUs=1' >own.txt
    lml metrics -i own.txt >m.prom
    run -1 grep running_jobs m.prom
    sed 's/NumCPUs=1/NumCPUs=2/' own.txt | lml metrics -i - | grep '^lml_slurm_running_jobs'
}
