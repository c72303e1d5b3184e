#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What PTP's monitor tells its user, from the driver's answer and from a plain snapshot.

load ../support/common
load ../support/records

FIRST=$ROOT/tests/data/requests/01-first-poll.xml

xpath() {
    xmllint --xpath "$1" answer.xml
}

# poll INPUT ARG...: a first poll, whose answer must be sound.
poll() {
    lml driver -i "$@" "$FIRST" answer.xml
    lmlcheck answer.xml
}

# ask REQUEST INPUT ARG...
ask() {
    lml driver -i "${@:2}" "$1" answer.xml
    lmlcheck answer.xml
}

# click NODE CELL
click() {
    lmlcheck --click "$1" "$2" answer.xml
}

motd() {
    xpath 'string(//data[@key="motd"]/@value)' | sed '/^$/,$d'
}

# The shown columns of the inactive table.
shown() {
    xpath '//tablelayout[@id="tl_WAIT"]/column[@active="true"]/@key' | cut -d '"' -f 2 | xargs
}

# as_mine USERS: standard input, with the jobs of USERS given to the caller.
as_mine() {
    sed -E "s/UserId=($1)\(/UserId=$(id -un)(/"
}

show_why() {
    echo "<layout><tablelayout gid='org.eclipse.ptp.rm.lml.ui.InactiveJobsView'>
        <column key='why' active='${1:-true}'/></tablelayout></layout>" >why.xml
}

why_of() {
    lmlcheck --rows answer.xml | sed -n "s/^why=\(.*\) step=$1 .*/\1/p"
}

# The inactive table's layout of release 1.0.0, which 1.1.0 kept.
old_layout() {
    echo '<layout>'
    gzip -dc "$ROOT/tests/data/release-1.0.0/cluster.xml.gz" | sed -n '/tl_WAIT/,/<\/tablelayout>/p'
    echo '</layout>'
}

@test "the inactive table shows the reason and the expected start, within its width" {
    poll "$SAMPLE"
    [[ $(shown) == "step owner queue wall totalcores status reason expecteddate" ]]
    [[ $(xpath 'sum(//tablelayout[@id="tl_WAIT"]/column[@active="true"]/@width) <= 0.95') == true ]]
    lmlcheck --rows answer.xml | grep '^step=4125 .* reason=Resources expecteddate=2026-03-11 17:30:00$'
}

@test "an earlier release's default layout is replaced, and a changed one stays" {
    old_layout >request.xml
    ask request.xml "$SAMPLE"
    [[ $(shown) == "step owner queue wall totalcores status reason expecteddate" ]]
    # Until its restart the monitor shows the old columns. It then saves no width for the reason.
    lmlcheck --rows answer.xml | grep '^step=4125 .* queuedate=2026'
    python3 "$ROOT/tests/support/layouts.py" --next answer.xml | sed 's/"0.195"/"0.0"/' >next.xml
    ask next.xml "$SAMPLE"
    [[ $(xpath 'string(//tablelayout[@id="tl_WAIT"]/column[@key="reason"]/@width)') == 0.195 ]]

    for change in '/"wall"/s/true/false/' '/"qos"/s/false/true/' '/"owner"/s/0.09/0.13/' \
        '/"step"/s/active/sorted="asc" &/' 's/pos="1"/pos="20"/' \
        '/"owner"/s|/>|><pattern><select rel="=" value="bob"/></pattern></column>|'; do
        old_layout | sed "$change" >request.xml
        ask request.xml "$SAMPLE"
        python3 "$ROOT/tests/support/layouts.py" request.xml answer.xml
    done
}

@test "the column why has fit's line for the caller's waiting jobs, while it is shown" {
    sed "s/=grace(/=$(id -un)(/" "$SAMPLE" | as_mine 'alice|dave|carol' >mine.txt
    poll mine.txt
    [[ $(xpath 'count(//tablelayout/column[@key="why" and @active="false"])') == 1 ]]
    show_why
    ask why.xml mine.txt
    # 4126 waits for 4102, which started at 17:30 yesterday and may run for two days.
    [[ $(why_of 4126) == "later, about 2026-03-11 17:30: "*afterok:4102* ]]
    [[ $(why_of 4127) == "later, planned for 2026-03-11 10:15: Partition gpu has no room"* ]]
    [[ $(why_of '4115_[^ ]*') == later*"may run 6 tasks"* ]]
    [[ $(why_of 4128) == "now, by preempting other jobs" ]]
    lmlcheck --rows answer.xml | grep '^step=4125 owner=frank'
    ask why.xml mine.txt --anonymize
    [[ $(why_of 4127) == later* ]]
    show_why false
    ask why.xml mine.txt
    run -1 grep later answer.xml
}

@test "why judges the 50 jobs of the highest priority, and says so of the rest" {
    {
        echo 'NodeName=n1 CPUTot=2 State=IDLE Partitions=p'
        echo 'PartitionName=p Nodes=n1 State=UP'
        for id in {1..60}; do
            echo "JobId=$id JobName=a UserId=me(1) Priority=$id JobState=PENDING Partition=p NumCPUs=4"
        done
        echo 'JobId=61 JobName=a UserId=me(1) Priority=99 JobState=PENDING Partition=gone'
    } | as_mine me >mine.txt
    show_why
    ask why.xml mine.txt
    [[ $(why_of 61) == 'unknown: unknown partition "gone"' && $(why_of 12) == never:* ]]
    [[ $(why_of 11) == "not judged"* && $(grep -c 'not judged' answer.xml) == 11 ]]
}

@test "on a huge queue, why stops after a fixed number of steps, and takes partitions in turn" {
    {
        echo 'NodeName=n1 CPUTot=2 State=IDLE Partitions=p,q'
        printf 'PartitionName=%s Nodes=n1 State=UP\n' p q
        echo 'JobId=1 JobName=a UserId=me(1) Priority=1 JobState=PENDING Partition=q NumCPUs=4'
        seq -f 'JobId=%.0f JobName=a UserId=me(1) Priority=9 JobState=PENDING Partition=p NumCPUs=4' 2 60
        seq -f 'JobId=%.0f JobName=a UserId=you(2) JobState=COMPLETED Partition=p' 100 70000
    } | as_mine me >mine.txt
    show_why
    ask why.xml mine.txt
    # Each job is charged 16 steps for each of 70,000 records, of 50 million in all.
    [[ $(why_of 1) == never:* && $(grep -c 'not judged' answer.xml) == $((60 - 45)) ]]
}

@test "a click on a job gives the Perl's keys, GPUs, memory and leaves" {
    poll "$SAMPLE"
    click gpu-a100-01 0 | is step=4103 status=RUNNING name=pretrain owner=carol group=ml queue=gpu state=RUNNING \
        'nodelist=gpu-a100-[01-04]' switches=1 totalcores=128 totalgpus=16 totalmemory=524288 wall=172800 \
        runtime=54300 'queuedate=2026-03-09 23:22:00' 'dispatchdate=2026-03-09 23:25:00' detailedstatus=RUNNING
}

@test "on a large cluster only the caller's jobs have details, and the nodes of a leaf share a click" {
    {
        echo 'SelectTypeParameters = CR_CORE_MEMORY'
        printf 'NodeName=n%d CPUTot=4 RealMemory=100 State=IDLE\n' {4..501}
        printf 'NodeName=n%d CPUTot=4 CPUAlloc=%d RealMemory=100 State=MIXED\n' 1 4 2 1 3 1
        printf 'JobId=%d JobName=a UserId=%s(1) JobState=RUNNING TimeLimit=01:00:00 NodeList=n%d\n     Nodes=n%d CPU_IDs=%s Mem=%d\n' \
            1 me 1 1 0-3 10 2 other 2 2 0 10 3 other 3 3 0 100
        printf 'JobId=%d JobName=a UserId=other(1) JobState=PENDING\n' {4..600}
        printf 'SwitchName=%s\n' 'a Nodes=n[1-6]' 'b Nodes=n[7-501]'
    } | sed '1i Configuration data as of 2026-03-02T12:00:00' | as_mine me >large.txt
    poll large.txt
    click n1 0 | grep -x wall=3600
    click n2 0 | is step=2 status=RUNNING name=a owner=other nodelist=n2
    click n5 0 | is 'n2=3 CPUs, 90 MiB free' 'n[4-6]=4 CPUs, 100 MiB free'
    click n3 1 | is 'n3=3 CPUs stranded: no memory is left'
    # What PTP is slow at: an object for each waiting job, ranges on a full node, and names of cores.
    [[ $(xpath 'count(//object[starts-with(@id, "j")])') == 3 ]]
    [[ $(xpath 'count(//info/data[@key="status" and @value="SUBMITTED"])') == 597 ]]
    [[ $(xpath 'concat(count(//el2[@oid="j1"][not(*)]), count(//scheme//@mask))') == 10 ]]
}

@test "a click on a core that no job holds tells of its node, and why the core is not free" {
    poll "$SAMPLE"
    click node9 0 | head -n 3 | is 'spare=24 CPUs, 192000 MiB free' node=node9 state=IDLE
    click gpu-a100-06 31 | head -n 2 | is 'spare=12 CPUs, 1 GPU stranded: no memory is left' node=gpu-a100-06
    poll "$ROOT/tests/data/count/stranded.txt"
    click g1 17 | grep '^spare=3 GPUs.* stranded: no CPU is left$'
    poll "$ROOT/tests/data/count/core-spec.txt"
    click n1 15 | grep '^spare=2 CPUs.* unavailable: set aside for the system$'
    printf '%s\n' 'Configuration data as of 2026-03-02T12:00:00' 'DefMemPerCPU = 50' '' \
        'NodeName=n1 CPUTot=2 CPUAlloc=1 RealMemory=100 AllocMem=60 State=MIXED' >short.txt
    poll short.txt
    click n1 1 | grep -x 'spare=1 CPU, 40 MiB stranded: less memory is left than DefMemPerCPU'
}

@test "a full node that is draining gives its reason, also if its jobs are hidden" {
    echo 'NodeName=n1 CPUTot=2 CPUAlloc=2 State=ALLOCATED+DRAIN Reason=<fan> & dust' >node.txt
    echo 'JobId=1 JobName=a UserId=bob(1) JobState=RUNNING NodeList=n1 NumCPUs=2' >job.txt
    for command in "driver $FIRST -" ''; do
        # shellcheck disable=SC2086 # a list of words
        lml $command -i node.txt -i job.txt >answer.xml
        click n1 0 | grep -x 'outage=n1 is draining: <fan> & dust'
        # shellcheck disable=SC2086
        lml $command -i node.txt >answer.xml
        click n1 0 | grep -x 'reason=<fan> & dust'
        [[ $(lmlcheck --nodes answer.xml) == *" 0-1=busy" ]]
    done
}

@test "the message of the day begins with the cluster, what is free, the jobs and a cache's age" {
    printf '%s\n' 'Configuration data as of 2026-03-02T12:00:00' 'ClusterName = a&lt;b' '' \
        'NodeName=n1 CPUTot=8 CPUAlloc=2 Gres=gpu:2 GresUsed=gpu:0 State=MIXED' 'NodeName=n2 CPUTot=8 State=DOWN' \
        'JobId=1 JobName=a UserId=bob(1) JobState=RUNNING NodeList=n1 NumCPUs=2' \
        'JobId=2 JobName=a UserId=me(1) JobState=PENDING' 'JobId=3 JobName=a UserId=me(1) JobState=FAILED' |
        as_mine me >state.txt
    export SOURCE_DATE_EPOCH=1772452800
    poll state.txt
    # PTP decodes the message once more.
    motd | is 'a&amp;lt;b at 2026-03-02 12:00:00' 'Free: 6 of 16 CPUs, 2 of 2 GPUs.' \
        'Jobs: 1 running, 1 waiting. Yours: 0 running, 1 waiting.'
    lml -i state.txt -o cache.xml
    touch -d '1000 seconds ago' cache.xml
    poll state.txt --cache cache.xml --max-age 9999
    motd | grep -E '12:00:00, from a cache that is 1[0-9]{3} s old$'
    echo 'SwitchName=s Nodes=n[1-2]' >topology.conf
    poll topology.conf
    motd | sed 1d | is 'Free: 0 of 2 CPUs (and 2 unknown).' 'Jobs that you can see: 0 running, 0 waiting.'
}

@test "a plain snapshot shows what the driver does, and overwrites no state of a submitted job" {
    for input in "$ROOT"/tests/data/count/{stranded,core-spec,gpu-use-unknown,not-idle}.txt "$SAMPLE"; do
        poll "$input"
        lmlcheck --nodes answer.xml >expected
        lml -i "$input" -o answer.xml
        lmlcheck answer.xml
        lmlcheck --nodes answer.xml | diff expected -
    done
    [[ $(shown) == "step owner queue wall totalcores status reason expecteddate" ]]
    [[ $(xpath 'count(//table/column[@name="state"])') == 0 ]]
    click gpu-a100-06 31 | grep 'stranded: no memory is left'
    click node9 0 | grep -x node=node9
    motd | is 'demo at 2026-03-10 14:30:00'
}

@test "a job that strands cores changes only its own lines in a snapshot, and those of its node" {
    # The snapshot without the entries of job 1 and of node n2.
    rest() {
        lml -i - | sed -E '/<(info|row) oid="(j1|n-n2)"/,/<\/(info|row)>/d; /"(j1|n-n2)"/d'
    }
    printf 'NodeName=%s CPUTot=4 RealMemory=100 State=IDLE\n' n1 n2 n3 >idle.txt
    echo 'JobId=2 JobName=a UserId=bob(1) JobState=PENDING' >>idle.txt
    sed '/n2/s/State=IDLE/CPUAlloc=1 AllocMem=100 State=MIXED/' idle.txt >busy.txt
    printf '%s\n' 'JobId=1 JobName=a UserId=bob(1) JobState=RUNNING NodeList=n2' '  Nodes=n2 CPU_IDs=0 Mem=100' >>busy.txt
    lml -i busy.txt | lmlcheck --nodes - | grep 'n2  cores 0-0=j1 1-3=stranded'
    rest <idle.txt >before
    rest <busy.txt | diff before -
}

@test "GPUs have a row, a frame and a name of their own" {
    printf '%s\n' 'NodeName=a CPUTot=32 Gres=gpu:4 State=IDLE' 'NodeName=b CPUTot=36 State=IDLE' >nodes.txt
    poll nodes.txt
    [[ $(xpath 'concat(//el0/el1[1]/@cols, " ", count(//el0/el1[2]/el2))') == "8 1" ]]
    [[ $(xpath 'string(//el0/el1[1]/el2[@border=0 and not(@showtitle)]/@max)') == 31 ]]
    [[ $(xpath 'count(//el0/el1[1]/el2[@min=32 and @max=35 and @border>0 and @showtitle="true"])') == 1 ]]
}

@test "uneven groups fill the view in rows, and even leaves keep their square grid" {
    poll "$SAMPLE" --group-by name
    # 12, 8 and 40 nodes, in a third of the view's height each.
    [[ $(xpath '//el0/@cols | //el0/el1/@cols' | xargs) == "cols=1 cols=6 cols=4 cols=10" ]]
    poll "$SAMPLE"
    [[ $(xpath 'string(//el0/@cols)') == 2 ]]
}

@test "a lone box around everything is left out" {
    printf 'NodeName=%s CPUTot=2 State=IDLE\n' n1 n2 >nodes.txt
    printf 'SwitchName=%s\n' 'leaf Nodes=n[1-2]' 'spine Switches=leaf' 'core Switches=spine' >topology.conf
    for options in --group-by=name -ttopology.conf; do
        poll nodes.txt "$options"
        [[ $(lmlcheck --nodes answer.xml | awk '{ print $2 }' | xargs) == "n1 n2" ]]
    done
}
