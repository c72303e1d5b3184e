#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Input at a limit is read, and input past it is refused before the memory is spent.

load ../support/common

# The sanitizers reserve far more address space than any cap allows.
cap_memory() {
    [[ ${SANITIZE:-} == 1 ]] || ulimit -v 524288
}

# numbered COUNT FORMAT: a line for each number from 1; FORMAT may use it twice.
numbered() {
    awk -v n="$1" -v format="$2\n" 'BEGIN { for (i = 1; i <= n; i++) printf format, i, i }'
}

# Standard output: BYTES times the character.
repeated() {
    head -c "$1" /dev/zero | tr '\0' "$2"
}

@test "a host list may name 250,000 nodes, and is counted before it is expanded" {
    cap_memory
    echo 'SwitchName=s Nodes=n[1-250000]' >full.conf
    lml topology -i full.conf | grep -qx 'SwitchName=s Nodes=n\[1-250000\]'
    for list in 'n[0-250000]' 'n[1-999999999999]' 'a[1-99999]b[1-99999]c[1-99999]d[1-99999]' \
        'a[1-200000],b[1-200000]'; do
        echo "SwitchName=s Nodes=$list" >over.conf
        refuses 'over.conf:1: .*limit of 250000 nodes' -i over.conf
    done
    printf -- '- topology: t\n  tree:\n    switches:\n    - {switch: s, nodes: "n[1-999999999]"}\n' >over.yaml
    refuses 'over.yaml:4: .*limit of 250000 nodes' -i over.yaml
    echo 'JobId=1 JobState=RUNNING NodeList=n[1-999999999]' >job.txt
    refuses 'job.txt:1: .*limit of 250000 nodes' -i job.txt
    refuses 'limit of 250000 nodes' hops -i "$SAMPLE" -w 'n[1-999999999]'
}

@test "nodes count towards the limit across records and across switches" {
    cap_memory
    numbered 250001 'NodeName=n%d CPUTot=1' >nodes.txt
    refuses 'nodes.txt:250001: .*limit of 250000 nodes' -i nodes.txt
    numbered 10 'SwitchName=s%d Nodes=r%dn[1-200000]' >spread.conf
    refuses 'limit of 250000 nodes' -i spread.conf
}

@test "the JSON of 250,000 nodes is whole within the cap" {
    need_no_sanitizer
    set -o pipefail
    cap_memory
    numbered 250000 'NodeName=n%d CPUTot=8 RealMemory=%d State=IDLE' >nodes.txt
    lml tree --long --json -i nodes.txt | grep -c '"index"' | grep -x 250000
    sed 's/RealMemory=/&1/' nodes.txt >changed.txt
    status=0
    lml diff --json nodes.txt changed.txt >changes.json || status=$?
    ((status == 1))
    grep -c '"new": "1[0-9]*"' changes.json | grep -x 250000
}

@test "a page that memory does not suffice for gets one line, and the old page stays" {
    need_no_sanitizer
    numbered 20000 'NodeName=n%d CPUTot=8 RealMemory=%d State=IDLE' >nodes.txt
    capped() (ulimit -v "$1" && "$LML_SLURM" "${@:2}" -i nodes.txt)
    mkdir site
    echo old >site/page.html
    # From the least cap under which the input can be read, up to one that is enough for the page.
    for ((kib = 40000; kib < 524288; kib += 10000)); do
        ! capped $kib tree >/dev/null 2>&1 || break
    done
    for ((failures = 0; failures < 40; failures++)); do
        run capped $((kib + failures * 10000)) html -o site/page.html
        ((status != 0)) || break
        [[ $status == 2 && $output == 'lml_slurm: out of memory' ]]
        [[ $(ls -A site) == page.html && $(<site/page.html) == old ]]
    done
    ((failures > 0))
    grep -q '</html>' site/page.html
}

@test "more than 5,000,000 jobs are refused, as text and as LML" {
    need_no_sanitizer
    cap_memory
    refuses 'limit of 5000000 jobs' -i <(numbered 5000001 'JobId=%d JobState=PENDING')
    refuses 'limit of 5000000 jobs' -i <(echo '<lgui><objects>' &&
        numbered 5001000 '<object name="x" id="j%d" type="job"/>')
}

@test "looking ahead for too many jobs loses none, and keeps the line numbers" {
    need_no_sanitizer
    { echo 'NodeName=n CPUTot=1' && numbered 250100 'JobId=%d JobState=PENDING'; } >jobs.txt
    [[ $(lml -i - <jobs.txt | grep -c '<object id="j') == 250100 ]]
    echo 'JobId=x JobState=PENDING' >>jobs.txt
    refuses 'jobs.txt:250102: JobId "x"' -i jobs.txt
}

@test "a node may have 65,535 CPUs" {
    cap_memory
    echo 'NodeName=n CPUTot=65535' >full.txt
    lml -i full.txt | grep -q 'key="cpus" value="65535"'
    for sizes in CPUTot=65536 CPUTot=4294967297 'CPUTot=1 Gres=gpu:65536' \
        'CPUTot=1 Gres=gpu:4294967297'; do
        echo "NodeName=n $sizes" >over.txt
        refuses 'over.txt:1: .*limit of 65535' -i over.txt
    done
    echo 'JobId=1 JobState=RUNNING NodeList=n Nodes=n CPU_IDs=0-4000000000' >job.txt
    refuses 'job.txt:1: .*65535' -i job.txt
}

@test "switches may stand 32 levels high" {
    cap_memory
    tower() {
        echo 'SwitchName=s1 Nodes=n'
        awk -v n="$1" 'BEGIN { for (i = 2; i <= n; i++) print "SwitchName=s" i, "Switches=s" i - 1 }'
    }
    tower 32 >full.conf
    lml -i full.conf -o full.xml
    lmlcheck full.xml
    for levels in 33 200000; do
        tower $levels >over.conf
        refuses 'over.conf:[0-9]+: .*limit of 32 levels' -i over.conf
        tac over.conf >downwards.conf
        refuses 'downwards.conf:[0-9]+: .*limit of 32 levels' -i downwards.conf
    done
}

@test "Include may nest 16 levels deep" {
    cap_memory
    for i in {0..16}; do echo "Include $((i + 1)).conf" >"$i.conf"; done
    echo 'SwitchName=deep Nodes=n' >17.conf
    lml topology -i 1.conf | grep -qx 'SwitchName=deep Nodes=n'
    refuses '16.conf:1: .*limit of 16 levels of Include' -i 0.conf
    echo 'Include self.conf' >self.conf
    refuses 'self.conf:1: .*limit of 16 levels of Include' -i self.conf
}

@test "files that each include the next many times are refused" {
    for i in {1..12}; do numbered 20 "Include $((i + 1)).conf" >"$i.conf"; done
    echo '# nothing' >13.conf
    refuses '\.conf:[0-9]+: .*limit of 10000 included files' -i 1.conf
}

@test "a line may be 16 MiB long" {
    cap_memory
    { echo 'SwitchName=s Nodes=n' && repeated $((16 << 20)) '#' && echo; } >full.conf
    lml topology -i full.conf | grep -qx 'SwitchName=s Nodes=n'
    for start in 'SwitchName=s Nodes=n' '- topology: t' '<lgui>'; do
        { echo "$start" && repeated $((16 << 20 | 1)) '#'; } >over.txt
        refuses 'over.txt:2: .*limit of 16 MiB' -i over.txt
    done
}

@test "a line that never ends is refused, plain, gzipped or continued" {
    cap_memory
    refuses 'limit of 16 MiB' -i <(printf 'NodeName=' && tr '\0' x </dev/zero)
    refuses 'limit of 16 MiB' -i <({ printf 'NodeName=' && tr '\0' x </dev/zero; } | gzip -1)
    refuses 'limit of 16 MiB' -i <(yes "SwitchName=s Nodes=n,\\")
    refuses 'does not end' -i <(echo NodeName=n && yes '  CPUTot=1')
    refuses 'limit of 16 MiB' -i /dev/zero
}

@test "a record of nothing but tiny words is refused within the cap" {
    cap_memory
    { printf 'NodeName=n CPUTot=2\n' && yes " $(numbered 500 '= ' | tr -d '\n')" | head -n 60000; } >words.txt
    refuses 'words.txt:1: .*does not end' -i words.txt
}

@test "ranges cannot multiply a small file into billions of names" {
    cap_memory
    numbered 200 'JobId=%d JobState=RUNNING NodeList=n[1-250000]' >jobs.txt
    refuses 'jobs.txt:9: .*limit of 2000000 nodes in all' -i jobs.txt
    numbered 200 'ReservationName=r%d StartTime=2026-03-10T10:00:00 Nodes=n[1-250000]' >reservations.txt
    refuses 'reservations.txt:101: .*limit of 25000000 host names' -i reservations.txt
}

@test "ranges cannot multiply a small file into billions of CPUs" {
    cap_memory
    job='JobId=1 JobState=RUNNING NodeList=n[1-200000]'
    echo "$job Nodes=n[1-200000] CPU_IDs=0-65534" >cpus.txt
    refuses 'cpus.txt:1: .*limit of 100000000 CPUs' -i cpus.txt
    echo "$job Nodes=n[1-200000] CPU_IDs=$(seq -s , 0 2 100)" >gaps.txt
    refuses 'gaps.txt:1: .*limit of 5000000 gaps' -i gaps.txt
    echo "$job NumCPUs=4000000000" >counted.txt
    refuses 'nodes are over the limit of 100000000 CPUs' -i counted.txt
    numbered 1526 'NodeName=n%d CPUTot=65535' >nodes.txt
    refuses 'nodes are over the limit of 100000000 CPUs' -i nodes.txt
    sed 1d nodes.txt | lml -i - >/dev/null
}

@test "a snapshot of format 1 opens even past the limits on totals" {
    numbered 1526 'NodeName=n%d CPUTot=7' | lml -i - | sed 's/"cpus" value="7"/"cpus" value="65535"/' >big.xml
    refuses 'limit of 100000000 CPUs' -i big.xml
    sed 's/"format" value="[0-9]*"/"format" value="1"/' big.xml | lml -i - |
        grep -c '"cpus" value="65535"' | grep -x 1526
}

@test "a request cannot have every node tried in thousands of partitions" {
    cap_memory
    {
        echo 'SwitchName=s Nodes=n[1-100000]'
        numbered 51 'PartitionName=p%d Nodes=n[1-100000]'
        echo "JobId=1 JobState=PENDING NumNodes=1 Partition=$(numbered 51 p%d | paste -sd ,)"
    } >in.txt
    refuses 'limit of 5000000' fit -j 1 -i in.txt
    refuses 'limit of 5000000' preempt -j 1 -i in.txt
    { echo 'NodeName=n CPUTot=1' && numbered 1001 'PartitionName=p%d Nodes=n'; } >in.txt
    refuses 'limit of 1000$' fit -i in.txt -p "$(numbered 1001 p%d | paste -sd ,)"
}

@test "a host name may be 255 bytes long" {
    echo "SwitchName=s Nodes=$(repeated 255 x)" >full.conf
    lml topology -i full.conf | grep -qxFf full.conf
    echo "SwitchName=s Nodes=$(repeated 254 x)[9-10]" >over.conf
    refuses 'over.conf:1: .*limit of 255 bytes' -i over.conf
}

@test "deep nesting in YAML and XML is refused" {
    cap_memory
    { printf -- '- topology: ' && repeated 1000000 '['; } >deep.yaml
    refuses 'deep.yaml:1: brackets nest' -i deep.yaml
    { echo '<lgui>' && numbered 100000 '<a>'; } >deep.xml
    refuses 'deep.xml:[0-9]+: elements nest' -i deep.xml
}

@test "an alias in YAML is refused, as by Slurm, and so cannot multiply a list" {
    cap_memory
    printf -- '- topology: t\n  tree:\n    switches:\n    - {switch: s, nodes: &a [n1, n2]}\n' >t.yaml
    lml topology -i t.yaml >t.conf
    grep -qx 'SwitchName=s Nodes=n\[1-2\]' t.conf
    echo '    - {switch: t, nodes: *a}' >>t.yaml
    refuses 't.yaml:5: a YAML alias, which Slurm refuses too' -i t.yaml
}

@test "the lists in YAML have the limits of those in topology.conf" {
    cap_memory
    tree() { printf -- '- topology: t\n  tree:\n    switches:\n' && cat; }
    numbered 240 '    - {switch: s%d, nodes: \"n[1-100000]\"}' | tree >range.yaml
    refuses 'range.yaml:29: .*limit of 2500000 names' -i range.yaml
    {
        printf '    - switch: s\n      nodes:\n'
        for _ in 1 2; do printf '      - "' && repeated $((9 << 20)) , && echo '"'; done
    } | tree >long.yaml
    refuses 'long.yaml:7: nodes is over the limit of 16 MiB' -i long.yaml
}

@test "what libyaml is slow at, or needs much memory for, is refused first" {
    cap_memory
    refuses_yaml() {
        { printf -- '- topology: t\n  flat:\n' && cat; } >over.yaml
        refuses "over.yaml:[0-9]+: .*limit of $1" -i over.yaml
    }
    numbered 1000 '    [ \"]\",' | refuses_yaml '100 levels'
    numbered 1000 '  - ' | tr -d '\n' | refuses_yaml '100 levels'
    numbered 10001 '  - &a%d x' | refuses_yaml '10000 anchors'
    { echo ... && numbered 10001 '%%TAG !a%d! x'; } | refuses_yaml '10000 anchors and tags'
    numbered 500000 '  - x' | refuses_yaml '500000 items'
    refuses 'limit of 32 MiB' -i <(echo '- topology: t' && yes "#$(repeated 1000 x)")
}

@test "the lists of switches cannot multiply hosts, children or long names" {
    cap_memory
    numbered 240 'SwitchName=s%d Nodes=n[1-100000]' >hosts.conf
    refuses 'hosts.conf:26: .*limit of 2500000 names' -i hosts.conf
    numbered 240 'SwitchName=s%d Switches=leaf[1-100000]' >children.conf
    refuses 'children.conf:26: .*limit of 2500000 names' -i children.conf
    numbered 2 "SwitchName=s%d Nodes=$(repeated 240 x)[1-250000]" >long.conf
    refuses 'long.conf:2: .*limit of 64 MiB' -i long.conf
    echo "SwitchName=s Nodes=\"a[1-50000]b[$(repeated 500000 ' ')1]\"" >blanks.conf
    refuses 'blanks.conf:1: .*limit of 255 bytes' -i blanks.conf
}

@test "a switch's name may be 1,024 bytes long" {
    echo "SwitchName=$(repeated 1024 x) Nodes=n" >full.conf
    lml hops -i full.conf | grep -q "$(repeated 1024 x)"
    echo "SwitchName=$(repeated 1025 x) Nodes=n" >over.conf
    refuses 'over.conf:1: .*limit of 1024 bytes' -i over.conf
}

@test "many switches with a node of their own over one large leaf are refused" {
    need_no_sanitizer
    cap_memory
    { echo 'SwitchName=leaf Nodes=n[1-200000]' && numbered 2000 'SwitchName=s%d Switches=leaf Nodes=n1'; } >mixed.conf
    refuses 'mixed.conf:1252: .*limit of 250000000 cables' -i mixed.conf
}

@test "the Includes of a file count together, by number and by size" {
    echo '# nothing' >small
    { echo 'SwitchName=s Nodes=n' && numbered 10000 'Include small'; } >wide.conf
    lml topology -i wide.conf | grep -qx 'SwitchName=s Nodes=n'
    echo 'Include small' >>wide.conf
    refuses 'wide.conf:10002: .*limit of 10000 included files' -i wide.conf
    repeated $((1 << 20)) '#' >large
    numbered 100 'Include large' >heavy.conf
    refuses 'heavy.conf:18: .*limit of 16 MiB in all' -i heavy.conf
}

@test "gzip may not expand without bound, from a file or a pipe, but like records pass" {
    { echo 'SwitchName=s Nodes=n' && repeated 20000000 '\n'; } | gzip >bomb.gz
    refuses 'bomb.gz: .*limit of 250 times' -i bomb.gz
    refuses 'limit of 250 times' -i <(cat bomb.gz)
    numbered 8000 "NodeName=n%d CPUTot=1 OS=$(seq -s . 400)" | gzip -9 >alike.gz
    [[ $(lml -i alike.gz | grep -c '<object .*type="node"') == 8000 ]]
}

@test "gzipped files may be joined, be padded, and come through a pipe in any pieces" {
    lml -i "$SAMPLE" >expected.xml
    { head -n 1000 "$SAMPLE" | gzip && gzip </dev/null && tail -n +1001 "$SAMPLE" | gzip; } >joined.gz
    lml -i joined.gz | cmp - expected.xml
    { cat joined.gz && head -c 512 /dev/zero; } | lml -i - | cmp - expected.xml
    is_drained() { ! read -t 0 </proc/self/fd/1; }
    { head -c 1 joined.gz && await is_drained && tail -c +2 joined.gz; } | lml -i - | cmp - expected.xml
    refuses 'damaged or truncated gzip' -i <(cat joined.gz && head -c 1 joined.gz)
    for missing in 1 8 9; do
        refuses 'damaged or truncated gzip' -i <(head -c "-$missing" joined.gz)
    done
}

@test "a comment that repeats the keys of a job a hundred thousand times is read" {
    {
        echo 'JobId=1 JobName=x UserId=ann(1) JobState=RUNNING NodeList=n1 WorkDir=/ Comment='
        yes ' JobState=FAILED NodeList=n2' | head -n 100000
    } >job.txt
    lml tree --jobs -i job.txt | grep '^1 .* n1$'
}

@test "a file that ends at, before or behind the end of a chunk of 64 KiB is read whole" {
    local last='SwitchName=s Nodes=n12'
    for size in 65535 65536 65537 131072; do
        { repeated $((size - ${#last} - 1)) '#' && printf '\n%s' "$last"; } >plain
        gzip <plain >packed
        iconv -t UTF-16LE <plain >wide
        for file in plain packed wide; do
            lml topology -i $file >out.conf
            grep -qxF "$last" out.conf
        done
        refuses 'damaged or truncated gzip' -i <(head -c -1 packed)
    done
}
