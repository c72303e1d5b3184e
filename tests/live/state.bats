#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What we read from a healthy controller. No test here changes the cluster.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load slurm

setup_file() {
    MINISLURM_WIDE=48 MINISLURM_CONF=SlurmctldParameters=enable_configless start_cluster 64 60
    export STATE=$BATS_FILE_TMPDIR/state.xml
    lml -o "$STATE"
}

# info OID KEY
info() {
    xmllint --xpath "string(//info[@oid='$1']/data[@key='$2']/@value)" "$STATE"
}

# job_info NAME KEY
job_info() {
    info "j$(squeue -ah -t all -n "$1" -o %A | head -n 1)" "$2"
}

# Run a command where the machine's own Slurm, munge and name servers are out of sight.
without_site() {
    [[ -z ${SLURM_PREFIX:-} ]] || skip "cannot hide the slurm.conf of SLURM_PREFIX"
    unshare --mount --net true || skip "cannot make a namespace"
    # shellcheck disable=SC2016 # for the inner shell
    run --separate-stderr env -u SLURM_CONF unshare --mount --propagation private "${@:2}" sh -ec '
        mount --bind /dev/null /etc/resolv.conf
        for dir in /run /etc/slurm /etc/slurm-llnl; do
            [ ! -d $dir ] || mount -t tmpfs none $dir
        done
        mkdir /run/munge
        ln -s "$CLUSTER/munge.sock" /run/munge/munge.socket.2
        '"$1"
}

@test "every running job's CPUs and GPUs are those that scontrol shows" {
    run --separate-stderr -0 lml -o state.xml
    [[ -z $output$stderr ]]
    run -0 holdings_agree state.xml
    [[ $output =~ \ [1-9][0-9]+\ numbered\ GPUs ]]
}

@test "an ordinary user gets the same" {
    need_root
    as_user "$CLUSTER/lml_slurm" >state.xml 2>log
    [[ ! -s log ]]
    holdings_agree state.xml
    lml diff "$STATE" state.xml
}

@test "PTP can show it" {
    run -0 lmlcheck "$STATE"
    [[ $output == "ok: 64 nodes" ]]
}

# The lone spine is left out.
@test "nodes are in natural order under the controller's switches" {
    diff <(places "$STATE") <(
        printf 'leaf3/%s\n' fat000{56..63} gpu-a-000{48..55}
        printf 'leaf2/%s\n' ht000{32..47}
        printf 'leaf0/%s\n' node{1..16}
        printf 'leaf1/%s\n' node{17..32}
    )
}

@test "nodes have their hardware, state flags and reasons" {
    [[ $(info n-ht00032 cpus)/$(info n-ht00032 threads) == 32/2 ]]
    [[ $(info n-gpu-a-00048 gpus)/$(info n-gpu-a-00048 memory) == 4/256000 ]]
    [[ $(info n-node5 state)/$(info n-node5 reason) == 'MIXED+DRAIN/fan <2> & more' ]]
    [[ $(info n-node7 state) == DOWN* && $(info n-node7 reason_user) == "$(id -un)" ]]
    [[ $(info n-node11 state) == *MAINT* ]]
    [[ $(info n-node9 partitions) == *secret* ]]
}

@test "jobs of every kind are there, under squeue's names" {
    diff <(squeue -ahr -t all -o %A | sort -u) \
        <(sed -n 's/.*<data key="id" value="\(.*\)".*/\1/p' "$STATE" | sort)
    for name in array het het_pending; do
        [[ $(job_info $name step) == "$(squeue -h -n $name -o %i | head -n 1)" ]]
    done
    [[ $(job_info 'two words JobState=FAILED' state) == RUNNING ]]
    [[ $(job_info suspended state)/$(job_info suspended nodelist) == SUSPENDED/node15 ]]
    [[ $(job_info held reason) == JobHeldUser ]]
    [[ $(job_info whole wall) == 172800 && -z $(job_info forever wall) ]]
}

@test "the live state equals scontrol's saved text" {
    listings >saved.txt
    lml -o state.xml
    grep -q 'type="job"' state.xml
    run -0 --separate-stderr lml diff saved.txt state.xml
    [[ -z $stderr ]]
}

@test "diff with one file compares it with the live cluster" {
    lml diff "$STATE"
    listings | sed '/^NodeName=node1 /,/^$/s/ State=[A-Z]*/ State=DOWN/' >old.txt
    run -1 lml diff old.txt -w node1
    [[ $output == "node node1 state: DOWN -> $(sinfo -h -n node1 -p batch -o %T | tr '[:lower:]' '[:upper:]')" ]]
}

@test "inside a job, a host that the controller lacks is an error" {
    SLURM_JOB_NODELIST=stranger refuses 'SLURM_JOB_NODELIST: unknown host "stranger"' hops
}

@test "a live snapshot reproduces itself" {
    lml -i "$STATE" | cmp - "$STATE"
}

@test "LML_SLURM_CPUS=scontrol places the same CPUs" {
    LML_SLURM_CPUS=scontrol run --separate-stderr -0 lml -o state.xml
    [[ -z $stderr ]]
    holdings_agree state.xml
}

@test "a private record that does not add up, or crashes, falls back to scontrol and says so once" {
    inject_faults
    for how in count pointer; do
        FAULT_JOBS=$how run --separate-stderr -0 lml -o state.xml
        [[ $stderr == *"; taking the CPUs of jobs from scontrol" && $stderr != *$'\n'* ]]
        holdings_agree state.xml
    done
}

@test "the user's settings for Slurm's tools change nothing" {
    LML_SLURM_CPUS=scontrol SLURM_TIME_FORMAT=relative SLURM_TOPO_LEN=4 SLURM_BITSTR_LEN=4 \
        SLURM_JSON=1 SCONTROL_FUTURE=1 SLURM_DEBUG_FLAGS=Network \
        run --separate-stderr -0 lml -o state.xml
    [[ -z $stderr && -s state.xml ]]
    lml diff "$STATE" state.xml
}

@test "a command that needs no list of all jobs asks for none, and answers as from the whole state" {
    lml -o whole.xml
    mapfile -t ids < <(squeue -hr -t R,S -n het,whole,suspended -o '%i %A %F' | xargs -n 1 | sort -u)
    wide=$(squeue -h -t R -S -D -o %A | head -n 1)
    array=$(squeue -h -n array -o %F)
    before=$(job_list_count)
    for words in tree 'tree --json' 'tree --gpus' 'tree --gpus --json' 'tree --problems' 'tree --state mix,idle' \
        'tree -p batch --group-by partition' topology 'topology --json' hops 'hops --state drain' 'route -p batch' \
        "tree -j $wide" "tree -j $wide --json" "route -j $wide" "hops --hostfile -j ${ids[0]},${ids[1]},${ids[2]}"; do
        # shellcheck disable=SC2086 # a list of words
        same_as_whole_state $words
    done
    [[ ${ids[*]} == *+1* ]]
    for id in "${ids[@]}"; do
        same_as_whole_state hops -j "$id"
    done
    SLURM_JOB_ID=$wide same_as_whole_state hops --hostfile
    SLURM_JOB_ID=$wide same_as_whole_state route
    refuses 'job .*_3 is PENDING' hops -j "${array}_3"
    refuses 'unknown job "999999"' hops -j 999999
    [[ $(job_list_count) == "$before" ]]
    for words in "hops -u $(id -un)" 'tree --jobs' 'tree --problems --anonymize'; do
        # shellcheck disable=SC2086
        lml $words >/dev/null || (($? == 1))
    done
    [[ $(job_list_count) == $((before + 3)) ]]
}

@test "a poll is a handful of RPCs" {
    before=$(rpc_count)
    lml >/dev/null
    count=$(($(rpc_count) - before))
    echo "$count RPCs"
    ((count >= 5 && count <= 7))
    before=$(rpc_count)
    lml driver <<<'<layout/>' >/dev/null
    (($(rpc_count) - before == count - 2)) # PTP shows neither reservations nor licences
}

@test "20 polls at once against a cache that is being replaced are whole and make one RPC each" {
    sed 's/value="fan &lt;2&gt; /value="pump /' "$STATE" >other.xml
    lml -i "$STATE" -o cache.xml
    chmod 644 cache.xml
    chmod 644 other.xml
    lml driver --cache cache.xml <<<'<layout/>' >first.xml
    lml driver --cache other.xml <<<'<layout/>' >second.xml
    lmlcheck first.xml
    run -1 cmp first.xml second.xml

    before=$(rpc_count)
    until [[ -e over ]]; do
        lml -i other.xml -o cache.xml
        lml -i "$STATE" -o cache.xml
    done 3>&- &
    replacer=$! polls=() failures=0
    for poll in {1..20}; do
        lml driver --cache cache.xml --pause 0 <<<'<layout/>' >"answer$poll" 2>>log 3>&- &
        polls+=($!)
    done
    for pid in "${polls[@]}"; do
        wait "$pid" || ((++failures))
    done
    touch over
    wait "$replacer"

    cat log
    [[ $failures == 0 && ! -s log && $(rpc_count) == $((before + 20)) ]]
    sed -i -E 's/a cache that is [0-9]+ s old/a cache/' answer* first.xml second.xml
    for poll in {1..20}; do
        cmp -s "answer$poll" first.xml || cmp "answer$poll" second.xml
    done
}

@test "with a stale cache the driver asks the controller" {
    install -m 644 "$STATE" cache.xml
    touch -d '1 hour ago' cache.xml
    before=$(rpc_count)
    lml driver --cache cache.xml <<<'<layout/>' >answer.xml 2>log
    (($(rpc_count) > before))
    grep stale log
    lmlcheck answer.xml
    holdings_agree answer.xml
}

@test "a configless client gets the same state" {
    SLURM_CONF_SERVER=127.0.0.1:$(sed -n 's/^SlurmctldPort=//p' "$SLURM_CONF")
    export SLURM_CONF_SERVER
    without_site "'$LML_SLURM' -o state.xml"
    [[ $status == 0 && -z $stderr && -s state.xml ]]
    lml diff "$STATE" state.xml
}

@test "with no Slurm on the machine, the message points to -i" {
    without_site "'$LML_SLURM'" --net
    [[ $status == 2 && -z $output && $stderr == "lml_slurm: no Slurm here"*"use -i FILE" ]]
}

@test "the output of sinfo and squeue is refused by name, with and without a header" {
    for options in '' -l -N '-N --long' -s -R -lR '-o %all' '-o %n,%C' '-O nodehost,gres' -h -hl -hN \
        -hNl -hs; do
        # shellcheck disable=SC2086 # the words are meant to split
        sinfo $options >saved.txt
        refuses 'saved.txt:[12]: this is the output of sinfo.*"scontrol -d show node"' -i saved.txt
    done
    for options in '' -l --long --start -s '-o %all' '-o %T|%i' '-O jobid,state' -h -hl; do
        # shellcheck disable=SC2086
        squeue $options >saved.txt
        refuses 'saved.txt:[12]: this is the output of squeue.*"scontrol -d show job"' -i saved.txt
    done
}
