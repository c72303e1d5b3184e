#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The document, read as PTP reads it.

load ../support/common

nodes() {
    local name
    for name in "$@"; do
        echo "NodeName=$name CPUTot=4 State=IDLE"
    done
}

# Prints "INDEX PATH" for each node, once the document has proved sound.
paths() {
    lml "$@" -o state.xml && lmlcheck state.xml >&2 && lmlcheck --nodes state.xml |
        sed 's/  cores.*//; s/  / /'
}

xpath() {
    xmllint --xpath "$1" state.xml
}

@test "the sample is sound, reads with no warning, and reproduces itself" {
    lml -i "$SAMPLE" >state.xml 2>said
    [[ ! -s said && $(lmlcheck state.xml) == "ok: 60 nodes" ]]
    TZ=Asia/Tokyo LC_ALL=C.UTF-8 lml -i state.xml | cmp - state.xml
    TZ=America/Lima lml -i "$SAMPLE" | cmp - state.xml
}

@test "nodes are in natural order, switches by their first host, and the rest comes last" {
    nodes n10 n2 N3 login n1 n100 >nodes.txt
    printf '%s\n' 'SwitchName=a Nodes=n100,n10' 'SwitchName=z Nodes=n[1-2],N3' \
        'SwitchName=top Switches=a,z' >topology.conf
    [[ $(paths -i nodes.txt -t topology.conf | xargs) == "0 z/n1 1 z/n2 2 z/N3 3 a/n10 4 a/n100 5 (no switch)/login" ]]
    [[ $(paths -i nodes.txt -t topology.conf --switch-order name | head -3 | xargs) == "0 a/n10 1 a/n100 2 z/n1" ]]
    lml -q -i state.xml | cmp - state.xml
    [[ $(paths -i nodes.txt | xargs) == "0 login 1 n1 2 n2 3 N3 4 n10 5 n100" ]]
}

@test "no parent has over 100 children, at 10,000 nodes or on one switch" {
    slow
    python3 "$ROOT/tests/support/gencluster.py" 10000 2000 >big.txt
    [[ $(paths -i big.txt | tail -1) == "9999 spine39/leaf624/node10000" ]]
    echo 'SwitchName=one Nodes=n[1-10100]' >wide.conf
    [[ $(paths -i wide.conf | tail -1) == "10099 n10001..n10100/n10001..n10100/n10100" ]]
    for i in {1..150}; do echo "SwitchName=s$i Nodes=n$i"; done >many.conf
    [[ $(paths -i many.conf | tail -1) == "149 n101..n150/s150/n150" ]]
}

@test "a tree deeper than LML's ten levels folds its upper switches" {
    echo 'SwitchName=s0 Nodes=n0' >deep.conf
    for i in {1..31}; do
        echo "SwitchName=l$i Nodes=n$i"
        echo "SwitchName=s$i Switches=s$((i - 1)),l$i"
    done >>deep.conf
    paths -i deep.conf >found
    [[ $(head -1 found) == "0 s7/s6/s5/s4/s3/s2/s1/s0/n0" && $(tail -1 found) == "31 l31/n31" ]]
    lml -i state.xml | cmp - state.xml
}

@test "each condition has a colour of its own, and its reason a click away" {
    cat >nodes.txt <<'END'
NodeName=a CPUTot=2 State=DOWN Reason=no power
NodeName=b CPUTot=2 State=IDLE+DRAIN
NodeName=c CPUAlloc=1 CPUTot=2 State=MIXED+DRAIN
NodeName=d CPUTot=2 State=IDLE+RESERVED
NodeName=e CPUTot=2 State=IDLE+POWERED_DOWN
NodeName=f CPUTot=2 State=IDLE
END
    lml -i nodes.txt -o state.xml
    [[ $(lmlcheck --nodes state.xml | grep -o '=.*' | xargs) == "=n-a =n-b =busy 1-1=n-c =n-d =n-e =empty" ]]
    [[ $(grep -o 'color="#[0-9A-F]*"/>' state.xml | sort -u | wc -l) == 9 ]] # with four of no node
    [[ $(xpath "string(//info[@oid='n-a']/data[@key='reason']/@value)") == "no power" ]]
}

@test "a job's name stays text, and a limit too large for PTP is a question mark" {
    nodes 'n<1>' >state.txt
    printf 'JobId=1 JobName=<a&"b\303\251\001\377 UserId=u(1) JobState=RUNNING %s\n' \
        'TimeLimit=40000-00:00:00 NodeList=n<1>' >>state.txt
    lml -i state.txt -o state.xml
    lmlcheck state.xml
    [[ $(xpath "string(//info[@oid='j1']/data[@key='name']/@value)") == '<a&"bé��' ]]
    lml -i state.xml | cmp - state.xml
}

@test "a value longer than the output buffer comes out whole" {
    name=$(printf 'x%.0s' {1..140000})$(printf 'é&%.0s' {1..20000})
    { nodes n1; echo "JobId=1 JobName=$name UserId=u(1) JobState=PENDING"; } | lml -i - -o state.xml
    [[ $(xpath "string(//info[@oid='j1']/data[@key='name']/@value)") == "$name" ]]
}

@test "what is derived in a snapshot is not read, but a snapshot that ends in it is refused" {
    lml -i "$SAMPLE" -o state.xml
    sed '/^ <row /d; /^  <el1 /d' state.xml >damaged.xml
    run -1 xmllint --noout damaged.xml
    lml -i damaged.xml | cmp - state.xml
    for element in table nodedisplay nodedisplaylayout; do
        line=$(grep -nm 1 "^</$element>" state.xml | cut -d : -f 1)
        head -n $((line - 1)) state.xml >cut.xml
        refuses "cut.xml:$line: truncated" -i cut.xml
        cat cut.xml state.xml >appended.xml
        refuses "appended.xml:$line: malformed" -i appended.xml
    done
}

@test "a snapshot that is cut, or has another appended, is refused from gzip and from a pipe" {
    lml -i "$SAMPLE" -o state.xml
    state_end=$(grep -n '^</information>' state.xml | cut -d : -f 1)
    for lines in "$state_end" $((state_end + 1)) $((state_end + 9)) -1; do
        head -n "$lines" state.xml >cut.xml
        refuses 'truncated' -i <(cat cut.xml)
        refuses 'truncated' -i <(gzip <cut.xml)
        refuses 'malformed' -i <(cat cut.xml && sed 1d state.xml)
    done
    refuses 'malformed' -i <(cat state.xml state.xml)
    refuses 'truncated gzip' -i <(gzip <state.xml | head -c -4)
}

@test "comments change nothing, whatever they hold and wherever they stand" {
    lml -i "$SAMPLE" -o state.xml
    for text in '<table id="x">' '</table>' '<nodedisplay id="x">' '</lml:lgui>' '<?xml version="1.0"?>'; do
        for place in '/^<objects>/' '/^<information>/' '/^<table /' '/^<nodedisplay /' '$'; do
            sed "${place}a <!--\\n$text\\n-->" state.xml >edited.xml
            xmllint --noout edited.xml
            run -1 cmp -s state.xml edited.xml
            lml -i edited.xml | cmp - state.xml
        done
    done
}

@test "a part of the state that stands behind the tables is read" {
    nodes n1 | lml -i - | sed '$d' >state.xml
    cat >>state.xml <<'END'
<objects><object id="n-n2" type="node"/></objects>
<information><info oid="n-n2">
<data key="node" value="n2"/><data key="state" value="IDLE"/><data key="cpus" value="4"/>
</info></information>
</lml:lgui>
END
    [[ $(paths -i state.xml | xargs) == "0 n1 1 n2" ]]
}

@test "the layout of the lines in what is derived changes nothing" {
    lml -i "$SAMPLE" -o state.xml
    for edit in 's,^</table>, &,' 's,^</\(table\|nodedisplay\), &,; s,^<\(table\|nodedisplay\), &,' \
        's,^ </row>,<!-- note -->\n&,' 's,^ <row,<row,' '/^ <\/row>$/{N; s,\n</table,</table,}'; do
        sed "$edit" state.xml >edited.xml
        run -1 cmp -s state.xml edited.xml
        lml -i edited.xml | cmp - state.xml
        echo '<extra/>' >>edited.xml
        refuses "edited.xml:$(wc -l <edited.xml): .*malformed" -i edited.xml
    done
}

@test "SOURCE_DATE_EPOCH pins the time" {
    TZ=Asia/Tokyo SOURCE_DATE_EPOCH=86461 lml -i "$SAMPLE" -o state.xml
    [[ $(xpath "string(//info[@oid='sys']/data[@key='time']/@value)") == "1970-01-02 00:01:01" ]]
    SOURCE_DATE_EPOCH=soon refuses "SOURCE_DATE_EPOCH" -i "$SAMPLE"
}

@test "--anonymize replaces people and their work, one for one" {
    lml -i "$SAMPLE" --anonymize -o state.xml
    lmlcheck state.xml
    grep -oP '(UserId|GroupId|Account|JobName)=\K[^( ]+|^   Reason=\K[^[]*[^[ ]' "$SAMPLE" | sort -u >private
    [[ $(wc -l <private) -gt 20 ]]
    xpath "//data[@key='name' or @key='owner' or @key='group' or @key='account' or @key='reason']/@value" >values
    run -1 grep -wFf private values
    run -1 grep -w -e alice -e erin state.xml
    [[ $(lml -q --anonymize -i "$ROOT/tests/data/format-1.xml" | grep -c -e matlab -e course) == 0 ]]
    [[ $(grep -o 'key="owner" value="[^"]*' state.xml | sort -u | wc -l) == $(grep -o 'UserId=[^ ]*' "$SAMPLE" | sort -u | wc -l) ]]
}

# opens_whole SNAPSHOT: later releases may add keys, but each value must stay with its object.
opens_whole() {
    values() { awk '/<info /{oid=$2} /<data key/ && !/"(format|motd)"/{print oid, $0}' "$1" | sort; }
    # Old snapshots drew a lone box, and stranded or unknown cores as free.
    cells() { lmlcheck --nodes "$1" | sed -E 's|  [^ ]*/|  |; s/=(stranded|unknown)/=empty/g'; }
    lml -q -i "$1" -o state.xml
    values "$1" >old.values
    values state.xml >new.values
    [[ $(wc -l <old.values) -gt 50 && -z $(comm -23 old.values new.values) ]]
    diff <(cells "$1") <(cells state.xml)
}

@test "a snapshot of format version 1 opens whole" {
    opens_whole "$ROOT/tests/data/format-1.xml"
}

@test "snapshots of format version 2 open whole" {
    for name in format-2 format-2.every-key format-2.cables; do
        opens_whole "$ROOT/tests/data/$name.xml"
    done
}

@test "snapshots of format version 3 open whole" {
    for name in format-3 format-3.every-key format-3.cables format-3.limits; do
        opens_whole "$ROOT/tests/data/$name.xml"
    done
}
