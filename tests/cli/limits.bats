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
    numbered 90 'SwitchName=s%d Nodes=r%dn[1-200000]' >spread.conf
    refuses 'limit of 250000 nodes' -i spread.conf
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
    refuses 'jobs.txt:101: .*limit of 25000000 host names' -i jobs.txt
}

@test "a host name may be 255 bytes long" {
    echo "SwitchName=s Nodes=$(repeated 255 x)" >full.conf
    lml topology -i full.conf | grep -qxFf full.conf
    echo "SwitchName=s Nodes=$(repeated 254 x)[9-10]" >over.conf
    refuses 'over.conf:1: .*limit of 255 bytes' -i over.conf
}

@test "deep nesting and aliases in YAML and XML are refused" {
    cap_memory
    { printf -- '- topology: ' && repeated 1000000 '['; } >deep.yaml
    refuses 'deep.yaml:1: brackets nest' -i deep.yaml
    { echo '<lgui>' && numbered 100000 '<a>'; } >deep.xml
    refuses 'deep.xml:[0-9]+: elements nest' -i deep.xml
    printf -- '- topology: t\n  tree:\n    switches:\n    - switch: s\n      nodes: [&a "%s"%s]\n' \
        "$(repeated 100000 ,)" "$(numbered 50000 ', *a' | tr -d '\n')" >alias.yaml
    refuses 'alias.yaml:5: .*limit of 16 MiB' -i alias.yaml
}
