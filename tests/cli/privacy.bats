#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Saved state of a cluster with PrivateData. tests/live/privacy.bats has several real users.
# shellcheck disable=SC2154,SC2086 # "run" sets stderr; a command's words are meant to split
load ../support/common
load ../support/records

# private KINDS: write the sample with that PrivateData.
private() {
    sed "s/^PrivateData .*/PrivateData = $1/" "$SAMPLE" >private.txt
    umask 022
}

public_file() {
    install -m 644 /dev/null "$1"
}

mode() {
    stat -c %a "$1"
}

@test "a new file that tells of jobs is for its owner alone, and has them all" {
    private jobs
    lml -i private.txt -o state.xml
    for command in "" --anonymize html "tree --long" "tree --jobs --json" "tree -u frank" \
        "tree -j 4104" "tree --gpus --long" "tree -A chem" "hops -A chem" "hops -u frank" "route -j 4104" "fit -j 4125" "preempt -j 4128"; do
        for input in private.txt state.xml; do
            run --separate-stderr lml $command -i $input -o out
            [[ $status -lt 2 && $stderr != *PrivateData* && $(mode out) == 600 ]]
            lml $command -i $input | cmp - out
            rm out
        done
    done
    run -1 lml diff "$SAMPLE" state.xml -o changes
    [[ $(mode changes) == 600 ]]
}

@test "a new file that holds nothing private obeys the umask" {
    private jobs,reservations
    for command in tree "tree --gpus" metrics topology "hops -w node1 --hostfile" route; do
        run -0 lml $command -i private.txt -o out
        [[ -z $output && $(mode out) == 644 ]]
        rm out
    done
    private usage,users,accounts,events
    lml -i private.txt -o state.xml
    [[ $(mode state.xml) == 644 ]]
}

@test "the default ACL of a folder does not open a private file" {
    need setfacl
    private jobs
    mkdir out
    setfacl -d --set u::rw,u:3:r,g::r,o::r out || skip "this file system has no ACLs"
    lml -i private.txt -o out/state.xml
    [[ $(mode out/state.xml) == 600 ]]
}

@test "a file that everybody can read gets no job, and one note says so" {
    private jobs
    for command in "" html "tree --long" "tree --long --json"; do
        public_file out
        run -0 lml $command -i private.txt -o out
        is 'lml_slurm: everybody can read out, so the jobs that PrivateData hides are left out; chmod o-r would keep them' <<<"$output"
        [[ $(mode out) == 644 && -s out ]]
        run -1 grep -wE 'alice|frank|j?(4104|4129)' out
    done
    public_file out
    refuses 'unknown job "4129".*everybody can read out' fit -j 4129 -i private.txt -o out
}

@test "without its jobs, every node is as used and as free as with them" {
    for input in "$SAMPLE" "$DATA/every-key.txt" "$ROOT"/tests/data/format-[12].xml; do
        lml -q -i "$input" | sed '/key="private_data"/d; /key="format"/a <data key="private_data" value="jobs"/>' >private.xml
        public_file public.xml
        lml -i private.xml -o public.xml
        run -1 grep 'oid="j[0-9]' public.xml
        for state in private public; do
            lml tree -q --long --json -i $state.xml | jq 'walk(if type == "object" then del(.jobs, .hidden) else . end)' >$state.json
        done
        diff private.json public.json
        lml -i public.xml -o again.xml
        cmp public.xml again.xml
        [[ $(mode again.xml) == 644 ]]
    done
}

@test "a file that only a group can read stays so, and gets the jobs" {
    private jobs
    install -m 640 /dev/null state.xml
    run -0 lml -i private.txt -o state.xml
    [[ -z $output && $(mode state.xml) == 640 ]]
    lml diff private.txt state.xml
    grep -q frank state.xml
}

@test "reservations, partitions and the states of nodes are kept private in the same way" {
    for case in 'reservations key="reservation" value="course"' 'partitions key="partitions\?"' \
        'nodes fell off the bus\|MIXED\|key="load"'; do
        private "${case%% *}"
        rm -f new.xml
        lml -i private.txt -o new.xml
        [[ $(mode new.xml) == 600 ]]
        grep -q "${case#* }" new.xml
        public_file public.xml
        run -0 lml -i new.xml -o public.xml
        [[ $output == *"so the ${case%% *} that PrivateData hides are left out; "* ]]
        run -1 grep "${case#* }" public.xml
        grep -q frank public.xml
        lmlcheck public.xml
    done
    private jobs,nodes,reservations
    run -0 lml -i private.txt -o public.xml
    [[ $output == *'the jobs, nodes and reservations that'* ]]
    lml tree --json -i public.xml | jq '.switches[0].cpus | .free, .unknown == .total' | is 0 true
}

@test "a snapshot that does not know of the other kinds of PrivateData equals one that does" {
    private jobs,reservations
    lml -i private.txt -o new.xml
    records 'private_data private_state' -i new.xml | is 'jobs|reservations'
    sed '/key="private_state"/d' new.xml >released.xml
    lml diff released.xml new.xml
}

@test "without the config, a new file is no more public than the input with the jobs" {
    umask 022
    sed -n '/^NodeName=/,$p' "$SAMPLE" >listings.txt
    lml -i listings.txt -o open.xml
    chmod 600 listings.txt
    lml -i listings.txt -o closed.xml
    lml html -i - -o closed.html <listings.txt
    gzip <listings.txt | lml -i - -o piped.xml
    [[ $(stat -c %a open.xml closed.xml closed.html piped.xml | xargs) == '644 600 600 600' ]]

    run -0 lml -i listings.txt -o open.xml
    [[ $output == *'jobs and reservations of an input that is closed to others are left out'* ]]
    run -1 grep -w frank open.xml
    lml -i listings.txt >redirected.xml 2>log
    grep 'warning: everybody can read the output' log
}

@test "a filter brings the kind that it goes by into any report" {
    private nodes,partitions
    for command in "hops --state down" "route -p gpu"; do
        lml $command -i private.txt -o out
        [[ $(mode out) == 600 ]]
        rm out
    done
}

@test "a snapshot is not replaced by the public part of itself" {
    private jobs
    lml -i private.txt -o state.xml
    chmod 644 state.xml
    cp state.xml before
    refuses 'would replace the input.*everybody can read state.xml' -i state.xml -o state.xml
    cmp state.xml before
}

@test "a redirection that everybody can read gets a warning" {
    private jobs
    lml -i private.txt >state.xml 2>log
    [[ $(<log) == *'warning: everybody can read the output, with the jobs that'*'umask 077' ]]
    (umask 077 && lml -i private.txt >closed.xml 2>log)
    [[ ! -s log ]]
    cmp state.xml closed.xml
}

@test "the files of a poll keep the jobs, and are closed to others" {
    private jobs
    mkdir dir
    public_file answer.xml
    public_file dir/LML_raw.xml
    lml driver -i private.txt -cachedir dir -cacheinterval 60 /dev/null answer.xml
    [[ "$(mode answer.xml) $(mode dir/LML_raw.xml)" == '600 600' ]]
    grep -q frank answer.xml
    grep -q frank dir/LML_raw.xml
}

@test "without the config, the files of a poll are no more public than its input" {
    umask 022
    sed -n '/^NodeName=/,$p' "$SAMPLE" >listings.txt
    lml driver -i listings.txt -cachedir=open /dev/null open.xml
    [[ $(stat -c %a open.xml open/LML_raw.xml | xargs) == '644 644' ]]

    chmod 600 listings.txt
    lml driver -i listings.txt -cachedir=closed /dev/null closed.xml
    lml driver -rawfile=listings.txt /dev/null raw.xml
    lml driver -i listings.txt --cache closed/LML_raw.xml /dev/null cached.xml
    gzip <listings.txt | lml driver -i - -cachedir=piped /dev/null piped.xml
    stat -c %a {closed,raw,cached,piped}.xml {closed,piped}/LML_raw.xml | uniq | is 600
    grep -q frank closed.xml
    grep -q frank raw.xml
}

@test "raw LML names its cluster, but has no config" {
    umask 022
    install -m 600 "$DATA/raw.xml" raw.xml
    lml -i raw.xml -o new.xml
    [[ $(mode new.xml) == 600 ]]
    records 'listings' -i new.xml | is jobs
    grep -q 'key="hostname"' new.xml
}

@test "the reservations of a closed snapshot are private if its format cannot tell" {
    private reservations
    lml -i private.txt | sed '/key="private_state"/d; /key="format"/s/value="[0-9]*"/value="2"/' >old.xml
    lml -i old.xml -o open.xml
    chmod 600 old.xml
    lml -i old.xml -o closed.xml
    lml -i closed.xml -o again.xml
    [[ $(stat -c %a open.xml closed.xml again.xml | xargs) == '644 600 600' ]]
    run -0 lml -i old.xml -o open.xml
    [[ $output == *'so the reservations of an input that is closed to others are left out'* ]]
    run -1 grep 'key="reservation" value="course"' open.xml
    grep -q frank open.xml
}

@test "private jobs do not tell the use of private nodes" {
    private jobs,nodes
    awk -v RS= -v ORS='\n\n' '!/^NodeName=/' private.txt >no-nodes.txt
    for input in private.txt no-nodes.txt; do
        public_file out
        lml tree --json -i $input -o out
        jq '[.switches[].cpus.used] | add' out | is 0
        lml metrics -i $input -o out
        awk '/state="used"/ { print $NF }' out | uniq | is 0
        run -1 grep running_jobs out
    done
}

@test "tree and metrics show partitions only as groups" {
    private partitions
    lml --group-by partition -i private.txt -o grouped.xml
    for command in tree "tree --long" metrics; do
        run -0 lml $command -i private.txt -o out
        [[ -z $output && $(mode out) == 644 ]]
        run -0 lml $command -i private.txt -o out
        [[ -z $output ]]
        lml $command -i private.txt | cmp - out
        for input in "private.txt --group-by partition" grouped.xml; do
            rm out
            lml $command -i $input -o out
            [[ $(mode out) == 600 ]]
            grep -qw batch out
            chmod 644 out
            lml $command -i $input -o out
            run -1 grep -w batch out
        done
        rm out
    done
}

@test "a list of jobs or problems is refused where privacy would leave it empty" {
    for case in 'jobs --jobs' 'jobs --ends' 'nodes --problems'; do
        private "${case% *}"
        public_file public.xml
        lml -i private.txt -o public.xml
        refuses 'PrivateData keeps the .* out of a public snapshot$' tree ${case#* } -i public.xml
        public_file out
        refuses "everybody can read out, so the ${case% *} that" tree ${case#* } -i private.txt -o out
        [[ $stderr != *scontrol* ]]
    done
}

@test "without the partitions, CPUs that they may strand are unknown, and not free" {
    printf '%s\n' 'Configuration data as of now' 'PrivateData = partitions' '' \
        'NodeName=n1 CPUTot=4 CPUAlloc=1 RealMemory=1000 AllocMem=900 State=MIXED Partitions=p' \
        'NodeName=n2 CPUTot=8 CPUAlloc=0 RealMemory=1000 AllocMem=0 State=IDLE Partitions=p' \
        'PartitionName=p Nodes=n[1-2] State=UP DefMemPerCPU=200' 'SwitchName=s Nodes=n[1-2]' >private.txt
    parts() {
        lml tree --json -i "$1" | jq '.switches[0].cpus | .free, .stranded, .unknown'
    }
    parts private.txt | is 8 3 0
    public_file public.xml
    lml -i private.txt -o public.xml
    parts public.xml | is 8 0 3
}

@test "a page explains a job by no limit and no job that its readers may not see" {
    sed -E '/^JobId=4129 /,/^$/ { s/Reason=Priority/Reason=AssocGrpGRES/; s/ SchedNodeList=\S+// }
            /^ClusterName=demo Account=ml UserName= /,/^ClusterName/ s/( GrpTRES=)\S*/\1gres\/gpu=17(16)/' \
        "$SAMPLE" >limited.txt
    lml html -i limited.txt | grep -E 'ml.* 17 '

    SAMPLE=limited.txt private usage
    public_file public.html
    for file in public.html new.html; do
        run -0 lml html -i private.txt -o $file
        [[ -z $output && $(mode $file) == 644 ]]
    done
    lml html -i private.txt >redirected.html
    grep -P '^j4129\tverdict' public.html
    run -1 grep -E 'ml.* 17 ' public.html new.html redirected.html

    private jobs
    lml html -q -i private.txt -o public.html
    run -1 grep -P '\tverdict\t|frank|^j41' public.html
    lml html -i private.txt -u carol -o carol.html # her job 4129 waits for frank's 4114
    grep -P '^j4129\t' carol.html
    run -1 grep -w 4114 carol.html
    lml html -i "$SAMPLE" -u carol | grep -F 'Job 4114 frees'
}
