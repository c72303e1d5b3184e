#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# LML as input: the raw LML of PTP's adapters, and our own snapshots.

load ../support/common
load ../support/records

RAW=$DATA/raw.xml

@test "raw LML gives nodes with their sizes and states" {
    records 'node state cpus gpus memory' -i "$RAW" |
        is 'c1|IDLE+DRAIN|4|2|-' 'c2|ALLOCATED|4|-|16384' 'c10|ALLOCATED|4|-|8192'
    [[ ! -s warnings ]]
    lmlcheck records.xml
    grep -q 'key="time" value="2015-06-02 11:00:00"' records.xml
}

@test "nodelist names a job's cores, and vnodelist counts them" {
    records 'id name owner state alloc' -i "$RAW" | is '7.pbs|R&amp;D|ann|RUNNING|c1/0-1/1 c2/3/' \
        '8.pbs|-|bob|RUNNING|c2/x2/ c10/x4/' '9.pbs|-|bob|PENDING|-'
}

@test "-t gives raw LML its switches and their order" {
    printf 'SwitchName=a Nodes=c1,c10\nSwitchName=b Nodes=c2\n' >t.conf
    lml -i "$RAW" -t t.conf -o state.xml
    lmlcheck state.xml
    lml tree -i state.xml | grep -oE '\<c[0-9[][0-9,]*\]?' | is 'c[1,10]' c2
}

@test "LML reads the same however it was saved" {
    reads_like "$RAW"
    lml -i "$SAMPLE" -o state.xml
    reads_like state.xml
    cmp state.xml expected.xml
    tr -d '\n' <state.xml | lml -i - | cmp - expected.xml
}

@test "bytes that are not UTF-8 are taken as Windows-1252" {
    LC_ALL=C sed $'s/R&amp;D/caf\xe9 \x80/' "$RAW" >latin.xml
    records 'id name' -i latin.xml | grep -qx '7.pbs|caf&#xE9; &#x20AC;'
}

@test "a DTD is refused, and no entity is expanded" {
    echo secret >secret.txt
    for dtd in '[<!ENTITY x SYSTEM "secret.txt">]' '[<!ENTITY a "aa"><!ENTITY x "&a;&a;">]' \
        'SYSTEM "secret.txt"'; do
        sed 's/R&amp;D/\&x;/' "$RAW" | sed "1a <!DOCTYPE lgui $dtd>" >dtd.xml
        refuses 'dtd.xml:2: .*DOCTYPE' -i dtd.xml
    done
    sed 's/R&amp;D/\&x;/' "$RAW" >entity.xml
    refuses "entity.xml:15: malformed XML: Entity 'x'" -i entity.xml
}

@test "a snapshot that is cut anywhere is refused" {
    lml -i "$SAMPLE" -o state.xml
    size=$(wc -c <state.xml)
    for bytes in 20 100 $(seq 1000 $((size / 12)) $((size - 20))) $((size - 2)); do
        head -c "$bytes" state.xml >cut.xml
        refuses 'cut.xml:[0-9]+: .*malformed XML' -i cut.xml
    done
}

@test "a snapshot of a newer format is refused by name" {
    lml -i "$RAW" | sed 's/key="format" value="[0-9]*"/key="format" value="99"/' >new.xml
    refuses 'new.xml:[0-9]+: .*format version 99.*up to version [0-9]+' -i new.xml
}

@test "a damaged snapshot is refused" {
    lml -i "$RAW" -o state.xml
    damaged() {
        sed "$2" state.xml >damaged.xml
        refuses "damaged.xml:[0-9]+: .*$1" -i damaged.xml
    }
    damaged 'no information' '/<info oid="n-c2"/,/<\/info>/d'
    damaged 'which is no object' '/<object id="n-c2"/d'
    damaged 'two objects' '/<object id="n-c2"/p'
    damaged 'cpus of a node' 's/key="cpus" value="4"/key="cpus" value="four"/'
    damaged 'HOSTS/CPUS/GPUS' 's|c1/0-1/1|c1|'
}

@test "faulty raw LML is refused" {
    sed 's/(c2,3)/(c2,three)/' "$RAW" >pair.xml
    refuses 'pair.xml:24: job 7.pbs: nodelist has "\(c2,three\)"' -i pair.xml
    echo '<html><body/></html>' >page.html
    refuses 'page.html:1: .*root is <html>' -i page.html
}

@test "an answer for PTP is not mistaken for the state" {
    echo '<layout/>' | lml driver -i "$SAMPLE" >ours.xml
    refuses 'ours.xml:[0-9]+: this is an answer for PTP' -i ours.xml
    sed 's|</information>|&<nodedisplay/>|' "$RAW" >perls.xml
    refuses 'perls.xml:[0-9]+: this is an answer for PTP' -i perls.xml
}
