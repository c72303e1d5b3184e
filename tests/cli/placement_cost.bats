#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Beyond a budget, the work of fit and preempt stays in step with the size of the cluster. The work
# is counted in instructions, which do not depend on the machine's load.

load ../support/common

# cluster NODES TRAIT...: write ./cluster.txt.
cluster() {
    python3 "$ROOT/tests/support/genhard.py" "$@" >cluster.txt
}

# instructions FILE ARG...: print those of a command, and leave its JSON in ./answer.json.
instructions() {
    valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file=counts --log-file=valgrind.log \
        ./stripped "${@:2}" -i "$1" --json >answer.json || (($? == 1)) || return
    sed -n 's/^summary: //p' counts
}

# costs_at_most TIMES ARG...: on ./cluster.txt, as a multiple of reading a cluster of 1,000 nodes.
costs_at_most() {
    local times=$1 reading=$BATS_FILE_TMPDIR/reading asking
    shift
    need valgrind
    need_no_sanitizer
    objcopy --strip-debug "$LML_SLURM" stripped # valgrind cannot read every compiler's symbols
    if [[ ! -s $reading ]]; then
        python3 "$ROOT/tests/support/genhard.py" 1000 >plain.txt
        instructions plain.txt hops -w node1 >"$reading"
    fi
    asking=$(instructions cluster.txt "$@")
    echo "$asking instructions; reading takes $(<"$reading")"
    ((asking > 0 && asking <= times * $(<"$reading")))
}

answer() {
    jq -c "$1" answer.json
}

# joined SEPARATOR FORMAT FIRST LAST
joined() {
    seq -s "$1" -f "$2" "$3" "$4"
}

# first_row_makes_room OPTION...: with the victims gone, fit accepts the job on the row's nodes.
first_row_makes_room() {
    local victims
    victims=$(jq -r '.options[0].victims | join("|")' answer.json)
    sed -E -e "/^JobId=($victims) /,/^$/d" -e 's/CPUAlloc=[0-9]+ //' \
        -e 's/State=(ALLOCATED|MIXED) /State=IDLE /' cluster.txt >emptied.txt
    run -1 lml fit --room -i cluster.txt "$@" -w "$(jq -r '.options[0].nodes' answer.json)"
    run -0 lml fit --room -i emptied.txt "$@" -w "$(jq -r '.options[0].nodes' answer.json)"
}

@test "preempt keeps to its budget with many alternatives in a constraint" {
    job=(-p high -N 120 --exclusive -C "[$(joined '|' f%g 0 15)]")
    cluster 1000
    costs_at_most 4 preempt --budget 1 "${job[@]}"
    [[ $(answer '.options | map([.switch, .proven])') == '[["spine0",false],["core",false]]' ]]
    first_row_makes_room "${job[@]}"
}

@test "preempt keeps to its budget with many counts in a constraint" {
    job=(-p high -N 700 --exclusive -C "[$(joined '&' 'r%g*15' 0 39)]")
    cluster 1000
    costs_at_most 4 preempt --budget 1 "${job[@]}"
    [[ $(answer '.options | map([.switch, .proven])') == '[["core",false]]' ]]
    first_row_makes_room "${job[@]}"
}

@test "preempt counts the search through combinations of leaves against its budget" {
    job=(-p high -N 60 --exclusive --switches=8)
    cluster 1000 rails
    costs_at_most 15 preempt --budget 1000000 "${job[@]}"
    [[ $(answer '.options[0].proven') == false ]]
    first_row_makes_room "${job[@]}"
}

@test "preempt keeps to its budget with many components, and says that it gave up" {
    cluster 1000 het
    costs_at_most 7 preempt --budget 1 -j 900000
    [[ $(answer .options) == '[]' && $(answer .caveats) == *'too many ways'* ]]
}

@test "preempt does not pay for all nodes of a wide victim under every leaf" {
    cluster 2000 wide
    costs_at_most 4 preempt --budget 1 -p high -N 2
    [[ $(answer '.options | map(.victims) | unique') == '[["1000","1001","1002","1003"]]' ]]
}

@test "preempt keeps to its budget with hundreds of jobs on a node" {
    cluster 1000 crowded
    costs_at_most 4 preempt --budget 1 -p high -n 600
    [[ $(answer '.options[0].proven') == false ]]
    first_row_makes_room -p high -n 600
}

@test "preempt pays for each partition by its own nodes" {
    cluster 1000 disjoint
    costs_at_most 6 preempt --budget 1 -p "$(joined , p%g 1 300)" -N 3
    (($(answer '.options | map(.partition) | unique | length') > 250))
}

@test "fit matches the alternatives of a constraint once, for when and for what would fit" {
    cluster 1000
    costs_at_most 4 fit --room -p high -N 25 --exclusive -C "[$(joined '|' r%g 0 39)]"
    [[ $(answer '[.fits, .latest_start != null, (.smaller | length > 0)]') == '["later",true,true]' ]]
}

@test "fit does not bisect anew for each reservation that ends before there is room" {
    cluster 1000 reservations
    costs_at_most 4 fit --room -p high -N 900 --exclusive --time=60
    [[ $(answer '[.fits, .latest_start != null]') == '["later",true]' ]]
}

@test "among thousands of reservations, fit gives a time with room that may not be the first" {
    cluster 100
    awk 'BEGIN { for (i = 1; i <= 2000; i++)
        printf "ReservationName=r%d StartTime=2026-03-02T11:00:00 EndTime=2026-03-02T12:%02d:%02d %s\n",
            i, i / 60, i % 60, "Nodes=node[1-100]" }' >>cluster.txt
    run -1 --separate-stderr lml fit --room -i cluster.txt -p high -N 1 --json
    seconds=$(jq .latest_start_in_seconds <<<"$output")
    echo "room after $seconds s; the last reservation ends after 2000 s"
    ((seconds > 2000 && seconds < 4000))
}

@test "fit pays for each partition by its own nodes, also under a reservation of all nodes" {
    cluster 1000 disjoint maintenance
    costs_at_most 6 fit --room -p "$(joined , p%g 1 300)" -N 3 --exclusive
    [[ $(answer '[.fits, (.reasons | map(.partition) | unique | length)]') == '["later",300]' ]]
}

@test "fit searches once for partitions that differ only in who may use them" {
    cluster 1000 covering
    sed -i -E 's/^PartitionName=p([0-9]+)$/& AllowAccounts=a\1/; s/^PartitionName=p7 /&MaxNodes=1 /' cluster.txt
    for nodes in 2 600; do
        costs_at_most 8 fit --room -p "$(joined , p%g 1 300)" -N $nodes --exclusive
        for partition in p7 p300; do
            own="[.options[], .reasons[] | select(.partition == \"$partition\")]"
            run lml fit --room -i cluster.txt -p $partition -N $nodes --exclusive --json
            [[ $nodes$partition == 2p7 ]] || [[ $(jq -c "$own" <<<"$output") == "$(answer "$own")" ]]
        done
        [[ $(answer "$own | length > 0") == true ]]
    done
    [[ $(answer '[.reasons[] | select(.cause == "limit") | .partition]') == '["p7"]' ]]
}

@test "whether a job starts costs a few passes over the nodes, also behind 500 plans" {
    cluster 1000 planned accounts
    costs_at_most 8 fit -u user1 -p low -N 500 -n 16000 --time=1-0
    [[ $(answer '[.starts, .start_time != null, [.blockers[].kind]]') == '["later",true,["resources","queue"]]' ]]
    cluster 1000 covering
    costs_at_most 8 fit -p "$(joined , p%g 1 300)" -N 999 --exclusive
    [[ $(answer .starts) == '"later"' ]]
}

@test "fit does not hold memory for all partitions at once" {
    need_no_sanitizer
    for trait in disjoint covering; do
        cluster 3000 $trait
        sed -i -E 's/^PartitionName=p([0-9]+)$/& MaxTime=\1-00:00:00/' cluster.txt # no two alike
        (
            ulimit -v $((110 << 10))
            run -1 lml fit --room -i cluster.txt -p "$(joined , p%g 1 300)" -N 2500 --exclusive
            [[ $output == *'fewer nodes: '* ]]
        )
    done
}

@test "what would fit now is the largest size in any partition, whichever is named first" {
    {
        seq -f 'NodeName=n%g CPUTot=1 State=IDLE' 13
        echo 'PartitionName=small Nodes=n[1-5]'
        echo 'PartitionName=large Nodes=n[6-13] MinNodes=4'
    } >cluster.txt
    for partitions in small,large large,small; do
        run -1 lml fit -i cluster.txt -p $partitions -N 12
        [[ $output == *"fewer nodes: -p $partitions -N 8"* ]]
    done
}
