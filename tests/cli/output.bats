#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Whatever goes wrong, the old file survives whole and no temporary file stays.

load ../support/common

old_file() {
    mkdir out
    echo old >out/state.xml
}

is_untouched() {
    [[ $(cat out/state.xml) == old && $(ls -A out) == state.xml ]]
}

# write_until SIGNAL [VARIABLE=VALUE]: the writer gets the signal when all its bytes are written.
write_until() {
    local status=0

    [[ -e disk.so ]] || cc -shared -fPIC -D_GNU_SOURCE -o disk.so "$ROOT/tests/support/faulty-disk.c"
    env --default-signal LD_PRELOAD="$PWD/disk.so" \
        SIGNAL_AT_FSYNC="$(kill -l "$1")" "${@:2}" "$LML_SLURM" -i "$SAMPLE" -o out/state.xml ||
        status=$?
    [[ $status == $((128 + $(kill -l "$1"))) ]]
}

@test "bad input and a missing slurm.conf leave the old file" {
    old_file
    refuses "nowhere: No such file" -i nowhere -o out/state.xml
    refuses "SLURM_CONF.*no-slurm.conf.* -i FILE" -o out/state.xml
    is_untouched
}

@test "a write that fails half-way leaves the old file" {
    old_file
    (
        ulimit -f 8
        refuses "cannot write out/state.xml: File too large" -i "$SAMPLE" -o out/state.xml
    )
    is_untouched
}

@test "a full disk fails every command" {
    for command in "" tree hops "hops --pairs" route "preempt -j 4128" topology \
        "topology --format yaml" html "tree --json"; do
        # shellcheck disable=SC2086 # the words are meant to split
        refuses "cannot write .*: No space left on device" $command -i "$SAMPLE" -o /dev/full
        # shellcheck disable=SC2016
        run -2 sh -c '"$0" $1 -i "$2" >/dev/full' "$LML_SLURM" "$command" "$SAMPLE"
        [[ $output == "lml_slurm: cannot write standard output: No space left on device" ]]
    done
}

@test "a closed pipe ends the program, quietly or with one line" {
    echo 'SwitchName=s Nodes=n[1-20000]' >wide.conf
    # shellcheck disable=SC2016
    pipeline='"$0" hops --pairs -i wide.conf | head -1; echo "${PIPESTATUS[0]}"'
    run env --default-signal=PIPE bash -c "$pipeline" "$LML_SLURM"
    [[ $output == $'n1 n2 1\n141' ]]
    run env --ignore-signal=PIPE bash -c "$pipeline" "$LML_SLURM"
    [[ $output == *"cannot write standard output: Broken pipe"* && ${lines[2]} == 2 ]]
}

@test "a signal during -o, even KILL, leaves the old file and nothing else" {
    old_file
    for signal in TERM INT HUP KILL; do
        write_until "$signal"
        is_untouched
    done
}

@test "on NFS, what a killed writer leaves is removed by a later writer" {
    old_file
    for signal in TERM INT HUP; do
        write_until "$signal" LIKE_NFS=1
        is_untouched
    done
    write_until KILL LIKE_NFS=1
    left=(out/.lml_slurm.*)
    [[ -s ${left[0]} ]]

    # A young file may be that of a writer at work.
    lml tree -i "$SAMPLE" -o out/other
    [[ -e ${left[0]} ]]
    touch -d '2 hours ago' "${left[0]}" out/.lml_slurm.{1,20260105,notes}
    LD_PRELOAD=$PWD/disk.so LIKE_NFS=1 lml -i "$SAMPLE" -o out/state.xml
    [[ $(LC_ALL=C ls -A out) == $'.lml_slurm.1\n.lml_slurm.20260105\n.lml_slurm.notes\nother\nstate.xml' ]]
    lml diff "$SAMPLE" out/state.xml
}

@test "a replaced file keeps its mode and its link, and a new one obeys the umask" {
    old_file
    chmod 640 out/state.xml
    ln -s out/state.xml link
    lml -i "$SAMPLE" -o link
    [[ -L link && $(stat -c %a out/state.xml) == 640 ]]
    lml -i link -o link
    lml -i "$SAMPLE" | cmp - out/state.xml
    (umask 077 && lml -i "$SAMPLE" -o new.xml)
    [[ $(stat -c %a new.xml) == 600 ]]
    refuses "cannot write nowhere/x: No such file" -i "$SAMPLE" -o nowhere/x
}

@test "a descriptor is written as it is, under any of its names" {
    lml tree -i "$SAMPLE" >tree.txt
    grep -q leaf6 tree.txt
    ln -s /dev/fd/2 link
    for name in /dev/stderr /dev/fd/2 /proc/self/fd/2 /proc/thread-self/fd/2 /dev//stderr link; do
        echo before >log
        lml tree -q -i "$SAMPLE" -o "$name" 2>>log
        { echo before && cat tree.txt; } | cmp - log
    done

    # Not opened for appending: the shell goes on where we stopped.
    { echo before >&7 && lml tree -i "$SAMPLE" -o /dev/fd/7 && echo after >&7; } 7>log
    { echo before && cat tree.txt && echo after; } | cmp - log

    # Another process's.
    echo before >log
    { lml tree -i "$SAMPLE" -o "/proc/$BASHPID/fd/7"; } 7>>log
    { echo before && cat tree.txt; } | cmp - log
}

@test "a descriptor that is closed, or open for reading, is refused" {
    old_file
    refuses "cannot write /dev/fd/77: Bad file descriptor" tree -i "$SAMPLE" -o /dev/fd/77
    refuses "cannot write /dev/stdin: Bad file" tree -i "$SAMPLE" -o /dev/stdin <out/state.xml
    is_untouched
}

need_acls() {
    need setfacl
    touch probe
    setfacl -m u:2:r probe || skip "this file system has no ACLs"
}

rights() {
    getfacl -cnE "$1" | xargs
}

@test "a replaced file keeps its ACL, and gains none from its folder" {
    need_acls
    old_file
    echo old >out/plain.xml
    chmod 640 out/plain.xml
    setfacl --set u::rw,u:2:r,g::-,o::- out/state.xml
    setfacl -d --set u::rw,u:3:r,g::r,o::- out
    lml -i "$SAMPLE" -o out/state.xml
    lml -i "$SAMPLE" -o out/plain.xml
    run -1 grep -x old out/state.xml out/plain.xml
    [[ $(rights out/state.xml) == 'user::rw- user:2:r-- group::--- mask::r-- other::---' ]]
    [[ $(rights out/plain.xml) == 'user::rw- group::r-- other::---' ]]
}

@test "a new file gets the default ACL of its folder, as from the shell" {
    need_acls
    mkdir out
    setfacl -d --set u::rw,u:3:rw,g::r,o::- out
    umask 022
    lml tree -i "$SAMPLE" -o out/ours
    touch out/shell
    [[ $(rights out/ours) == "$(rights out/shell)" && $(rights out/ours) == *other::--- ]]
}

# replace_as_user SETPRIV_OPTION ACL: as user and group 1, replace a file of the group 2.
replace_as_user() {
    chown 1:2 out/state.xml
    setfacl --set "$2" out/state.xml
    watched 1 setpriv --reuid=1 --regid=1 "$1" ./program tree -i - -o out/state.xml <"$SAMPLE"
    echo "$(stat -c %g out/state.xml) $(rights out/state.xml)"
}

@test "the group is kept, and where it cannot be, nobody gains a right" {
    ((EUID == 0)) || skip "needs root, to act as a second user"
    need_acls
    old_file
    chown 1 out
    chmod 755 .
    install -m 755 "$LML_SLURM" program
    [[ $(replace_as_user --groups=2 u::rw,g::r,o::-) == '2 user::rw- group::r-- other::---' ]]
    [[ $(replace_as_user --clear-groups u::rw,g::r,o::-) == '1 user::rw- group::--- other::---' ]]
    [[ $(replace_as_user --clear-groups u::rw,g::-,o::r) == '1 user::rw- group::--- other::---' ]]
    [[ $(replace_as_user --clear-groups u::rw,g::rw,o::r) == '1 user::rw- group::r-- other::r--' ]]
    [[ $(replace_as_user --clear-groups u::rw,u:3:r,g::r,o::-) == \
        '1 user::rw- user:3:r-- group::--- mask::r-- other::---' ]]
    [[ $(replace_as_user --clear-groups u::rw,g::r,g:3:-,o::r) == \
        '1 user::rw- group::--- group:3:--- mask::r-- other::r--' ]]
}

@test "topology leaves a file alone that would not change, and a snapshot is renewed" {
    mkdir out
    echo 'SwitchName=s Nodes=n[1-2]' >in.conf
    lml topology -i in.conf -o out/topology.conf
    lml -i in.conf -o state.xml
    touch -d @1000 out/topology.conf state.xml
    lml topology -i in.conf -o out/topology.conf
    lml -i in.conf -o state.xml
    [[ $(stat -c %Y out/topology.conf) == 1000 && $(ls -A out) == topology.conf ]]
    (($(stat -c %Y state.xml) > 1000))

    # shellcheck disable=SC2016 # for sed
    for change in 's/1-2/1-3/' '$a # more' '$d'; do
        sed -i "$change" out/topology.conf
        lml topology -i in.conf -o out/topology.conf
        lml topology -i in.conf | cmp - out/topology.conf
    done
}

@test "a cache written under umask 002 is trusted, and one that stays writable gets a warning" {
    umask 002
    run -0 lml -i "$SAMPLE" -o cache.xml
    [[ -z $output && $(stat -c %a cache.xml) == 644 ]]
    lml driver --pause 0 --cache cache.xml <<<'<layout/>' | grep -q gpu-a100-07

    lml driver -i "$SAMPLE" -cache=1 -cachedir dir -cacheinterval 60 </dev/null >answer.xml
    [[ $(stat -c %a dir/*) == 644 ]]

    chmod 664 cache.xml
    run -0 lml -i "$SAMPLE" -o cache.xml
    [[ $output == *'warning: others can write to cache.xml'* && $(stat -c %a cache.xml) == 664 ]]
    lml -i "$SAMPLE" >redirected.xml 2>log
    [[ ! -s log ]]
}

@test "an input is replaced only by a file of its own kind" {
    local command words
    cp "$SAMPLE" saved.txt
    ln -s saved.txt link
    lml topology -i saved.txt -o t.conf
    cp t.conf before.conf
    for command in tree html metrics topology hops route 'fit -j 4125' 'preempt -j 4128'; do
        read -ra words <<<"$command"
        refuses 'would replace saved.txt, the file of --input' "${words[@]}" -i saved.txt -o saved.txt
    done
    refuses 'would replace link' tree -i saved.txt -o link
    refuses 'would replace link' tree -i - -o link <saved.txt
    refuses 'would replace saved.txt' diff "$SAMPLE" saved.txt -o saved.txt
    refuses 'would replace saved.txt' driver --pause 0 -i saved.txt /dev/null saved.txt
    refuses 'would replace saved.txt' driver --pause 0 -rawfile=saved.txt /dev/null saved.txt
    refuses 'would replace t.conf, the file of --check' topology -i saved.txt --check t.conf -o t.conf
    refuses 'would replace t.conf' topology --format dot -t t.conf -o t.conf
    refuses 'would replace t.conf' -i saved.txt -t t.conf -o t.conf
    cmp "$SAMPLE" saved.txt
    cmp before.conf t.conf

    lml topology -t t.conf -o t.conf
    lml -i saved.txt -o saved.txt
    lml diff "$SAMPLE" saved.txt
    lml tree -i "$SAMPLE" -i /dev/null -o /dev/null
}
