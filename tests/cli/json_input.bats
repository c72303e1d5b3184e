#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Slurm's JSON. tests/live/json.bats holds it against real controllers.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load ../support/records

NEW=$ROOT/tests/data/json/v0.0.42.json
OLD=$ROOT/tests/data/json/v0.0.39.json
NODE='{"nodes": [{"name": "n1", "state": ["IDLE"], "cpus": 4, "alloc_cpus": 0}]}'

@test "nodes, jobs, partitions, reservations and licences are read from one stream" {
    records 'node state cores load active_features reason_time' -i "$NEW" |
        is 'n1|MIXED+CLOUD+DRAIN|4|-|ib|2026-03-10 10:00:00' 'n2|MIXED|4|1.25|-|-'
    records 'id step state owner wall name' -i "$NEW" |
        is '7|7|RUNNING|1001|-|a &quot;b&quot; \ {[ JobState=FAILED' '8|8_[1-5]|PENDING|-|-|-' '9|9|COMPLETING|-|-|-'
    records 'max_switches mem_per_node gres_per_node' -i "$NEW" | is '1|500|gpu:1'
    records 'oversubscribe max_time' -i "$NEW" | is 'FORCE:2|5400'
    records 'reservation state flags' -i "$NEW" | is 'later|INACTIVE|MAINT,SPEC_NODES'
    records 'license total used' -i "$NEW" | is 'dft|4|1'
    records 'generator hostname time listings' -i "$NEW" |
        is 'lml_slurm|demo|2026-03-10 11:00:00|jobs,partitions,reservations,licenses'
    [[ ! -s warnings ]]
    lml -i records.xml | cmp - records.xml
}

@test "cores become the CPUs that scontrol would show, though the nodes come later" {
    {
        echo 'NodeName=n1 CPUTot=8 Sockets=2 CoresPerSocket=2 ThreadsPerCore=2 State=MIXED Gres=gpu:a100:2'
        echo 'NodeName=n2 CPUTot=4 Sockets=2 CoresPerSocket=2 ThreadsPerCore=1 State=MIXED Gres=gpu:a100:1'
        echo 'JobId=7 JobState=RUNNING NodeList=n[1-2]'
        echo ' Nodes=n1 CPU_IDs=2-5 Mem=3000 GRES=gpu:a100:1(IDX:1)' ' Nodes=n2 CPU_IDs=2-3 Mem=1000 GRES='
    } >text
    records 'alloc alloc_memory' -i text >expected
    grep -F 'n1/2-5/' expected
    records 'alloc alloc_memory' -i "$NEW" | diff -u expected -
}

@test "older versions name only the job's own cores, and have one number for memory" {
    records 'alloc' -i "$OLD" | is 'n1/4-5,8-9/'
    records 'default_mem_per_cpu max_mem_per_node oversubscribe' -i "$OLD" | is '200|9000|EXCLUSIVE'
}

@test "cores that the node has no room for are only counted" {
    sed 's/"cores":3/"cores":2/' "$OLD" | records alloc -i - | is 'n1/x4/'
}

@test "however JSON is saved, it gives the same snapshot" {
    need jq
    sed 's/"name": "a .*FAILED"/"name": "a"/' "$NEW" >plain.json
    lml -i plain.json >expected.xml
    grep -q '"n-n1"' expected.xml
    # shellcheck disable=SC2016 # each recipe is a script
    for recipe in 'jq .' 'jq -c .' 'jq -j -c .' 'jq -C .' 'jq -S --tab .' 'sed "s/$/\r/"' 'tr "\n" "\r"' \
        'printf "\357\273\277"; cat' 'iconv -t UTF-16' gzip 'sed "s/^/    /"' 'LC_ALL=C sed "s/ /\xc2\xa0/g"' \
        'echo "$ curl -i $url"; printf "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n\r\n"; cat' \
        'echo "\`\`\`json"; cat; echo "\`\`\`"'; do
        echo "$recipe"
        sh -c "$recipe" <plain.json | lml -i - 2>warnings | cmp - expected.xml
        [[ ! -s warnings ]]
    done
}

@test "characters and escapes are whole wherever a chunk of the file ends" {
    slow
    name=$(printf 'é\\"€\\\\%.0s' {1..25})
    for id in {1..6000}; do
        printf '{"job_id": %d, "job_state": "PENDING", "name": "%s"}\n' "$id" "$name"
    done | paste -sd , | sed 's/.*/{"jobs": [&]}/' >jobs.json
    echo "$NODE" | records name -i - -i jobs.json | uniq -c | xargs -d '\n' |
        is "   6000 $(printf '&#xE9;&quot;&#x20AC;\\%.0s' {1..25})"
}

@test "a name that is not UTF-8 spoils nothing else" {
    printf '%s{"jobs": [{"job_id": 1, "job_state": "PENDING", "name": "a\377\\nb"}]}' "$NODE" |
        records name -i - | is 'a&#xFFFD; b'
}

@test "text for the settings and switches may stand before and behind JSON" {
    printf 'Configuration data as of now\nClusterName = c\n%s\nSwitchName=s Nodes=n1\n' "$NODE" >mixed
    records 'switch nodelist' -i mixed | is 's|n1'
    records 'node cpus' -i mixed | is 'n1|4'
    records 'generator hostname listings' -i mixed | is 'lml_slurm|c|config'
}

@test "JSON in the text of a job is not taken for a listing" {
    printf 'JobId=1 JobState=RUNNING NodeList=n9\n Comment=x\n%s\n' "$NODE" | records node -i - | is n9
    printf 'JobId=1 JobState=PENDING\n\n%s\n' "$NODE" >in.txt
    refuses 'in.txt:3: JSON below the text of jobs' -i in.txt
}

@test "a failure never looks like an idle cluster" {
    printf '%s\n' "$NODE" '{"jobs": [], "errors": [{"description": "No jobs", "error": "Access denied"}]}' >in.json
    refuses 'in.json:2: Slurm answered with an error: No jobs: Access denied' tree -i in.json
    printf '%s\n' "$NODE" '{"jobs": [], "last_update": {"set": true, "number": 0}, "errors": []}' >in.json
    refuses 'in.json:2: the list of jobs is empty and has no last_update' tree -i in.json
    printf '%s\n' "$NODE" 'Authentication failure' | records 'generator listings' -i - | is 'lml_slurm|-'
    grep 'standard input:2: skipped a line' warnings
    printf '%s\n' "$NODE" '{"jobs": [], "last_update": 1773140400}' | records listings -i - | is jobs
}

@test "JSON that is cut anywhere is refused" {
    head -n 1 "$OLD" | sed 's/}{"meta".*/}/' | tr -d '\n' >whole.json
    lml -i whole.json >/dev/null
    for ((size = 1; size < $(wc -c <whole.json); size += 3)); do
        head -c $size whole.json >cut.json
        refuses 'cut.json:1: .*(truncated|not JSON as Slurm)' -i cut.json
    done
}

@test "what is not JSON is refused, in a member of any depth, used or not" {
    local job='"job_id": 1, "job_state": "RUNNING", "nodes": "n1"'

    for bad in '3 2' $'3\n2' $'3\xc2\xa02' $'3\e[0m2' 'tr ue' '- 1' '[1 2]' '[1}' '{"set":true,}' \
        '{,"set":true}' '{"set":true "number":1}' '1,' '' '"a" "b"' '"\x"' $'\xff'; do
        for document in '{"nodes": [{"name": "n1", "state": "IDLE", "cpus": @}]}' \
            "{\"jobs\": [{$job, \"unused\": @}]}" '{"jobs": [], "meta": @}' \
            "{\"jobs\": [{$job, \"job_resources\": {\"nodes\": {\"count\": @}}}]}"; do
            printf '%s\n' "${document%@*}$bad${document#*@}" | tee in.json
            refuses 'in.json:[12]: not valid JSON' -i in.json
        done
    done
}

@test "a key means the same however it is spelt, and only in its own place" {
    printf '{"\\u006eodes" : [{"name": "n1", "state": "IDLE", "cpus": 4}]}
        {"jobs": [{"job\\u005fid": 1, "job_state": "PENDING", "name": "a\xc2\xa0b",
                   "other": {"allocated_nodes": [1]}}]}' >in.json
    records 'node cpus' -i in.json | is 'n1|4'
    records 'id name' -i in.json | is '1|a&#xA0;b'
}

@test "the limit on a record counts neither its indentation nor the commas in its text" {
    python3 -c 'import sys; print(sys.argv[1] % (" " * (17 << 20), "," * 600000))' \
        '{"nodes": [{"name": "n1",%s"state": "IDLE", "cpus": 4, "comment": "%s"}]}' |
        records 'node cpus' -i - | is 'n1|4'
}

@test "other JSON is refused with the cause and its line" {
    is_refused() {
        printf '%b\n' "$2" >in.json
        refuses "$1" -i in.json
    }
    is_refused 'JSON of sinfo.*scontrol --json show node' '{"sinfo": [{"nodes": {"nodes": ["n1"]}}]}'
    is_refused 'sacct' '{"jobs": [{"job_id": 1, "state": {"current": ["COMPLETED"]}}]}'
    is_refused 'no list of nodes, jobs' '{"pings": []}'
    is_refused 'not JSON as Slurm writes it' '[{"name": "n1"}]'
    is_refused 'straight quotes' '{“nodes”: []}'
    is_refused '"nodes" in the JSON is not a list of records' '{"nodes": ["n1"]}'
    is_refused 'in.json:3: node "n2" lacks its state' '{"nodes": [\n{"name": "n1", "state": "idle", "cpus": 1},\n{"name": "n2"}]}'
    is_refused 'in.json:2: not valid JSON' '{"nodes": [\n{"name": n1}]}'
    is_refused "',' or ']' expected" '{"licenses": [{"LicenseName": "a", "Total": 1} {}]}'
    is_refused 'index is out of range' "$(sed 's/"2":"alloc/"70000":"alloc/' "$OLD")"
    is_refused 'over the limit of 16 MiB or 500000 values' "{\"meta\": [$(printf '{},%.0s' {1..300000}){}]}"
}

@test "fit says what a version leaves out, also from a snapshot" {
    need jq
    lml -i "$NEW" -o state.xml
    lml fit --json -j 8 -i state.xml | jq -r '.fits, .caveats[]' >answer
    grep -x now answer
    grep 'JSON lacks settings of partitions' answer
    sed s/v0.0.42/v0.0.45/ "$NEW" | lml -i - -o state.xml
    lml fit --json -j 8 -i state.xml | jq -r '.fits, .caveats[]' >answer
    grep -x unknown answer
    grep 'does not say whether a job is exclusive' answer
}
