#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Records that lack something, or make no sense. What is not known never counts as free.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load ../support/records

# Job 1 holds 4 of n1's 16 CPUs, 1,000 of its 64,000 MiB, and 2 of the 4 licences "dft".
ONE_JOB=$DATA/licence-of-a-job.txt
LAYERS=$DATA/licence-hierarchical.txt

# without KEY OID_PREFIX: the snapshot on standard input, less that key of those objects.
without() {
    sed "/<info oid=\"$2/,/<\/info>/{/key=\"$1\"/d}"
}

# amounts FILE KIND: used, free and unknown.
amounts() {
    lml metrics -q -i "$1" |
        awk -v series="lml_slurm_$2{" 'index($0, series) && /state="(used|free|unknown)"/ { print $NF }' | xargs
}

# fits FILE OPTION...
fits() {
    lml fit -q --json -i "$@" | jq -r .fits
}

@test "a snapshot whose record lacks what every release writes is refused" {
    lml -i "$SAMPLE" -o state.xml
    for snapshot in state.xml "$ROOT"/tests/data/format-{1,2}.xml; do
        for lost in 'node cpus n-' 'node state n-' 'job state j' 'job alloc j'; do
            read -r noun key prefix <<<"$lost"
            without "$key" "$prefix" <"$snapshot" >lost.xml
            refuses "lost.xml:[0-9]+: $noun \".*\": .*damaged: the key \"$key\" is missing" tree -i lost.xml
        done
    done
    sed 's/key="state" value="RUNNING"/key="state" value=""/' state.xml >empty.xml
    refuses 'the key "state" is missing' tree -i empty.xml
}

@test "information that stands twice does not make up for information that is missing" {
    printf 'NodeName=n%d CPUTot=4 State=IDLE\n' 1 2 | lml -i - |
        sed '/<info oid="n-n2"/,/<\/info>/s/n2/n1/' >twice.xml
    refuses 'an object has no information' -i twice.xml
}

@test "the snapshot of the barest input opens" {
    for text in 'SwitchName=s Nodes=n1' 'NodeName=n1 CPUTot=0' 'JobId=1 JobState=RUNNING NodeList=n1'; do
        lml -i - -o state.xml <<<"$text"
        lml -i state.xml | cmp - state.xml
    done
    for text in 'JobId=1 JobState=RUNNING' 'JobId=1 JobState=RUNNING NodeList=elsewhere' \
        'JobId=1 JobState=SUSPENDED NodeList=n1' PartitionName=p 'ReservationName=r StartTime=Unknown' \
        'LicenseName=l Total=1'; do
        printf '%s\n' 'NodeName=n1 CPUTot=4' "$text" | lml -q -i - -o state.xml
        lml -q -i state.xml | cmp - state.xml
    done
}

@test "a waiting job without a state opens, as 1.0.0 and 1.1.0 wrote one for an empty JobState" {
    lml -i "$ONE_JOB" | without state j9 | records 'id state' -i - | is '1|RUNNING' '9|-'
}

@test "use that a snapshot has lost is unknown, and not free" {
    lml -i "$ONE_JOB" -o state.xml
    amounts state.xml cpus | is '4 12 0'
    without alloc_memory j <state.xml >lost.xml
    amounts lost.xml memory_bytes | is "0 0 $((64000 << 20))"
    without memory n- <state.xml >lost.xml
    amounts lost.xml cpus | is '4 0 12'
    without alloc j <state.xml | without nodelist j >lost.xml
    amounts lost.xml cpus | is '0 0 16'
    echo 'NodeName=n1 CPUTot=4 CPUAlloc=1 State=MIXED' | lml -i - | without hidden_cpus n- >lost.xml
    amounts lost.xml cpus | is '0 0 4'
}

@test "a node that is MIXED only by the memory of a suspended job has its CPUs free" {
    echo 'NodeName=n1 CPUTot=4 CPUAlloc=0 RealMemory=900 AllocMem=400 State=MIXED' >in.txt
    amounts in.txt cpus | is '0 4 0'
}

@test "a licence whose use is not told is not free" {
    need jq
    lml -i "$ONE_JOB" -o state.xml
    for licences in dft:2 dft=2; do
        fits state.xml -p low -n 1 --mem=1 -L $licences | is now
    done
    for key in total used; do
        without $key l- <state.xml >lost.xml
        fits lost.xml -p low -n 1 --mem=1 -L dft:2 | is unknown
    done
    sed 's/ Reserved=0//; s/^No reservations.*/ReservationName=r StartTime=Unknown Licenses=dft:1 State=ACTIVE/' "$ONE_JOB" >old.txt
    fits old.txt -p low -n 1 --mem=1 -L dft:1 | is now
    fits old.txt -p low -n 1 --mem=1 -L dft:2 | is unknown
}

# as_json LAYER...: the hierarchical cluster, with these licences in JSON.
as_json() {
    sed '/^LicenseName/,$d' "$LAYERS"
    printf '{"LicenseName": "power", "Used": 0, %s}\n' "$@" | paste -sd , |
        sed 's/.*/\n{"licenses": [&, {"LicenseName": "dft", "Total": 4, "Used": 0, "Nodes": ""}]}/'
}

@test "a hierarchical resource costs no answer but that about itself" {
    slow
    need jq
    { cat "$LAYERS" && echo 'LicenseName=dft Total=4 Used=0 Reserved=0'; } >layers.txt
    sed 's/Total=2 /Total=10 /' layers.txt >equal-layers.txt
    sed '/^LicenseName=power/{N; /Total=2 /{N; d}}' layers.txt >one-layer.txt
    as_json '"Total": 10, "Nodes": "n[1-2]"' >one-layer.json
    as_json '"Total": 10' '"Total": 10' '"Total": 4294967295' >v0.0.43.json
    lml -i layers.txt -o layers.xml
    for input in *layer* v0.0.43.json; do
        echo "$input"
        records 'license total' -i "$input" | is 'dft|4' 'power|-'
        [[ ! -s warnings ]]
        fits "$input" -p p -n 1 -L dft:4 | is now
        fits "$input" -p p -n 1 -L nothing | is never
        for licences in power:5 power:11 power:full_node dft,power; do
            fits "$input" -p p -n 1 -w n3 -L $licences | is unknown
        done
    done
}

# with_record LINE: in.txt is the cluster of one job and this record, and in.xml its snapshot.
with_record() {
    { cat "$ONE_JOB" && printf '\n%s\n' "$1"; } >in.txt
    lml -q -i in.txt -o in.xml
    lml -q -i in.xml | cmp - in.xml
}

# costs_only_its_kind PLURAL: tree gives its usual answer, with one warning.
costs_only_its_kind() {
    lml tree -i "$ONE_JOB" >expected
    for input in in.txt in.xml; do
        lml tree -i $input 2>warnings | cmp - expected
        [[ $(<warnings) =~ ^"lml_slurm: warning: not all $1 can be read: "[^$'\n']+$ ]]
    done
}

@test "a licence that makes no sense is unknown, and the others count" {
    need jq
    for record in 'LicenseName=odd Total=many' $'LicenseName=odd Total=1\nLicenseName=odd Total=2' \
        'LicenseName= Total=1'; do
        with_record "$record"
        costs_only_its_kind licenses
        for input in in.txt in.xml; do
            fits $input -p low -n 1 --mem=1 -L odd | is unknown
            fits $input -j 9 | is later
        done
    done
}

@test "a reservation that makes no sense stops fit and preempt alone" {
    for record in 'ReservationName=r StartTime=Unknown Nodes=n[1-' 'ReservationName=r StartTime=Unknown Duration=01:00:00' \
        $'ReservationName=r StartTime=Unknown Nodes=n1\nReservationName=r StartTime=Unknown Nodes=n2' 'ReservationName= StartTime=Unknown Nodes=n1'; do
        with_record "$record"
        costs_only_its_kind reservations
        for input in in.txt in.xml; do
            refuses 'depends on the reservations, and not all can be read: .*reservation' fit -j 9 -i $input
            refuses 'depends on the reservations' preempt -j 9 -i $input
        done
    done
}

@test "the reservations that can be read are still private" {
    with_record $'ReservationName=odd StartTime=Unknown Nodes=n[1-\nReservationName=secret StartTime=Unknown'
    sed -i '/^ClusterName/a PrivateData = reservations' in.txt
    umask 022
    lml -q -i in.txt -o new.xml
    [[ $(stat -c %a new.xml) == 600 ]]
    touch public.xml
    lml -q -i in.txt -o public.xml
    grep -q '"n-n1"' public.xml
    run -1 grep -w -e secret -e odd public.xml
}

@test "a partition that makes no sense stops only what depends on it" {
    with_record 'PartitionName=odd State=UP Nodes=n[1-'
    costs_only_its_kind partitions
    for input in in.txt in.xml; do
        refuses 'depends on the partitions.*partition "odd"' fit -j 9 -i $input
        refuses 'depends on the partitions' tree -p odd -i $input
        lml tree -p low -i $input | grep -w n1
    done
    run -0 --separate-stderr lml diff "$ONE_JOB" in.xml
    [[ $stderr == *'partitions are not compared'* ]]
    # With its own DefMemPerCPU it may or may not be able to use the memory that is left.
    sed -i 's/Partitions=low,high/Partitions=odd/' in.txt
    amounts in.txt cpus | is '4 0 12'
}

@test "JSON and snapshots are as tolerant, and preempt needs the QOS if it goes by them" {
    echo '{"reservations": [{"name": "r", "node_list": "n[1-"}], "licenses": [{"LicenseName": "l"}]}' >odd.json
    records 'generator listings' -i "$ONE_JOB" -i odd.json | is 'lml_slurm|config,jobs,partitions'
    sed '/<info oid="q-/,/<\/info>/s/key="qos".*/&<data key="grace" value="soon"\/>/' \
        "$ROOT/tests/data/format-1.xml" | sed '/key="preempt_type"/s/value="[^"]*"/value="qos"/' >odd.xml
    lml tree -i odd.xml 2>&1 | grep 'not all qoses can be read: grace of a qos: "soon" is not a number'
    refuses 'depends on the qoses' preempt -N 1 -p "$(records partition -i odd.xml | head -1)" -i odd.xml
}

@test "a job that makes no sense does not stop the commands that need no jobs" {
    sed -E '0,/CPU_IDs=0-63/s//CPU_IDs=0-/' "$SAMPLE" >bad-ids.txt
    { cat "$SAMPLE" && sed -n '/^JobId=4101 /,/^$/p' "$SAMPLE" | sed 's/=RUNNING/=FAILED/'; } >twice.txt
    for input in bad-ids.txt twice.txt; do
        for command in topology 'route -w node[1-40]' 'hops -p gpu'; do
            read -ra words <<<"$command"
            lml "${words[@]}" -i "$SAMPLE" >expected
            lml "${words[@]}" -i $input >got 2>log
            cmp expected got
            grep 'warning: the jobs are left out.*4101' log
        done
        refuses 4101 tree -i $input
        refuses 4101 hops -u frank -i $input
    done
    lml tree -i "$SAMPLE" -t bad-ids.txt >got
    lml tree -i "$SAMPLE" | cmp - got
}

@test "a switch that makes no sense does not matter where -t replaces it" {
    sed '0,/^SwitchName=leaf1 /s//&Foo=1 /' "$SAMPLE" >bad.txt
    refuses Foo tree -i bad.txt
    lml tree -i bad.txt -t "$SAMPLE" >got
    lml tree -i "$SAMPLE" | cmp - got
    refuses Foo tree -i "$SAMPLE" -t bad.txt
}

@test "a job that is cut short does not stop the commands that need no jobs" {
    local key command words
    lml topology -i "$SAMPLE" >t.conf
    for key in Requeue OverSubscribe; do
        { cat t.conf && sed "/^SwitchName=/d; /^JobId=4104 /,\${/ $key=/q}" "$SAMPLE"; } >cut.txt
        for command in 'topology --no-comments' 'route -w node[1-40]' 'hops -w node[1-40]'; do
            read -ra words <<<"$command"
            lml "${words[@]}" -i "$SAMPLE" >expected
            lml "${words[@]}" -i cut.txt >got 2>log
            cmp expected got
            grep 'warning: the jobs are left out.*4104' log
        done
        refuses '4104.*truncated' tree -i cut.txt
    done
}
