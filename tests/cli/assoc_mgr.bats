#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# "scontrol show assoc_mgr" as people save it. tests/live/limits.bats checks each value.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common

# From Slurm 26.05, with a QOS and a user that have every limit.
LISTING=$ROOT/tests/data/input/assoc_mgr.txt
SNAPSHOT=$ROOT/tests/data/format-3.limits.xml

export STATE=$BATS_FILE_TMPDIR/state.txt # the sample without its own limits

setup_file() {
    sed '/^Current Association Manager/,/^SwitchName=leaf1/{/^SwitchName/!d}' "$SAMPLE" >"$STATE"
}

# Print the lines of the objects that hold limits.
limits_in() {
    sed -nE '/<info oid="(m|ql|qu)-/,/<\/info>/p' "$@"
}

@test "limits are stored only with --limits, and then stay" {
    lml -i "$STATE" >plain.xml
    lml -i "$STATE" -i "$LISTING" | cmp - plain.xml
    lml --limits -i "$STATE" -i "$LISTING" >limits.xml
    limits_in limits.xml | grep 'key="grp_tres" value="cpu=128"'
    lml -i limits.xml | cmp - limits.xml
    run -0 --separate-stderr lml --limits -i "$STATE"
    [[ $stderr == *'no limits; add the output of "scontrol show assoc_mgr"' ]]
}

@test "the listing may stand anywhere, be indented, or have DOS line ends" {
    lml --limits -i "$STATE" -i "$LISTING" >expected.xml
    cat "$LISTING" "$STATE" >first.txt
    cat "$STATE" "$LISTING" >last.txt
    { cat "$STATE" && echo '$ scontrol show assoc_mgr' && sed 's/^/  /; s/$/\r/' "$LISTING"; } >pasted.txt
    for file in first.txt last.txt pasted.txt; do
        run -0 --separate-stderr lml --limits -i $file -o got.xml
        [[ -z $stderr ]]
        cmp expected.xml got.xml
    done
}

@test "the users of a QOS get their names where Slurm prints only their uids" {
    sed -E 's/^      [a-z]+\(([0-9]+)\)$/      \1/' "$LISTING" >uids.txt
    grep -qx '      5' uids.txt
    lml --limits -i "$STATE" -i uids.txt | grep 'value="normal/user/games"'
}

@test "a record that is cut short keeps only its name, and its listing is unknown" {
    for cut in 'Account=chem UserName=sys:associations' 'QOS=debug:qos_limits'; do
        for lines in 1 4 6; do
            awk -v start="${cut%:*}" -v left=$lines 'index($0, start) { seen = 1 } { print } seen && !--left { exit }' \
                "$LISTING" >cut.txt
            run -0 --separate-stderr lml --limits -i "$STATE" -i cut.txt -o cut.xml
            [[ $stderr == *"not all ${cut#*:} can be read"*truncated* ]]
            run -1 grep "key=\"listings\".*${cut#*:}" cut.xml
            lml -q -i cut.xml | cmp - cut.xml
        done
    done
}

@test "what the listing does not tell is no change, but a changed limit is" {
    lml -q -i "$SNAPSHOT" | limits_in | grep 'key="default_qos"'
    ignored=cluster,nodes,jobs,partitions,licenses,switches
    cat "$STATE" "$LISTING" >same.txt
    lml -q diff "$SNAPSHOT" same.txt --ignore $ignored,reservations
    sed 's/GrpTRES=cpu=128(96)/GrpTRES=cpu=64(32)/; s/MaxJobsPU=13(/MaxJobsPU=N(/' same.txt >other.txt
    run -1 --separate-stderr lml diff "$SNAPSHOT" other.txt --ignore $ignored,reservations
    [[ $output == $'association chem grp_tres: cpu=128 -> cpu=64\nqos_limits every max_jobs_per_user: 13 -> -' ]]
}

@test "the users that a listing of one user lacks have not been removed" {
    without() {
        awk "/^(ClusterName|QOS)/ { is_dropped = /^ClusterName/ && ($1) } !is_dropped" "$LISTING" |
            cat "$STATE" - >part.txt
    }
    cat "$STATE" "$LISTING" >whole.txt
    without '/UserName=[a-z]/ && !/UserName=sys/'
    run -1 lml diff whole.txt part.txt
    [[ $output == *'association ml/games unlisted ('* && $output != *removed* ]]
    without /UserName=games/
    run -1 lml diff whole.txt part.txt
    [[ $output == 'association ml/games removed' ]]
}

@test "a snapshot of an older format is compared without the keys of format 3" {
    cp "$ROOT/tests/data/format-2.xml" old.xml
    lml -i old.xml >again.xml
    grep 'key="state_format" value="2"' again.xml
    sed '/key="state_format"/s/.*/  <data key="scheduler" value="builtin"\/>/' again.xml >new.xml
    lml diff old.xml new.xml
    lml diff again.xml new.xml
    sed s/builtin/backfill/ new.xml >newer.xml
    run -1 lml diff new.xml newer.xml
    [[ $output == 'cluster scheduler: builtin -> backfill' ]]
}

@test "--anonymize leaves no user, account or licence in the limits, and changes no figure" {
    sed 's|value="CPU=1.0,Mem|value="License/solver=2,CPU=1.0,Mem|' "$SNAPSHOT" >named.xml
    lml --anonymize -i named.xml >anonymous.xml
    names='backup|games|news|chem|science|lab|solver'
    grep -qwE "$names" named.xml
    run -1 grep -E "[\"/_F-]($names)[\"/_=]" anonymous.xml
    grep 'value="cpu=16,license/license1=3"' anonymous.xml
    grep 'value="License/license1=2,CPU=1.0,Mem' anonymous.xml
    figures() { limits_in "$1" | grep -E 'key="(grp|max|min|used)_' | sed 's|license/[a-z0-9]*|license|' | sort; }
    figures named.xml >expected
    figures anonymous.xml | cmp - expected
    account=$(grep -A 3 'key="grp_tres" value="cpu=128"' -B 8 anonymous.xml | sed -n 's/.*key="account" value="\(.*\)".*/\1/p')
    sed -n '/<info oid="j3"/,/<\/info>/p' anonymous.xml | grep "key=\"account\" value=\"$account\""
}

@test "a damaged list of TRES costs only the limits" {
    sed 's/value="cpu=128"/value="cpu=12x"/' "$SNAPSHOT" >damaged.xml
    run -0 --separate-stderr lml tree -i damaged.xml
    [[ $stderr == *'not all associations can be read'*'"cpu=12x" is not a list'* ]]
}

@test "a user whose name is not UTF-8 keeps the uid" {
    LC_ALL=C sed -E 's/^      [a-z]+\(([0-9]+)\)$/      \1/; s/games/g\xe4mes/g' "$LISTING" >latin1.txt
    lml --limits -i "$STATE" -i latin1.txt | grep 'value="normal/user/g[^"]*mes"'
    {
        printf UserName=
        head -c 1000000 /dev/zero | tr '\0' '\377'
        echo '(1) DefAccount=a AdminLevel=None'
    } >long.txt
    lml --limits -i "$STATE" -i long.txt | grep -q 'type="node"'
}

@test "the work on a QOS grows only as its record does" {
    need_no_sanitizer # whose string functions read each text to its end
    repeat() {
        yes "$2" | head -n "$1" | tr -d '\n'
    }
    { printf 'QOS=a(1) ' && repeat 400000 '={' && echo; } >braces.txt
    { printf 'QOS=a(1) GrpTRES=' && repeat 20000 ' MaxJobsPA=1' && printf '\n User Limits\n No Users\n'; } >uses.txt
    sed "s/^QOS=a/&$(repeat 100000 a)/; s/PA=1/&(1)/g" uses.txt >name.txt
    for input in braces.txt uses.txt name.txt; do
        (ulimit -t 5 && lml --limits -i "$STATE" -i $input -o out.xml 2>log)
    done
    grep 'the name of QOS .* is over the limit of 1024 bytes' log
}
