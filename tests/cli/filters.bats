#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Filters, groups and host files. What is expected is read off samples/cluster.txt.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load ../support/records

# chosen FILTER...: the nodes, as tree lists them.
chosen() {
    need jq
    lml tree --json -i "$SAMPLE" "$@" | jq -r '[.. | .nodelist? // empty | select(. != "")] | join(" ")'
}

on_terminal() {
    need script
    watched 2 script -qec "stty cols 80; $(printf '%q ' env LC_ALL=C NO_COLOR=1 "$LML_SLURM" "$@")" /dev/null </dev/null |
        tr -d '\r'
}

# Print each box with its nodes.
boxes() {
    need jq
    lml tree --json "$@" | jq -r '.switches[] | "\(.name) \(.nodelist)"'
}

flat_cluster() {
    printf 'NodeName=%s CPUTot=2 State=IDLE AvailableFeatures=%s Partitions=%s\n' \
        r1n1 ib,rack1 a r1n2 rack1 a,b r10n1 rack10 a r2n1-ib rack2 b login ib '(null)' >flat.txt
}

@test "each filter takes a list, and different ones intersect" {
    chosen -p himem,gpu | is 'gpu-a100-[01-12] himem[1-8]'
    chosen -p himem -p gpu --state down,DRAIN | is 'gpu-a100-12'
    chosen --switch 'leaf[3,6]' --state Idle | is 'node[9-10] node[36-37,39-40]'
    chosen --switch spine -w 'node[1-2]' | is 'node[1-2]'
    chosen -u erin,grace | is 'himem[1-6] node[25-26] node[34-35]'
    chosen -j 4101,4113 | is 'himem[1-2] node[25-26]'
    chosen -j 4105 --switch leaf6 | is 'node[33,38]'
    chosen -j 4104 -w 'node[1-18]' | is 'node[17-18]'
}

@test "-A chooses an account's jobs and their nodes, in each command, also by its alias" {
    {
        printf 'NodeName=n%s CPUTot=2 CPUAlloc=1 State=MIXED\n' 1 2 3 4
        printf 'JobId=%s UserId=%s Account=%s JobState=RUNNING NodeList=%s NumNodes=1 NumCPUs=1\n' \
            1 'ann(1)' chem n1 2 'bob(2)' chem n2 3 'ann(1)' bio n3 4 'bob(2)' '(null)' n4
    } >in.txt
    hosts() { lml hops -q -i in.txt --hostfile "$@" | xargs; }
    hosts -A chem | is 'n1 n2'
    hosts -A Bio --account chem,idle | is 'n1 n2 n3'
    hosts -A chem -u ann | is n1
    hosts -A bio --anonymize | is n3
    hosts -A account2 --anonymize | is n3
    lml route -q -i in.txt -A bio --parents | is 'n3 -'
    lml tree -q -i in.txt -A chem --jobs | awk 'NR > 1 { print $1 }' | is 1 2
    lml html -q -i in.txt -A chem --anonymize >page.html
    [[ $(<page.html) == *'id="n-n2"'* && $(<page.html) != *'id="n-n3"'* ]]
    run -1 grep -w chem page.html
    run -0 --separate-stderr lml tree -i in.txt -A idle
    [[ $stderr == *'no node matches the filter' ]]
}

@test "states have sinfo's names, and a node is in the one that sinfo shows" {
    chosen --state drng | is node24
    chosen --state drained | is 'gpu-a100-12 node16'
    chosen --state resv | is 'himem8 node[29-30]'
    chosen --state maint | is himem8
    chosen --state powered_down | is 'node[39-40]'
    busy=$(chosen --state busy)
    [[ $busy == *himem* && $busy != *node24* && $(chosen --state alloc,mix) == "$busy" ]]
}

@test "an unknown name gets a hint, and a filter that matches nothing says so" {
    refuses 'unknown partition "bach"; did you mean "batch"' tree -i "$SAMPLE" -p bach
    refuses 'unknown switch "core"; there are leaf\[1-6\],spine' tree -i "$SAMPLE" --switch core
    refuses 'unknown state "idel"; did you mean "idle"' tree -i "$SAMPLE" --state IDEL
    refuses 'unknown user "alise"; did you mean "alice"' tree -i "$SAMPLE" -u alise
    refuses '--state: the list is empty' tree -i "$SAMPLE" --state ,
    for filter in '-p himem --state down' "-u root" '-j 4101 -u alice'; do
        for report in '' --json --jobs --gpus --long --problems --backfill; do
            # shellcheck disable=SC2086 # lists of words
            run -0 --separate-stderr lml tree -i "$SAMPLE" $filter $report
            [[ $stderr == 'lml_slurm: no node matches the filter' ]]
        done
    done
    run -0 --separate-stderr lml tree -i "$SAMPLE" -w node9 --jobs
    [[ $stderr == *'no running job matches'* ]]
    refuses 'no node matches' hops -i "$SAMPLE" -p himem --state down
    refuses 'no node matches' route -i "$SAMPLE" -p himem --state down
}

@test "the jobs under a switch, and when they end" {
    lml tree -i "$SAMPLE" --switch leaf3 --jobs --ends | tr -s ' ' | is \
        'JOB USER NODES LEAVES FEWEST COMMON END NODELIST' \
        '4105 frank 5 4 1 spine 2026-03-10 20:50:00 node[8,13,27,33,38]' \
        '4102 alice 6 1 1 leaf3 2026-03-11 17:30:00 node[1-6]' '' \
        'All have ended by 2026-03-11 17:30:00, at their time limits.'
    need jq
    sed '/^JobId=4102 /,/^$/s/TimeLimit=[^ ]*/TimeLimit=UNLIMITED/' "$SAMPLE" >unlimited.txt
    lml tree -i unlimited.txt --switch leaf3 --ends --json | jq -c '[.jobs[].end, .all_ended_by]' |
        is '["2026-03-10 20:50:00",null,null]'
    lml tree -i unlimited.txt --switch leaf3 --ends | grep '^No end is known for 1 job'
}

@test "on a terminal, rows that say the same are folded" {
    on_terminal tree -i "$SAMPLE" -w 'node[1-2]' | awk 'NR > 1 && /%/ { print $1 }' | is spine/leaf3
    on_terminal tree -i "$SAMPLE" -w 'node[1,11]' | awk 'NR > 1 && /%/ { print $1 }' | is spine '|-leaf3' '`-leaf4'
    (($(lml tree -i "$SAMPLE" -w 'node[1-2]' | grep -c %) == 2))
}

@test "on a terminal, each node has its load and memory, within 80 columns" {
    {
        echo 'NodeName=n1 CPUTot=8 CPUAlloc=4 CPULoad=0.96 RealMemory=65536 AllocMem=16384 FreeMem=61440 State=MIXED'
        echo 'NodeName=n2 CPUTot=8 CPUAlloc=0 CPULoad=N/A RealMemory=65536 AllocMem=0 FreeMem=N/A State=DOWN'
        echo 'NodeName=n3 CPUTot=8 CPUAlloc=8 CPULoad=12.04 RealMemory=65536 AllocMem=65536 FreeMem=300 State=ALLOCATED'
    } >in.txt
    on_terminal tree -q -i in.txt --long | sed -n '/^NODE /,$p' | tr -s ' ' | is \
        'NODE INDEX SWITCH STATE CPUS LOAD MEMORY OS-FREE JOBS(REASON)' \
        'n1 0 - MIXED 4/8 1.0 16/64G 60G hidden' 'n2 1 - DOWN 0/8 - 0/64G -' \
        'n3 2 - ALLOCATED 8/8 12.0 64/64G 300M hidden'
    lml tree -i in.txt --long | grep '^NODE ' | xargs | is 'NODE INDEX SWITCH STATE CPUS JOBS(REASON)'
    on_terminal tree -i "$SAMPLE" --long | sed -n '/^NODE /,$p' >screen
    (($(wc -L <screen) <= 80))
    grep -E '^gpu-a100-01 .* 29\.8 ' screen
    grep -E '^ +MAINTENANCE' screen
}

@test "--gpus --long names the nodes with stranded GPUs, what has run out, and who took it" {
    # job ID USER NODE CPU_IDS CPUS MIB [GPU_ID]
    job() {
        echo "JobId=$1 UserId=$2(1) Account=lab JobState=RUNNING NodeList=$3 NumNodes=1 NumCPUs=$5" \
            "Nodes=$3 CPU_IDs=$4 Mem=$6 GRES=${7:+gpu:1(IDX:$7)}"
    }
    {
        printf '%s\n' 'Configuration data as of now' 'DefMemPerCPU = 1024' 'SelectTypeParameters = CR_CORE_MEMORY' ''
        printf 'NodeName=%s CPUTot=8 CPUAlloc=%s RealMemory=16384 AllocMem=%s State=%s Gres=gpu:4 GresUsed=gpu:%s\n' \
            g1 8 4096 ALLOCATED 1 g2 2 15872 MIXED 0 g3 8 16384 ALLOCATED 0 g4 1 1024 MIXED 0 g5 8 1024 ALLOCATED+DRAIN 0
        job 1 ann g1 0-1 2 2048 0 && job 2 bob g1 2-7 6 2048
        job 3 ann g2 0 1 512 && job 4 eve g2 1 1 15360
        job 5 ann g3 0 1 1024 && job 6 ann g4 0 1 1024 && job 7 ann g5 0-7 8 1024
    } >in.txt
    LC_ALL=C lml tree -i in.txt --gpus --long | sed '1,/^$/d' | tr -s ' ' | is \
        'NODE/JOB STRANDED OUT-OF CPUS MEMORY GPUS USER ACCOUNT' \
        'g1 3 cpus 8/8 4/16G 1/4' '|-2 6 2G 0 bob lab' '`-1 2 2G 1 ann lab' \
        'g2 4 memory 2/8 16/16G 0/4' '|-4 1 15G 0 eve lab' '`-3 1 512M 0 ann lab' \
        'g3 4 cpus,memory 8/8 16/16G 0/4' '|-hidden 7 15G 0 - -' '`-5 1 1G 0 ann lab'
    lml tree -i in.txt --gpus -w g4 >short
    lml tree -i in.txt --gpus -w g4 --long | cmp - short
    need jq
    lml tree -i in.txt --gpus --long --json -u bob | jq -c '.stranded_nodes[] | del(.jobs[1])' | is \
        '{"node":"g1","stranded":3,"out_of":["cpus"],"jobs":[{"job":"2","user":"bob","account":"lab","cpus":6,"memory":2048,"gpus":0}]}'
    lml tree -i in.txt --gpus --long --json |
        jq -e '([.stranded_nodes[].stranded] | add) == .gpus[0].stranded and .stranded_nodes[2].jobs[0].job == null'
}

@test "--color overrules the pipe, the terminal and NO_COLOR, and changes nothing but colour" {
    red=$'\e[31m'
    lml tree -i "$SAMPLE" >plain
    NO_COLOR=1 TERM=dumb lml tree -i "$SAMPLE" --color=never --color=always >coloured
    grep -F leaf3 coloured | grep -qF "$red"
    sed $'s/\e\\[[0-9;]*m//g' coloured | cmp - plain
    for option in --color --color=auto --color=never; do
        lml tree $option -i "$SAMPLE" | cmp - plain
    done
    lml tree -i "$SAMPLE" --json >plain
    lml tree -i "$SAMPLE" --json --color=always | cmp - plain
    refuses '--color: "red" is not auto, always or never' tree --color=red
    refuses '--color is not an option of "lml_slurm metrics"' metrics --color
    need script
    for when in auto never; do
        watched 2 script -qec "NO_COLOR= TERM=xterm '$LML_SLURM' tree -i '$SAMPLE' --color=$when" /dev/null </dev/null >$when
    done
    [[ $(<auto) == *"$red"* && $(<never) == *leaf3* && $(<never) != *$'\e'* ]]
}

@test "a page has only the chosen nodes and jobs" {
    lml html -i "$SAMPLE" -p himem -o page.html
    grep -o '<div id="n-[^"]*"' page.html | cut -d '"' -f 2 | xargs | is "$(echo n-himem{1..8})"
    grep -o '<tr id="j[0-9]*"' page.html | cut -d '"' -f 2 | sort | xargs | is 'j4101 j4106 j4112 j4124'
    lml html -i "$SAMPLE" -p himem --state down | grep -q '</html>'
}

@test "a host file has the hosts in switch order" {
    printf 'SwitchName=%s\n' 'a Nodes=n[1,3]' 'b Nodes=n[2,4]' >in.txt
    lml hops -i in.txt --hostfile | is n1 n3 n2 n4
    SLURM_JOB_NODELIST='n[2-3]' lml hops -i in.txt --hostfile --per-node 2 | is n3 n3 n2 n2
    need jq
    lml hops -i in.txt --hostfile --json | jq -c .hosts | is '["n1","n3","n2","n4"]'
    refuses '--per-node goes with --hostfile' hops -i in.txt --per-node 2
    refuses '--hostfile and --pairs' hops -i in.txt --hostfile --pairs
}

@test "nodes are grouped by name, feature or partition" {
    flat_cluster
    boxes -i flat.txt --group-by name | is 'login login' 'r1n r1n[1-2]' 'r2n-ib r2n1-ib' 'r10n r10n1'
    boxes -i flat.txt --group-by 'name:^(r[0-9]{1,2})n' | is 'r1 r1n[1-2]' 'r2 r2n1-ib' 'r10 r10n1' '(other) login'
    boxes -i flat.txt --group-by 'feature:rack*' | is 'rack1 r1n[1-2]' 'rack2 r2n1-ib' 'rack10 r10n1' '(other) login'
    boxes -i flat.txt --group-by partition | is 'a r1n1,r10n1' 'a,b r1n2' 'b r2n1-ib' '(other) login'
    for bad in rack name: 'name:(' 'name:(a)\1' 'name:(a{9}){9}' 'name:a{999}'; do
        refuses '--group-by: "' tree -i flat.txt --group-by "$bad"
    done
}

@test "a snapshot remembers its groups, and PTP and the page show them" {
    flat_cluster
    lml -i flat.txt --group-by 'feature:rack*' -o state.xml
    lml -i state.xml | cmp - state.xml
    lml diff flat.txt state.xml
    boxes -i state.xml | grep -x 'rack2 r2n1-ib'
    lml -i flat.txt -o ungrouped.xml
    lml -i state.xml --group-by switch | cmp - ungrouped.xml
    lml html -i state.xml | grep '<b>rack10</b>'

    HOME=$PWD lml hook install -i flat.txt --group-by 'feature:rack*'
    grep -F 'group-by=feature:rack*' .eclipsesettings/rms/LML_SLURM/da_check_info_LML.pl
    lml driver -i flat.txt --group-by 'feature:rack*' <<<'<layout/>' >answer.xml
    lmlcheck answer.xml
    lmlcheck --nodes answer.xml | awk -F '  ' '{ print $2 }' |
        is rack1/r1n1 rack1/r1n2 rack2/r2n1-ib rack10/r10n1 '(other)/login'
}

@test "groups are never taken for switches" {
    lml -i "$SAMPLE" -o plain.xml
    lml -i "$SAMPLE" --group-by partition -o grouped.xml
    for command in 'hops --json' topology route 'fit --room -p batch -N 2 --switches=1' 'tree --jobs'; do
        # shellcheck disable=SC2086 # a list of words
        lml $command -i plain.xml >expected
        [[ -s expected ]]
        # shellcheck disable=SC2086
        lml $command -i grouped.xml | cmp - expected
    done
}

@test "only on a terminal, and without switches, tree mentions --group-by" {
    flat_cluster
    on_terminal tree -i flat.txt | grep -e --group-by
    {
        lml tree -i flat.txt
        on_terminal tree -i flat.txt --group-by name
        on_terminal tree -i "$SAMPLE"
    } >shown
    [[ $(grep -c ' USAGE ' shown) == 3 && $(<shown) != *--group-by* ]]
}

@test "the recipes run" {
    # shellcheck disable=SC2016 # the backquotes are Markdown's
    sed -n '/^```sh$/,/^```$/s/^lml_slurm //p' "$ROOT/doc/recipes.md" >recipes
    (($(wc -l <recipes) > 10))
    while read -r recipe; do
        echo "$recipe"
        eval "lml -i \"\$SAMPLE\" $recipe" </dev/null >printed || (($? == 1))
        [[ -s printed || $recipe == *'-o '* ]]
    done <recipes
}
